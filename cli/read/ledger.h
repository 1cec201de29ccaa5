// SPDX-License-Identifier: GPL-2.0-or-later
// Keeps account of the processes and parts of the runs that are read, to find what is missing.
// A part says how many parts and children its process has had, and whether it is the last.
#ifndef ARCGRIND_READ_LEDGER_H
#define ARCGRIND_READ_LEDGER_H

#include "model/part.h"

typedef struct {
    Map parts, processes;
    Map whole_runs; // Of the others only some files were asked for, so nothing is missing.
} Ledger;

Ledger ledger_new(void);
void ledger_free(Ledger *ledger);

// `name` is what stands for the run in messages.
void ledger_expect_whole(Ledger *ledger, Name run, Name name);

bool ledger_has_part(const Ledger *ledger, const Origin *origin);

// The part's origin must be known. Adds its facts to the profile's.
void ledger_add_part(Ledger *ledger, const Part *part, bool has_cost, Profile *profile);

// After the last part: adds what is missing to the profile's facts, and warns of all unseen work.
void ledger_close(const Ledger *ledger, Profile *profile);

#endif
