// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/writer.h"

#include "pub_tool_libcproc.h"
#include "tool/core/system.h"
#include "tool/base/syscalls.h"
#include "tool/output/files.h"

enum { BUFFER_SIZE = 1 << 16, NO_FILE = -1 };

struct Writer {
    HChar *path;
    HChar *temporary; // NULL when writing through
    Bool is_stream;
    Int file;
    Long old_size; // to go back to after a failure
    UWord error;
    vki_sigset_t old_signals; // that were pending before any write
    SizeT used;
    HChar buffer[BUFFER_SIZE];
};

static Writer *start(const HChar *path)
{
    static Writer writer;
    VG_(free)(writer.path);
    VG_(memset)(&writer, 0, offsetof(Writer, buffer));
    writer.path = VG_(strdup)("arcgrind.path", path);
    writer.file = NO_FILE;
    writer.old_signals = syscalls_pending_signals();
    return &writer;
}

static Bool read_status(const HChar *path, OutputStatus *status)
{
    return files_status(path, status) == 0;
}

static Bool exists(const HChar *path)
{
    OutputStatus status;
    return read_status(path, &status);
}

Bool writer_has_data_since(const HChar *path, Long time)
{
    OutputStatus status;
    return read_status(path, &status) && VKI_S_ISREG(status.mode) && status.size > 0 &&
           status.time >= time;
}

// Replacing it would leave the file's other names with the old data.
static Bool is_link(const HChar *path)
{
    OutputStatus status;
    files_status(path, &status);
    return status.is_link || status.name_count > 1;
}

void writer_discard(const HChar *path)
{
    if (!writer_has_data_since(path, 0) || (!is_link(path) && files_remove(path) == 0))
        return;
    Int file = files_open(path, VKI_O_WRONLY | VKI_O_TRUNC);
    if (file >= 0)
        syscalls_close(file);
}

static void open_file(Writer *writer, const HChar *path, Int flags)
{
    Int file = files_open(path, flags);
    writer->file = file < 0 ? NO_FILE : file;
    writer->error = file < 0 ? -file : 0;
}

// In a sticky directory Linux may refuse O_CREAT for another user's file, even a writable one.
static void open_through(Writer *writer, Int flags)
{
    OutputStatus status = {0};
    Bool is_new = !read_status(writer->path, &status);
    open_file(writer, writer->path, VKI_O_WRONLY | flags | (is_new ? VKI_O_CREAT : 0));
    writer->old_size = flags & VKI_O_APPEND ? status.size : 0;
}

// Viewers load every file whose name starts like the profile's, so this one's must not. Processes
// of different namespaces can have one id, so the name also depends on the file that it is for.
static HChar *temporary_beside(const HChar *path)
{
    UWord hash = 0;
    for (const HChar *at = VG_(strrchr)(path, '/'); *at; at++)
        hash = hash_mix(hash, (UChar)*at);
    const HChar *directory = VG_(dirname)(path);
    HChar *temporary = VG_(malloc)("arcgrind.path", VG_(strlen)(directory) + 48);
    VG_(sprintf)(temporary, "%s/" TEMPORARY_PREFIX "%d-%lx" TEMPORARY_SUFFIX, directory,
                 VG_(getpid)(), hash);
    return temporary;
}

// One that is older than `stale_before` was left by a process that was killed.
static Bool open_temporary(Writer *writer, Long stale_before)
{
    HChar *temporary = temporary_beside(writer->path);
    OutputStatus status;
    if (read_status(temporary, &status) && status.time < stale_before)
        files_remove(temporary);
    open_file(writer, temporary, VKI_O_WRONLY | VKI_O_CREAT | VKI_O_EXCL);
    if (writer->error)
        VG_(free)(temporary);
    else
        writer->temporary = temporary;
    return !writer->error;
}

#define ANY_TIME 0x7FFFFFFFFFFFFFFFLL

// An existing file may be writable in a directory that is not.
static void open_whole(Writer *writer, Long stale_before)
{
    if (is_link(writer->path) || (!open_temporary(writer, stale_before) &&
                                  writer->error != VKI_EEXIST && exists(writer->path)))
        open_through(writer, VKI_O_TRUNC);
}

static void release(Writer *writer)
{
    if (writer->file != NO_FILE)
        syscalls_close(writer->file);
    if (writer->temporary)
        files_remove(writer->temporary);
    VG_(free)(writer->temporary);
}

UWord writer_check(const HChar *path)
{
    OutputStatus status;
    Int error = -files_status(path, &status);
    if (!error && VKI_S_ISDIR(status.mode))
        return VKI_EISDIR;
    if (!error)
        return core_is_writable(path) ? 0 : VKI_EACCES;
    if (error != VKI_ENOENT)
        return error;

    Writer *writer = writer_open(path);
    release(writer);
    return writer->error;
}

