// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/filenames.h"

#include "debuginfo/protocol.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_options.h"
#include "tool/base/options.h"

// PID_MARK stands for %p while the core expands the rest, which is done once: by the time of a fork
// the program may have changed its environment. The leading slash keeps the core from putting this
// image's directory in front.
static HChar *expand(const HChar *option, const HChar *format)
{
    HChar *marked = VG_(malloc)("arcgrind.path", VG_(strlen)(format) + 2), *end = marked;
    *end++ = '/';
    for (const HChar *at = format; *at; at++) {
        if (at[0] == '%' && at[1] == 'p') {
            *end++ = PID_MARK;
            at++;
            continue;
        }
        if (at[0] == '%' && at[1] == '%')
            *end++ = *at++;
        *end++ = *at;
    }
    *end = '\0';
    HChar *expanded = VG_(expand_file_name)(option, marked);
    VG_(free)(marked);

    const HChar *directory = options.inherited.directory;
    HChar *path = VG_(malloc)("arcgrind.path", VG_(strlen)(directory) + VG_(strlen)(expanded) + 1);
    if (expanded[1] == '/')
        VG_(strcpy)(path, expanded + 1);
    else
        VG_(sprintf)(path, "%s%s", directory, expanded);
    VG_(free)(expanded);
    return path;
}

const HChar *filename_pattern(const HChar *option, const HChar *format)
{
    if (format[0] == '~')
        options_refuse(option,
                       "The shell has not expanded the '~'. Use $HOME, or start with './'.");
    return expand(option, format);
}

Bool filename_has_its_variables(const HChar *format)
{
    for (const HChar *at = format; (at = VG_(strchr)(at, '%')) && at[1]; at += 2) {
        if (at[1] != 'q' || at[2] != '{')
            continue;
        HChar *variable = VG_(strdup)("arcgrind.path", at + 3);
        variable[VG_(strcspn)(variable, "}")] = '\0';
        Bool is_set = VG_(getenv)(variable) != NULL;
        VG_(free)(variable);
        if (!is_set)
            return False;
    }
    return True;
}

Bool filename_has_process_id(const HChar *pattern)
{
    return VG_(strchr)(pattern, PID_MARK) != NULL;
}

HChar *filename_for(const HChar *pattern, FileKey key)
{
    XArray *text = NEW_ARRAY(HChar);
    for (const HChar *at = pattern; *at; at++) {
        if (*at == PID_MARK)
            VG_(xaprintf)(text, "%lld", key.process_id);
        else
            VG_(addToXA)(text, at);
    }
    if (key.is_child && !filename_has_process_id(pattern))
        VG_(xaprintf)(text, ".p%lld", key.process_id);
    if (key.part)
        VG_(xaprintf)(text, ".%u", key.part);
    if (key.thread)
        VG_(xaprintf)(text, "-%02u", key.thread);
    VG_(addToXA)(text, "");
    HChar *path = VG_(strdup)("arcgrind.path", VG_(indexXA)(text, 0));
    VG_(deleteXA)(text);
    return path;
}
