// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/sockets.h"

#include "pub_tool_libcfile.h"
#include "pub_tool_vkiscnums.h"
#include "tool/core/system.h"

UWord socket_pair(SocketKind kind, Int ends[2])
{
    SysRes result = core_syscall(__NR_socketpair, VKI_AF_UNIX, kind, 0, (UWord)ends);
    return sr_isError(result) ? sr_Err(result) : 0;
}

Word socket_send(Int socket, const void *bytes, SizeT size, Int descriptor)
{
    enum { DO_NOT_WAIT = 0x40 };
    struct {
        struct vki_cmsghdr header;
        Int descriptor;
    } rights = {{sizeof rights.header + sizeof(Int), VKI_SOL_SOCKET, VKI_SCM_RIGHTS}, descriptor};
    struct vki_msghdr message = {.msg_iov = &(struct vki_iovec){(void *)bytes, size},
                                 .msg_iovlen = 1,
                                 .msg_control = &rights,
                                 .msg_controllen = descriptor < 0 ? 0 : sizeof rights};
    SysRes sent =
        core_syscall(__NR_sendmsg, socket, (UWord)&message, VKI_MSG_NOSIGNAL | DO_NOT_WAIT, 0);
    return !sr_isError(sent) ? (Word)sr_Res(sent) : sr_Err(sent) == VKI_EAGAIN ? 0 : -1;
}

void socket_end_sending(Int socket)
{
    enum { SHUT_WRITING = 1 };
    core_syscall(__NR_shutdown, socket, SHUT_WRITING, 0, 0);
}

Bool socket_is_ready(Int socket, SocketUse use, Int milliseconds)
{
    SysRes ready = VG_(poll)(&(struct vki_pollfd){socket, (Short)use, 0}, 1, milliseconds);
    return sr_isError(ready) ? sr_Err(ready) != VKI_EINTR : sr_Res(ready) > 0;
}
