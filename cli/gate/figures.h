// SPDX-License-Identifier: GPL-2.0-or-later
// One cost before and after a change, in all or for each call.
#ifndef ARCGRIND_GATE_FIGURES_H
#define ARCGRIND_GATE_FIGURES_H

#include "base/numbers.h"

// A cost, and the number of calls that it is divided by. That is 1 without --per-call, and never 0.
typedef struct {
    uint64_t cost;
    uint64_t calls;
} Quotient;

typedef struct {
    Quotient old, new;
} Figures;

// Negative for a gain.
long double figures_growth(Figures figures);

// The growth without its sign.
long double figures_distance(Figures figures);

// Whether the growth is above the floor, and above a share of `base`, which is a cost of the old
// side's calls. Any growth is above a share of 0.
bool figures_exceed(Figures figures, uint64_t base, Percent share, uint64_t floor);

bool figures_is_above(Quotient quotient, uint64_t most);

Number figures_quotient_text(Quotient quotient); // 1,234 or 1,234.50
Number figures_change_text(Figures figures);     // +1,234
Number figures_percent_text(Figures figures);    // +12.34%

#endif
