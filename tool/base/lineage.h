// SPDX-License-Identifier: GPL-2.0-or-later
// This process's place in its run. Every part states it, so that a reader can tell which files
// belong together and whether any is missing.
//
// Process ids come again, so a process has a number of its own. That follows from its parent's and
// from how many children the parent had before, and is thus the same in each run.
#ifndef ARCGRIND_BASE_LINEAGE_H
#define ARCGRIND_BASE_LINEAGE_H

#include "global.h"

// Every number is a Long, since the whole crosses an exec; see inheritance.h.
typedef struct {
    Long run_time, run_salt; // when the run began, in milliseconds, and a random number
    Long process, parent;    // the first process has no parent, and 0 stands for that
    Long children, parts;    // that this process has started, and written, so far
} Lineage;

Lineage lineage_of_new_run(void);
void lineage_enter_child(Lineage *lineage);

#endif
