// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/file_header.h"

#include "pub_tool_clientstate.h"
#include "pub_tool_libcproc.h"
#include "tool/base/syscalls.h"
#include "tool/core/system.h"
#include "tool/base/names.h"
#include "tool/base/options.h"
#include "tool/output/destinations.h"
#include "tool/output/files.h"

// The first command crosses each exec within one argument, whose length the kernel limits.
enum { LONGEST_INHERITED_COMMAND = 16384 };

static const HChar *own_command, *first_command;

static const HChar *join_arguments(void)
{
    XArray *text = NEW_ARRAY(HChar);
    VG_(xaprintf)(text, "%s", VG_(args_the_exename));
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_client)); i++)
        VG_(xaprintf)(text, " %s", ELEMENT(const HChar *, VG_(args_for_client), i));
    VG_(addToXA)(text, "");
    HChar *line = VG_(indexXA)(text, 0);
    for (HChar *at = line; *at; at++)
        *at = name_character(*at);
    return line;
}

// Moves to the line break before the first part.
static Bool skip_header(Int file)
{
    static const HChar part_start[] = "\npart: ";
    const Long length = sizeof part_start - 1;
    HChar text[4096];
    for (Long offset = 0;;) {
        Word size = syscalls_read_at(file, offset, text, sizeof text - 1);
        if (size < length)
            return False;
        text[size] = '\0';
        const HChar *found = VG_(strstr)(text, part_start);
        if (found)
            return syscalls_read_at(file, offset + (found - text), text, 0) == 0;
        offset += size - length + 1;
    }
}

// A file that this image may not read or replace stays as it is, and is still a whole profile.
static void replace_header(UInt part, UInt thread)
{
    HChar *path = destination_path(OUTPUT_PROFILE, part, thread);
    Long run_started_at = options.inherited.outputs[OUTPUT_PROFILE].run_started_at;
    Int old = writer_has_data_since(path, run_started_at) ? files_open(path, VKI_O_RDONLY) : -1;
    Writer *writer = old >= 0 && skip_header(old) ? writer_open_replacement(path) : NULL;
    if (writer) {
        file_header_write(writer, False);
        writer_copy(writer, old);
        writer_close(writer);
    }
    if (old >= 0)
        syscalls_close(old);
    VG_(free)(path);
}

static void replace_earlier_headers(void)
{
    for (UInt part = 1; part < options.inherited.next_part; part++)
        for (UInt thread = 0; thread <= options.inherited.highest_thread; thread++)
            replace_header(part, thread);
}

void file_header_init(void)
{
    own_command = first_command = join_arguments();
    if (inheritance_is_from_exec(&options.inherited))
        first_command = options.inherited.first_command;
    else if (core_traces_exec("", NULL) && VG_(strlen)(own_command) > LONGEST_INHERITED_COMMAND)
        first_command = VG_(memcpy)(allocate_forever(LONGEST_INHERITED_COMMAND + 1), own_command,
                                    LONGEST_INHERITED_COMMAND);
    if (destination_is_per_process(OUTPUT_PROFILE) && destination_is_inherited(OUTPUT_PROFILE) &&
        !options.combine_dumps)
        replace_earlier_headers();
}

void file_header_hand_over(Inheritance *inheritance)
{
    inheritance->first_command = destination_is_per_process(OUTPUT_PROFILE) ? "" : first_command;
}

void file_header_write(Writer *writer, Bool is_main_file)
{
    writer_format(writer,
                  "# callgrind format\nversion: 1\ncreator: arcgrind-%s\n# arcgrind-format=2\n"
                  "%spid: %d\ncmd:  ",
                  ARCGRIND_VERSION, is_main_file ? "# main-file\n" : "", VG_(getpid)());
    writer_text(writer, destination_is_per_process(OUTPUT_PROFILE) ? own_command : first_command);
}

const HChar *file_header_own_command(void)
{
    return own_command;
}
