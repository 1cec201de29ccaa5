// SPDX-License-Identifier: GPL-2.0-or-later
// Finds where a superblock gives the stack pointer a value from elsewhere. Only that can mean a
// longjmp or a switch of stacks.
#ifndef ARCGRIND_INSTRUMENT_STACK_POINTER_H
#define ARCGRIND_INSTRUMENT_STACK_POINTER_H

#include "pub_tool_tooliface.h"
#include "tool/runtime/classify.h"

typedef struct {
    Int statement;    // or -1 if there is no such load
    Addr instruction; // that has the statement
    SpLoad kind;
} LoadOfSp;

// The first one. In IR that is not optimised it may find a load where the optimised IR has none.
LoadOfSp stack_pointer_find_load(const IRSB *in);

#endif
