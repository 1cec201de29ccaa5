// SPDX-License-Identifier: GPL-2.0-or-later
// Turns inlined code into functions and calls, when a dump is written. An inlined call costs what
// its instructions and their real calls cost. No instruction marks its start, so its entries are
// estimated, from its DW_AT_entry_pc or from the flow between blocks.
#ifndef ARCGRIND_OUTPUT_INLINES_H
#define ARCGRIND_OUTPUT_INLINES_H

#include "tool/output/block_flow.h"

// Adds a call row for each inlined call among the rows gathered so far.
void inlines_add_calls(const Context *context);
// Calls `visit` for each inlined call that has run in the context, with its self cost.
typedef void InlinedVisitor(void *closure, const Scope *scope, ULong entries, const ULong *cost);
void inlines_visit(const Context *context, const Block *const *blocks_run, InlinedVisitor *visit,
                   void *closure);
// The name of the context's function, or of a function that is inlined in it.
Name *inlines_function_name(const Context *context, const Scope *scope);

#endif
