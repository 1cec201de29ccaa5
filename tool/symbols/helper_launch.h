// SPDX-License-Identifier: GPL-2.0-or-later
// Starts the helper that reads DWARF in such a way that the program cannot tell: it is not the
// program's child, it is in a session of its own, and it holds none of the program's files.
#ifndef ARCGRIND_SYMBOLS_HELPER_LAUNCH_H
#define ARCGRIND_SYMBOLS_HELPER_LAUNCH_H

#include "global.h"

// False if Valgrind was started under a seccomp filter that kills a process for using sockets.
Bool helper_can_be_reached(void);
// The socket becomes the helper's standard input and error, and must be none of the standard
// descriptors. If the helper cannot be started, the reason is written to it.
void helper_launch(Int socket, const HChar *profile_pattern, const HChar *stacks_pattern);

#endif
