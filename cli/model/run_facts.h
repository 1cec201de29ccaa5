// SPDX-License-Identifier: GPL-2.0-or-later
// What the headers of a profile's parts say about the run as a whole: how it ended, what it did not
// count, and the conditions under which its counts repeat.
#ifndef ARCGRIND_MODEL_RUN_FACTS_H
#define ARCGRIND_MODEL_RUN_FACTS_H

#include "base/names.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    CONDITION_VALGRIND,
    CONDITION_CPU,
    CONDITION_I1,
    CONDITION_D1,
    CONDITION_LL,
    CONDITION_KINDS,
} Condition;

// A zeroed one knows nothing.
typedef struct {
    bool was_signalled;    // The first process, or any other that was measured.
    bool has_failed_child; // Another process that was measured exited with an error.
    bool has_exit_status;
    uint64_t exit_status;             // Of the first process.
    uint64_t other_threads;           // Instructions that ran beside a benchmark, uncounted.
    Name conditions[CONDITION_KINDS]; // Each is NULL if no part states it.
} RunFacts;

// Takes note of a comment line, if it is one of ours. Returns false if it is, but is malformed.
bool run_facts_read_comment(RunFacts *facts, const char *line);

// The same for the value of a "desc:" line.
void run_facts_read_description(RunFacts *facts, const char *value);

typedef enum { PROCESS_FIRST, PROCESS_MEASURED, PROCESS_UNMEASURED } ProcessRole;

// How a process ended matters only if it was measured: a benchmark's set-up may start a server, and
// stop it by a signal.
void run_facts_add(RunFacts *run, const RunFacts *part, ProcessRole role);

// Writes the comment lines.
void run_facts_write(FILE *out, const RunFacts *facts);

// For messages, such as "Valgrind version".
const char *run_facts_condition_title(Condition condition);

#endif
