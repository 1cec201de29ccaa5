// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/syscalls.h"

#include "pub_tool_vkiscnums.h"
#include "tool/core/system.h"

UWord syscalls_close(Int file)
{
    SysRes result = core_syscall(__NR_close, file, 0, 0, 0);
    return sr_isError(result) ? sr_Err(result) : 0;
}

void syscalls_truncate(Int file, Long size)
{
#if VG_WORDSIZE == 4
    core_syscall(__NR_ftruncate64, file, (UWord)size, (UWord)(size >> 32), 0);
#else
    core_syscall(__NR_ftruncate, file, size, 0, 0);
#endif
}

void syscalls_fcntl(Int file, Int command, UWord argument)
{
    core_syscall(__NR_fcntl, file, command, argument, 0);
}

void syscalls_lock(Int file, Bool locks)
{
    enum { WRITE_LOCK = 1, NO_LOCK = 2 };
    struct vki_flock whole_file = {.l_type = locks ? WRITE_LOCK : NO_LOCK};
    syscalls_fcntl(file, VKI_F_SETLKW, (UWord)&whole_file);
}

vki_sigset_t syscalls_pending_signals(void)
{
    vki_sigset_t pending = {0};
    core_syscall(__NR_rt_sigpending, (UWord)&pending, sizeof pending, 0, 0);
    return pending;
}

void syscalls_cancel_signal(Int signal, const vki_sigset_t *before)
{
    UInt word = (signal - 1) / _VKI_NSIG_BPW;
    vki_sigset_t wanted = {0};
    wanted.sig[word] = (1UL << (signal - 1) % _VKI_NSIG_BPW) & ~before->sig[word];
    struct vki_timespec no_wait = {0};
    core_syscall(__NR_rt_sigtimedwait, (UWord)&wanted, 0, (UWord)&no_wait, sizeof wanted);
}
