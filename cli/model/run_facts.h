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
    CONDITION_MEASURED,
    CONDITION_I1,
    CONDITION_D1,
    CONDITION_LL,
    CONDITION_KINDS,
} Condition;

// The tool knows this only after a part's costs, so it may stand anywhere.
#define ALLOCATOR_COMMENT "# unseen-allocator="

// Why some of a run's work is not in its profile.
typedef enum {
    UNSEEN_UNTRACED, // An exec was not followed.
    UNSEEN_NATIVE,   // Valgrind could not run a program.
    UNSEEN_CHILD,    // A child process left no part.
    UNSEEN_END,      // A child process left no last part.
    UNSEEN_PART,     // Some of a process's parts were not found.
    UNSEEN_KINDS,
} UnseenKind;

typedef struct {
    uint64_t count;
    Name command; // That the first case is about.
} Unseen;

// A zeroed one knows nothing.
typedef struct {
    bool was_signalled; // The first process.
    // Of the other processes that were measured: whether a signal ended one, and how many exited
    // with an error.
    bool has_signalled_child;
    uint64_t failed_children;
    Unseen unseen[UNSEEN_KINDS];
    bool has_exit_status;
    uint64_t exit_status;             // Of the first process.
    uint64_t other_threads;           // Instructions that ran beside a benchmark, uncounted.
    uint64_t excluded;                // Instructions that a benchmark ran and left out.
    uint64_t peaks;                   // How many have been added up in PeakBytes.
    Name skipped;                     // A benchmark that its harness gave up on, or NULL.
    Name unseen_allocator;            // Why allocations were not counted, or NULL.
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

void run_facts_add_unseen(RunFacts *facts, UnseenKind kind, Unseen unseen);
bool run_facts_have_unseen(const RunFacts *facts);

// Moves past the word for a kind, and the blanks after it.
UnseenKind run_facts_scan_kind(const char **cursor);

// Writes the comment lines.
void run_facts_write(FILE *out, const RunFacts *facts);

// For messages, such as "Valgrind version".
const char *run_facts_condition_title(Condition condition);

#endif
