// SPDX-License-Identifier: GPL-2.0-or-later
// Runs a PLT stub as part of the block that calls it. The stub's cost belongs to the calling line
// anyway, and this saves a block, a shadow frame and a computed jump on each call to a library.
#ifndef ARCGRIND_INSTRUMENT_PLT_STUBS_H
#define ARCGRIND_INSTRUMENT_PLT_STUBS_H

#include "global.h"
#include "pub_tool_tooliface.h"

typedef struct {
    Int first_statement; // past the superblock's last one, if there is no stub
    Range code;          // whatever runs the superblock has to go when this is discarded
    Addr slot;           // where the stub finds its target, or 0 if there is no stub
} AppendedStub;

// If the superblock ends by going to a plain stub, appends the stub's instructions to it.
AppendedStub plt_stubs_append(IRSB *block);

#endif
