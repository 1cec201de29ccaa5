// SPDX-License-Identifier: GPL-2.0-or-later
// What the threads of a process wait for where they meet: at barriers, semaphores, conditions,
// futexes and OpenMP's regions.
#ifndef ARCGRIND_MODEL_MEETINGS_H
#define ARCGRIND_MODEL_MEETINGS_H

#include "model/stretches.h"

typedef struct Meetings Meetings;

// Both must outlive it. The stretches may grow meanwhile.
Meetings *meetings_new(const Timeline *timeline, const Stretches *stretches);
void meetings_free(Meetings *meetings);

// Takes each process's orderings from ORDER_ARRIVE to ORDER_CLOSE, in their order. Returns what the
// thread has to wait for, if anything.
Moment meetings_order(Meetings *meetings, const Ordering *ordering, Moment now);

#endif
