// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/sockets.h"

#include "pub_tool_vkiscnums.h"
#include "tool/base/syscalls.h"
#include "tool/core/system.h"

// What goes with a message that carries a descriptor.
typedef struct {
    struct vki_cmsghdr header;
    Int descriptor;
} Rights;

UWord socket_pair(SocketKind kind, Int ends[2])
{
    SysRes result = core_syscall(__NR_socketpair, VKI_AF_UNIX, kind, 0, (UWord)ends);
    return sr_isError(result) ? sr_Err(result) : 0;
}

Word socket_send(Int socket, const void *bytes, SizeT size, Int descriptor)
{
    enum { DO_NOT_WAIT = 0x40 };
    Rights rights = {{sizeof rights.header + sizeof(Int), VKI_SOL_SOCKET, VKI_SCM_RIGHTS},
                     descriptor};
    struct vki_msghdr message = {.msg_iov = &(struct vki_iovec){(void *)bytes, size},
                                 .msg_iovlen = 1,
                                 .msg_control = &rights,
                                 .msg_controllen = descriptor < 0 ? 0 : sizeof rights};
    SysRes sent =
        core_syscall(__NR_sendmsg, socket, (UWord)&message, VKI_MSG_NOSIGNAL | DO_NOT_WAIT, 0);
    return !sr_isError(sent) ? (Word)sr_Res(sent) : sr_Err(sent) == VKI_EAGAIN ? 0 : -1;
}

Word socket_receive(Int socket, void *bytes, SizeT size, Int *descriptor)
{
    Rights rights = {0};
    struct vki_msghdr message = {.msg_iov = &(struct vki_iovec){bytes, size},
                                 .msg_iovlen = 1,
                                 .msg_control = &rights,
                                 .msg_controllen = sizeof rights};
    Word got = syscalls_call(__NR_recvmsg, socket, (UWord)&message, 0, 0);
    *descriptor = got > 0 && message.msg_controllen ? rights.descriptor : -1;
    return got;
}

void socket_end_sending(Int socket)
{
    enum { SHUT_WRITING = 1 };
    core_syscall(__NR_shutdown, socket, SHUT_WRITING, 0, 0);
}

Bool socket_is_ready(Int socket, SocketUse use, Int milliseconds)
{
    struct vki_pollfd wanted = {socket, (Short)use, 0};
    struct vki_timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    Word ready = syscalls_call(__NR_ppoll, (UWord)&wanted, 1, (UWord)&limit, 0);
    return ready != 0 && ready != -VKI_EINTR;
}
