// SPDX-License-Identifier: GPL-2.0-or-later
// Local sockets, which the core has no functions for. No call here raises SIGPIPE.
#ifndef ARCGRIND_BASE_SOCKETS_H
#define ARCGRIND_BASE_SOCKETS_H

#include "global.h"

typedef enum { SOCKET_STREAM = 1, SOCKET_PACKETS = 5 } SocketKind;
typedef enum { SOCKET_READ = 1, SOCKET_WRITE = 4 } SocketUse; // as for poll

// Returns 0 or the error. The ends are ordinary descriptors, which the program would see.
UWord socket_pair(SocketKind kind, Int ends[2]);
// Sends as many of the bytes as there is room for, with a copy of the descriptor unless it is -1.
// Returns how many, or -1 after an error.
Word socket_send(Int socket, const void *bytes, SizeT size, Int descriptor);
// Like read. The descriptor is -1 unless one comes with the bytes.
Word socket_receive(Int socket, void *bytes, SizeT size, Int *descriptor);
void socket_end_sending(Int socket);
// Whether this use would not block, after waiting for that at most so long.
Bool socket_is_ready(Int socket, SocketUse use, Int milliseconds);

#endif
