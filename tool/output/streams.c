// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/streams.h"

#include "tool/core/system.h"
#include "tool/base/syscalls.h"
#include "tool/output/files.h"

Bool stream_is_at(const HChar *path)
{
    OutputStatus status;
    if (files_status(path, &status) < 0)
        return False;
    // /dev/stdout is a link to whatever the shell has opened.
    return !VKI_S_ISREG(status.mode) ||
           (status.is_link && (VG_STREQN(5, path, "/dev/") || VG_STREQN(6, path, "/proc/")));
}

static Bool is_pipe(const HChar *path)
{
    OutputStatus status;
    return files_status(path, &status) == 0 && VKI_S_ISFIFO(status.mode);
}

UWord stream_open(const HChar *path, Bool waits, Long *stream)
{
    enum { NOT_AS_OWN_TERMINAL = 0400 }; // O_NOCTTY, which the core's headers lack
    Int flags = VKI_O_WRONLY | VKI_O_APPEND | NOT_AS_OWN_TERMINAL | (waits ? 0 : VKI_O_NONBLOCK);
    Int file = files_open(path, flags);
    if (file < 0)
        return file == -VKI_ENXIO && is_pipe(path) ? 0 : -file;
    syscalls_fcntl(file, VKI_F_SETFL, VKI_O_APPEND); // from now on, writes wait
    *stream = core_hide_file(file);
    return 0;
}

void stream_keep_across_exec(Long stream, Bool is_kept)
{
    syscalls_fcntl((Int)stream, VKI_F_SETFD, is_kept ? 0 : VKI_FD_CLOEXEC);
}
