// SPDX-License-Identifier: GPL-2.0-or-later
// What one statement of IR does to the program's memory.
#ifndef ARCGRIND_INSTRUMENT_MEMORY_ACCESS_H
#define ARCGRIND_INSTRUMENT_MEMORY_ACCESS_H

#include "global.h"
#include "pub_tool_tooliface.h"

typedef struct {
    IRExpr *address;
    IRExpr *guard; // NULL if the access always happens
    UInt size;
    Bool reads, writes, is_atomic;
} MemoryEffect;

MemoryEffect memory_effect(const IRSB *in, const IRStmt *statement);
// The temporary that a plain load sets, or IRTemp_INVALID for any other statement.
IRTemp memory_loaded_into(const IRStmt *statement);

#endif
