// SPDX-License-Identifier: GPL-2.0-or-later
// Reads a superblock of the program's for copying. VEX decodes it, so that it ends where a
// translation would and has the same blocks, and decode.c says what each instruction needs.
#ifndef ARCGRIND_DIRECT_ORIGINALS_H
#define ARCGRIND_DIRECT_ORIGINALS_H

#include "tool/direct/steps.h"

// Why a whole superblock is left to the core.
typedef enum {
    NOT_REFUSED,
    REFUSED_FOR_CORE,     // the core redirects it, or does not let it run
    REFUSED_FOR_DEBUGGER, // it has a breakpoint
    REFUSED_FOR_FLOW,     // it starts with an illegal instruction, or ends in an odd jump
    REFUSED_FOR_ACCESS,   // the cache simulator needs an address that no operand gives
    REFUSALS
} Refusal;

// `origin` is the running function. This may move any function's counters.
Refusal originals_read(Addr address, Function *origin, Original *original);

#endif
