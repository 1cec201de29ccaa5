// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/destinations.h"

#include "pub_tool_libcproc.h"
#include "tool/base/syscalls.h"
#include "tool/core/system.h"
#include "tool/base/options.h"
#include "tool/output/filenames.h"
#include "tool/output/files.h"
#include "tool/output/streams.h"

// A child whose id an earlier process of the run had adds this until its files' names are free.
// It is above any id that Linux gives, and the result is still a number, as scripts expect.
enum { REUSED_ID_STEP = 10000000 };

static InheritedOutput outputs[OUTPUT_KINDS];
static Bool is_child;
static Long file_id; // 0 until the first file is opened

// The first process keeps its own id whenever it writes, so a child leaves that one alone.
static Long current_id(void)
{
    Long pid = VG_(getpid)();
    if (file_id)
        return file_id;
    return is_child && pid == options.inherited.first_pid ? pid + REUSED_ID_STEP : pid;
}

HChar *destination_path(OutputKind kind, UInt part, UInt thread)
{
    return filename_for(outputs[kind].pattern, (FileKey){current_id(), is_child, part, thread});
}

// A stream has no place for files beside it, so a child adds nothing to its name.
static HChar *plain_path(OutputKind kind)
{
    return filename_for(outputs[kind].pattern, (FileKey){.process_id = VG_(getpid)()});
}

const HChar *destination_pattern(OutputKind kind)
{
    return outputs[kind].pattern;
}

Bool destination_is_per_process(OutputKind kind)
{
    return filename_has_process_id(outputs[kind].pattern);
}

Bool destination_is_inherited(OutputKind kind)
{
    return VG_STREQ(outputs[kind].pattern, options.inherited.outputs[kind].pattern);
}

Bool destination_is_stream(OutputKind kind)
{
    HChar *path = plain_path(kind);
    Bool is_stream = outputs[kind].stream != NO_STREAM || stream_is_at(path);
    VG_(free)(path);
    return is_stream;
}

static void close_stream(OutputKind kind)
{
    if (outputs[kind].stream != NO_STREAM)
        syscalls_close((Int)outputs[kind].stream);
    outputs[kind].stream = NO_STREAM;
}

static void prepare_first(OutputKind kind, const HChar *option, const HChar *format)
{
    outputs[kind].pattern = filename_pattern(option, format);
    HChar *path = plain_path(kind);
    UWord error = writer_check(path);
    if (!error && stream_is_at(path))
        error = stream_open(path, False, &outputs[kind].stream);
    else if (!error)
        outputs[kind].run_started_at = writer_time_beside(path);
    if (error) {
        VG_(fmsg)("%s: cannot write %s: %s\n", option, path, core_error_text(error));
        VG_(exit)(1);
    }
    VG_(free)(path);
}

// The program may have given the name's variables new values, or have dropped them.
static void prepare_after_exec(OutputKind kind, const HChar *option, const HChar *format)
{
    if (filename_has_its_variables(format) || !*outputs[kind].pattern)
        outputs[kind].pattern = filename_pattern(option, format);
    if (!destination_is_inherited(kind))
        close_stream(kind);
    if (outputs[kind].stream != NO_STREAM)
        outputs[kind].stream = core_hide_file((Int)outputs[kind].stream);
}

static Bool outputs_collide(void)
{
    struct vg_stat directories[OUTPUT_KINDS] = {0};
    for (OutputKind kind = 0; kind < OUTPUT_KINDS; kind++) {
        HChar *path = plain_path(kind);
        syscalls_stat(VG_(dirname)(path), &directories[kind]);
        VG_(free)(path);
    }
    return directories[OUTPUT_PROFILE].dev == directories[OUTPUT_STACKS].dev &&
           directories[OUTPUT_PROFILE].ino == directories[OUTPUT_STACKS].ino &&
           !destination_is_stream(OUTPUT_STACKS) &&
           VG_STREQ(VG_(strrchr)(outputs[OUTPUT_PROFILE].pattern, '/'),
                    VG_(strrchr)(outputs[OUTPUT_STACKS].pattern, '/'));
}

