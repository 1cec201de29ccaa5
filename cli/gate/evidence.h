// SPDX-License-Identifier: GPL-2.0-or-later
// Whether profiles show all the work of their runs. A gate never passes on work that it did not
// see, so what is a warning elsewhere ends a gate with EXIT_TROUBLE.
#ifndef ARCGRIND_GATE_EVIDENCE_H
#define ARCGRIND_GATE_EVIDENCE_H

#include "gate/limits.h"
#include "read/benchmarks.h"

// Whether a verdict depends on the profiles, and what the user accepts on purpose.
typedef struct {
    bool is_gate;
    bool allows_unseen;
    bool allows_missing;
} Scrutiny;

// Checks how a run ended, where there is no other to compare it with.
void evidence_check_run(const Profile *profile, Scrutiny scrutiny);

// Checks how both runs ended, and warns if they ran under different conditions.
void evidence_check_pair(const Profile *old, const Profile *new, Scrutiny scrutiny);

// Ends the command if a limit is on allocations, and the profile could not count them all.
void evidence_check_events(const Limits *limits, const Profile *profile);

// For a benchmark that has a limit and no cost.
_Noreturn void evidence_refuse_empty(const Profile *profile, Name name);

// The same for each of a sequence of profiles, without a gate. The first has NULL for `old`.
void evidence_check_sequel(const Profile *old, const Profile *new);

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
// The same for each benchmark.
void evidence_warn_of_benchmarks(const Benchmarks *benchmarks);

// Ends the command if a budget was kept only without their work.
void evidence_check_budget(Name name, const Verdicts *verdicts, uint64_t uncounted);

// Ends the command if their work grew by more than the verdicts allow, and otherwise warns as
// above.
void evidence_check_other_threads(const OtherThreads *old, const OtherThreads *new,
                                  const Verdicts *verdicts);

#endif
