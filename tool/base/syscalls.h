// SPDX-License-Identifier: GPL-2.0-or-later
// The tool's system calls. Once the program runs, these take the place of the core's functions,
// which hide some errors and which the program's seccomp filter may forbid.
// A failure is returned as the negated error.
#ifndef ARCGRIND_BASE_SYSCALLS_H
#define ARCGRIND_BASE_SYSCALLS_H

#include "global.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_vki.h"

Word syscalls_call(UWord number, UWord first, UWord second, UWord third, UWord fourth);

// A new file is private to its owner.
Int syscalls_open(const HChar *path, Int flags);
// A network file system may report a full disk only here.
Int syscalls_close(Int file);
Word syscalls_read(Int file, void *bytes, SizeT size);
// Leaves the position after what it has read.
Word syscalls_read_at(Int file, Long offset, void *bytes, SizeT size);
Word syscalls_write(Int file, const void *bytes, SizeT size);
void syscalls_truncate(Int file, Long size);
void syscalls_fcntl(Int file, Int command, UWord argument);
// Takes or gives up a lock on the whole file, which excludes other processes.
void syscalls_lock(Int file, Bool locks);

// These leave out the owner, the blocks and the time of access.
Int syscalls_stat(const HChar *path, struct vg_stat *status);
Int syscalls_fstat(Int file, struct vg_stat *status);
Bool syscalls_is_link(const HChar *path);
Int syscalls_unlink(const HChar *path);
Int syscalls_rename(const HChar *from, const HChar *to);

ULong syscalls_nanoseconds(vki_clockid_t clock);
ULong syscalls_milliseconds(vki_clockid_t clock);
vki_sigset_t syscalls_pending_signals(void);
// Takes the signal away if it is pending now and was not `before`.
void syscalls_cancel_signal(Int signal, const vki_sigset_t *before);

#endif