Long writer_time_beside(const HChar *path)
{
    Writer *writer = start(path);
    OutputStatus status = {0};
    if (open_temporary(writer, ANY_TIME))
        files_status(writer->temporary, &status);
    release(writer);
    return status.time;
}

Writer *writer_open(const HChar *path)
{
    Writer *writer = start(path);
    open_whole(writer, ANY_TIME);
    if (writer->error == VKI_EEXIST)
        open_through(writer, VKI_O_TRUNC);
    return writer;
}

Writer *writer_open_to_append(const HChar *path)
{
    Writer *writer = start(path);
    open_through(writer, VKI_O_APPEND);
    return writer;
}

// The temporary file is also a lock, which its owner gives up only by renaming it to the path.
Writer *writer_open_unless_written(const HChar *path, Long time)
{
    if (writer_has_data_since(path, time))
        return NULL;
    Writer *writer = start(path);
    open_whole(writer, time);
    if (writer->error != VKI_EEXIST && !writer_has_data_since(path, time))
        return writer;
    release(writer);
    return NULL;
}

Writer *writer_open_replacement(const HChar *path)
{
    Writer *writer = start(path);
    return !is_link(path) && open_temporary(writer, ANY_TIME) ? writer : NULL;
}

// The lock keeps the parts of processes that share the stream from mixing.
Writer *writer_open_stream(const HChar *path, Int file, UWord error)
{
    Writer *writer = start(path);
    writer->is_stream = True;
    writer->file = file;
    writer->error = error;
    syscalls_lock(file, True);
    return writer;
}

const HChar *writer_path(const Writer *writer)
{
    return writer->path;
}

static void flush(Writer *writer)
{
    for (SizeT done = 0; done < writer->used && !writer->error;) {
        Word written = syscalls_write(writer->file, writer->buffer + done, writer->used - done);
        if (written > 0)
            done += written;
        else if (written != -VKI_EINTR)
            writer->error = written ? (UWord)-written : VKI_EIO;
    }
    writer->used = 0;
}

static void put(HChar c, void *opaque)
{
    Writer *writer = opaque;
    if (writer->used == BUFFER_SIZE)
        flush(writer);
    writer->buffer[writer->used++] = c;
}

void writer_bytes(Writer *writer, const HChar *bytes, SizeT size)
{
    while (size > 0) {
        if (writer->used == BUFFER_SIZE)
            flush(writer);
        SizeT piece = MIN(size, BUFFER_SIZE - writer->used);
        VG_(memcpy)(writer->buffer + writer->used, bytes, piece);
        writer->used += piece;
        bytes += piece;
        size -= piece;
    }
}

void writer_text(Writer *writer, const HChar *text)
{
    for (; *text; text++)
        put(*text, writer);
}

void writer_format(Writer *writer, const HChar *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    VG_(vcbprintf)(put, writer, format, arguments);
    va_end(arguments);
}

void writer_copy(Writer *writer, Int source)
{
    for (flush(writer); !writer->error; flush(writer)) {
        Word size = syscalls_read(source, writer->buffer, BUFFER_SIZE);
        if (size == 0)
            return;
        if (size < 0)
            writer->error = (UWord)-size;
        else
            writer->used = size;
    }
}

// Half a part would make readers refuse the whole parts before it too.
static void finish_file(Writer *writer)
{
    flush(writer);
    if (writer->file == NO_FILE)
        return;
    if (writer->error)
        syscalls_truncate(writer->file, writer->old_size);
    UWord error = -syscalls_close(writer->file);
    writer->file = NO_FILE;
    if (!writer->error)
        writer->error = error;
}

// A mount point cannot be replaced, and neither can another user's file in a sticky directory.
static void put_in_place(Writer *writer)
{
    if (files_rename(writer->temporary, writer->path) == 0) {
        VG_(free)(writer->temporary);
        writer->temporary = NULL;
        return;
    }
    open_file(writer, writer->temporary, VKI_O_RDONLY);
    if (writer->error)
        return;
    Int source = writer->file;
    open_through(writer, VKI_O_TRUNC);
    writer_copy(writer, source);
    syscalls_close(source);
    finish_file(writer);
}

const HChar *writer_close(Writer *writer)
{
    if (writer->is_stream) {
        flush(writer);
        syscalls_lock(writer->file, False);
    } else {
        finish_file(writer);
        if (writer->temporary && !writer->error)
            put_in_place(writer);
        release(writer);
    }
    if (!writer->error)
        return NULL;
    const HChar *reason = core_error_text(writer->error);
    VG_(fmsg)("Cannot write %s: %s\n", writer->path, reason);
    // A write that fails can raise these, and the core would deliver them to the program.
    syscalls_cancel_signal(VKI_SIGPIPE, &writer->old_signals);
    syscalls_cancel_signal(VKI_SIGXFSZ, &writer->old_signals);
    return reason;
}
