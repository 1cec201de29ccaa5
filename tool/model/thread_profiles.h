// SPDX-License-Identifier: GPL-2.0-or-later
// The profiles that have yet to be written: one for the process, or one for each thread.
//
// The costs of a thread that has ended are packed, and the next thread takes over its contexts and
// arcs. So threads that run in turn take a few hundred bytes each, until they are written.
#ifndef ARCGRIND_MODEL_THREAD_PROFILES_H
#define ARCGRIND_MODEL_THREAD_PROFILES_H

#include "tool/model/profile_costs.h"

ThreadProfile *thread_profiles_add(UInt thread_number);
// The open calls of the stacks that it has run must have been charged.
void thread_profiles_end(ThreadProfile *profile);

// Shows the visitor one live thread's profile or, if `only` is NULL, every thread's, in order of
// creation. It returns whether it is done with the costs, which are then cleared.
typedef Bool ProfileVisitor(ThreadProfile *profile, void *closure);
void thread_profiles_visit(ThreadProfile *only, ProfileVisitor *visit, void *closure);
void thread_profiles_clear(ThreadProfile *only);
// How many a visit of all would show.
UInt thread_profiles_count(void);

// All calls that have been collected in this process.
ULong thread_profiles_call_count(void);

#endif
