// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/streams.h"

#include "pub_tool_libcfile.h"
#include "tool/core/system.h"
#include "tool/base/syscalls.h"

Bool stream_is_at(const HChar *path)
{
    struct vg_stat status;
    if (sr_isError(VG_(stat)(path, &status)))
        return False;
    // /dev/stdout is a link to whatever the shell has opened.
    HChar target;
    return !VKI_S_ISREG(status.mode) ||
           (VG_(readlink)(path, &target, 1) >= 0 &&
            (VG_STREQN(5, path, "/dev/") || VG_STREQN(6, path, "/proc/")));
}

static Bool is_pipe(const HChar *path)
{
    struct vg_stat status;
    return !sr_isError(VG_(stat)(path, &status)) && VKI_S_ISFIFO(status.mode);
}

UWord stream_open(const HChar *path, Bool waits, Long *stream)
{
    enum { NOT_AS_OWN_TERMINAL = 0400 }; // O_NOCTTY, which the core's headers lack
    Int flags = VKI_O_WRONLY | VKI_O_APPEND | NOT_AS_OWN_TERMINAL | (waits ? 0 : VKI_O_NONBLOCK);
    SysRes opened = VG_(open)(path, flags, 0);
    if (sr_isError(opened))
        return sr_Err(opened) == VKI_ENXIO && is_pipe(path) ? 0 : sr_Err(opened);
    syscalls_fcntl((Int)sr_Res(opened), VKI_F_SETFL, VKI_O_APPEND); // from now on, writes wait
    *stream = core_hide_file((Int)sr_Res(opened));
    return 0;
}

void stream_keep_across_exec(Long stream, Bool is_kept)
{
    syscalls_fcntl((Int)stream, VKI_F_SETFD, is_kept ? 0 : VKI_FD_CLOEXEC);
}
