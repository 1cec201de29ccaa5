// SPDX-License-Identifier: GPL-2.0-or-later
// Whether profiles show all the work of their runs. A gate never passes on work that it did not
// see, so what is a warning elsewhere ends a gate with EXIT_TROUBLE.
#ifndef ARCGRIND_GATE_EVIDENCE_H
#define ARCGRIND_GATE_EVIDENCE_H

#include "gate/limits.h"
#include "read/benchmarks.h"

// Warns if a signal ended the run.
void evidence_check_run(const Profile *profile);

// Checks how both runs ended, and warns if they ran under different conditions.
void evidence_check_pair(const Profile *old, const Profile *new, bool is_gate);

// Checks that there are labels to go by.
void evidence_check_labels(const Benchmarks *benchmarks, bool is_gate);

// For a comparison that is not by label: checks that no benchmark of the old run has gone.
void evidence_check_benchmarks(const Profile *old, const Profile *new, bool is_gate);

// The work beside a benchmark, or beside all of them, of threads that it did not start.
typedef struct {
    Name name;
    Quotient uncounted;
    uint64_t counted; // Instructions, of the same calls.
} OtherThreads;

OtherThreads evidence_other_threads(Name name, const Profile *profile, const uint64_t *costs,
                                    Quotient uncounted);

// Warns if they did much of the work.
void evidence_warn_of_other_threads(const OtherThreads *threads);
void evidence_warn_of_all_other_threads(const Benchmarks *benchmarks);

// Ends the command if their work grew by more than the verdicts allow, and otherwise warns as
// above.
void evidence_check_other_threads(const OtherThreads *old, const OtherThreads *new,
                                  const Verdicts *verdicts);

#endif
