// SPDX-License-Identifier: GPL-2.0-or-later
// String instructions that repeat. Each turn counts as a run of the instruction, and so does the
// last test of RCX.
#ifndef ARCGRIND_DIRECT_STRINGS_H
#define ARCGRIND_DIRECT_STRINGS_H

#include "tool/direct/steps.h"

// One turn, which also counts RCX down.
void strings_emit_turn(const Step *step);
// Whether the superblock is just one such instruction, whose turns nothing has to see one by one.
Bool strings_run_in_bulk(const Original *original);
// Runs and counts all its turns. The rest of its copy then finds RCX at 0.
void strings_emit_bulk(const Portion *portion);

#endif
