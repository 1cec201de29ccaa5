// SPDX-License-Identifier: GPL-2.0-or-later
// What can be done to the costs of one thread's profile as a whole.
#ifndef ARCGRIND_MODEL_PROFILE_COSTS_H
#define ARCGRIND_MODEL_PROFILE_COSTS_H

#include "tool/model/arcs.h"

// Moves its counts and jumps to another context of the same function.
void context_move_counts(Context *context, const Block *const *blocks_run, Context *sum);
// `blocks_run` is what block_index_run_in() gives, here and above.
void context_add_total(const Context *context, const Block *const *blocks_run, ULong *cost);
// Moves every cost to the context under which it is shown, and links skipped contexts to their
// hosts.
void thread_profile_fold(ThreadProfile *profile);
void thread_profile_add_total(const ThreadProfile *profile, ULong *cost);
ULong thread_profile_calls(const ThreadProfile *profile);
// Also disarms its arcs.
void thread_profile_clear(ThreadProfile *profile);

// Calls `visit` for each instruction that has a cost in the context, in order within a block.
typedef void InstructionVisitor(void *closure, Position position, Addr address, const ULong *cost);
void context_visit_costs(const Context *context, InstructionVisitor *visit, void *closure);

#endif
