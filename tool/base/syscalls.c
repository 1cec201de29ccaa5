// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/syscalls.h"

#include "pub_tool_vkiscnums.h"
#include "tool/core/system.h"

Word syscalls_call(UWord number, UWord first, UWord second, UWord third, UWord fourth)
{
    SysRes result = core_syscall(number, first, second, third, fourth);
    return sr_isError(result) ? -(Word)sr_Err(result) : (Word)sr_Res(result);
}

Int syscalls_open(const HChar *path, Int flags)
{
    return (Int)syscalls_call(__NR_openat, VKI_AT_FDCWD, (UWord)path, flags,
                              VKI_S_IRUSR | VKI_S_IWUSR);
}

Int syscalls_close(Int file)
{
    return (Int)syscalls_call(__NR_close, file, 0, 0, 0);
}

Word syscalls_read(Int file, void *bytes, SizeT size)
{
    return syscalls_call(__NR_read, file, (UWord)bytes, size, 0);
}

Word syscalls_read_at(Int file, Long offset, void *bytes, SizeT size)
{
    Word position = syscalls_call(__NR_lseek, file, (UWord)offset, VKI_SEEK_SET, 0);
    return position < 0 ? position : syscalls_read(file, bytes, size);
}

Word syscalls_write(Int file, const void *bytes, SizeT size)
{
    return syscalls_call(__NR_write, file, (UWord)bytes, size, 0);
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

static Int stat_at(Int file, const HChar *path, Int flags, struct vg_stat *status)
{
#if VG_WORDSIZE == 4
    struct vki_stat64 raw = {0};
    Word error = syscalls_call(__NR_fstatat64, file, (UWord)path, (UWord)&raw, flags);
#else
    struct vki_stat raw = {0};
    Word error = syscalls_call(__NR_newfstatat, file, (UWord)path, (UWord)&raw, flags);
#endif
    *status = (struct vg_stat){.dev = raw.st_dev,
                               .ino = raw.st_ino,
                               .nlink = raw.st_nlink,
                               .mode = raw.st_mode,
                               .rdev = raw.st_rdev,
                               .size = raw.st_size,
                               .mtime = raw.st_mtime,
                               .mtime_nsec = raw.st_mtime_nsec,
                               .ctime = raw.st_ctime,
                               .ctime_nsec = raw.st_ctime_nsec};
    return (Int)error;
}

Int syscalls_stat(const HChar *path, struct vg_stat *status)
{
    return stat_at(VKI_AT_FDCWD, path, 0, status);
}

Int syscalls_fstat(Int file, struct vg_stat *status)
{
    enum { EMPTY_PATH = 0x1000 };
    return stat_at(file, "", EMPTY_PATH, status);
}

Bool syscalls_is_link(const HChar *path)
{
    HChar target;
    return syscalls_call(__NR_readlinkat, VKI_AT_FDCWD, (UWord)path, (UWord)&target, 1) >= 0;
}

Int syscalls_unlink(const HChar *path)
{
    return (Int)syscalls_call(__NR_unlinkat, VKI_AT_FDCWD, (UWord)path, 0, 0);
}

Int syscalls_rename(const HChar *from, const HChar *to)
{
    return (Int)syscalls_call(__NR_renameat, VKI_AT_FDCWD, (UWord)from, VKI_AT_FDCWD, (UWord)to);
}

ULong syscalls_nanoseconds(vki_clockid_t clock)
{
    struct vki_timespec time = {0};
    core_syscall(__NR_clock_gettime, clock, (UWord)&time, 0, 0);
    return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

ULong syscalls_milliseconds(vki_clockid_t clock)
{
    return syscalls_nanoseconds(clock) / 1000000;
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
