// SPDX-License-Identifier: GPL-2.0-or-later
// --collect-alloc counts at the entries of allocators. This finds out when there are requests that
// pass no entry, so that the user is warned and a gate on allocations refuses to judge.
#ifndef ARCGRIND_OUTPUT_UNSEEN_ALLOCATORS_H
#define ARCGRIND_OUTPUT_UNSEEN_ALLOCATORS_H

#include "tool/model/contexts.h"
#include "tool/output/row_table.h"

// Looks at the objects' symbols. It comes before a part is written, and may ask for lines.
void unseen_allocators_check_objects(Bool is_last_part);
// Looks at a call that the context makes, and that was inlined.
void unseen_allocators_check_call(const Context *context, const Row *call);
// Why some allocations of the part just written were not counted, or NULL.
const Name *unseen_allocators_take_cause(void);

#endif