void destinations_init(void)
{
    VG_(memcpy)(outputs, options.inherited.outputs, sizeof outputs);
    is_child = options.inherited.is_child != 0;
    file_id = options.inherited.file_id;
    if (options.inherited.has_new_root)
        files_note_new_root();

    Bool is_first = !inheritance_is_from_exec(&options.inherited);
    __auto_type prepare = is_first ? prepare_first : prepare_after_exec;
    prepare(OUTPUT_PROFILE, "--callgrind-out-file", options.out_file);
    if (!options.stacks_file)
        return;
    prepare(OUTPUT_STACKS, "--stacks-out-file", options.stacks_file);
    if (is_first && outputs_collide())
        options_refuse("--stacks-out-file", "It must differ from --callgrind-out-file.");
}

void destinations_enter_child(void)
{
    is_child = True;
    file_id = 0;
    for (OutputKind kind = 0; kind < OUTPUT_KINDS; kind++)
        if (destination_is_per_process(kind))
            close_stream(kind);
}

void destinations_hand_over(Inheritance *inheritance, Bool is_traced)
{
    inheritance->is_child = is_child;
    inheritance->file_id = file_id;
    inheritance->has_new_root = files_has_new_root();
    for (OutputKind kind = 0; kind < OUTPUT_KINDS; kind++) {
        inheritance->outputs[kind] = outputs[kind];
        if (outputs[kind].stream != NO_STREAM)
            stream_keep_across_exec(outputs[kind].stream, is_traced);
    }
}

static Bool has_data_since(OutputKind kind, UInt part, UInt thread, Long time)
{
    HChar *path = destination_path(kind, part, thread);
    Bool has_data = writer_has_data_since(path, time);
    VG_(free)(path);
    return has_data;
}

Bool destination_has_data(OutputKind kind)
{
    return destination_is_stream(kind) || has_data_since(kind, 0, 0, 0);
}

void destination_remove_earlier_profile(void)
{
    if (destination_is_stream(OUTPUT_PROFILE))
        return;
    HChar *path = destination_path(OUTPUT_PROFILE, 0, 0);
    writer_discard(path);
    VG_(free)(path);
}

static Writer *open_stream(OutputKind kind)
{
    HChar *path = plain_path(kind);
    Long *stream = &outputs[kind].stream;
    UWord error = *stream == NO_STREAM ? stream_open(path, True, stream) : 0;
    Writer *writer = writer_open_stream(path, (Int)*stream, error);
    VG_(free)(path);
    return writer;
}

// A process leaves a last part or, if it ends in an exec, a first one. Looking for both keeps
// the files of two processes from sharing an id.
static void choose_id(OutputKind kind, UInt thread)
{
    Long since = outputs[kind].run_started_at;
    file_id = current_id();
    while (is_child &&
           (has_data_since(kind, 0, thread, since) || has_data_since(kind, 1, thread, since)))
        file_id += REUSED_ID_STEP;
}

Writer *destination_open(OutputKind kind, UInt part, UInt thread)
{
    if (destination_is_stream(kind))
        return open_stream(kind);
    if (!file_id)
        choose_id(kind, thread);
    for (;; file_id += REUSED_ID_STEP) {
        HChar *path = destination_path(kind, part, thread);
        Writer *writer = is_child ? writer_open_unless_written(path, outputs[kind].run_started_at)
                                  : writer_open(path);
        VG_(free)(path);
        if (writer)
            return writer;
    }
}

Writer *destination_open_to_append(OutputKind kind)
{
    if (destination_is_stream(kind))
        return open_stream(kind);
    HChar *path = destination_path(kind, 0, 0);
    Writer *writer = writer_open_to_append(path);
    VG_(free)(path);
    return writer;
}
