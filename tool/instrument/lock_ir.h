// SPDX-License-Identifier: GPL-2.0-or-later
// The IR by which --timeline hears of the functions that lock and unlock a mutex.
#ifndef ARCGRIND_INSTRUMENT_LOCK_IR_H
#define ARCGRIND_INSTRUMENT_LOCK_IR_H

#include "tool/instrument/ir.h"
#include "tool/model/blocks.h"

// Comes before the block's own statements.
void lock_ir_add(IRSB *out, const Block *block);
// Comes before the atomic instruction at the address, while the block has not been counted.
void lock_ir_add_inlined(IRSB *out, const Block *block, Addr address, IRExpr *mutex);

#endif
