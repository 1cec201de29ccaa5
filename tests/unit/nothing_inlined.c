// SPDX-License-Identifier: GPL-2.0-or-later
// In place of nesting.c, paths.c and the copies, for tests of the shadow stack that have no inlined
// calls, no stacks and no shortcuts.
#include "tool/runtime/paths.h"

const Scope *context_scope_of_call(UNUSED const Context *caller, UNUSED const Block *site,
                                   UNUSED const Function *callee)
{
    return NULL;
}

void nesting_open(const Scope *site)
{
    tl_assert(!site);
}

void nesting_note_call(UNUSED Symbol *callee)
{
}

void counters_recall(UNUSED Function *only)
{
}

void paths_open(UNUSED Frame *frame, UNUSED ULong calls)
{
    tl_assert(options.has_paths);
}

void paths_charge(UNUSED const Frame *frame, UNUSED const ULong *cost)
{
    tl_assert(options.has_paths);
}

void paths_count_call(UNUSED const Frame *caller, UNUSED Arc *arc)
{
    tl_assert(options.has_paths);
}
