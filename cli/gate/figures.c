// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/figures.h"

#include <inttypes.h>
#include <stdio.h>

// The growth times the calls of both sides. Without a division, equal costs per call give exactly
// 0.
static long double scaled_growth(Figures figures)
{
    return (long double)figures.new.cost *figures.old.calls -
           (long double)figures.old.cost *figures.new.calls;
}

long double figures_growth(Figures figures)
{
    return scaled_growth(figures) / figures.old.calls / figures.new.calls;
}

long double figures_distance(Figures figures)
{
    long double growth = figures_growth(figures);
    return growth < 0 ? -growth : growth;
}

bool figures_exceed(Figures figures, uint64_t base, Percent share, uint64_t floor)
{
    long double growth = scaled_growth(figures);
    return growth > (long double)floor * figures.old.calls *
                        figures.new.calls &&growth *(100 * PERCENT_UNIT) >
           (long double)base *figures.new.calls *share;
}

static Number with_hundredths(const char *sign, long double value)
{
    long double rounded = value + 0.005L;
    uint64_t whole = (uint64_t)rounded;
    Number number;
    snprintf(number.text, sizeof number.text, "%.1s%.26s.%02u", sign, number_grouped(whole).text,
             (unsigned)((rounded - whole) * 100));
    return number;
}

static bool is_whole(Quotient quotient)
{
    return quotient.cost % quotient.calls == 0;
}

static uint64_t whole_part(Quotient quotient)
{
    return quotient.cost / quotient.calls;
}

bool figures_is_above(Quotient quotient, uint64_t most)
{
    return whole_part(quotient) > most || (whole_part(quotient) == most && !is_whole(quotient));
}

static const char *sign_of(long double growth)
{
    if (growth == 0)
        return "";
    return growth > 0 ? "+" : "-";
}

Number figures_quotient_text(Quotient quotient)
{
    return is_whole(quotient) ? number_grouped(whole_part(quotient))
                              : with_hundredths("", (long double)quotient.cost / quotient.calls);
}

Number figures_change_text(Figures figures)
{
    if (is_whole(figures.old) && is_whole(figures.new))
        return number_change(whole_part(figures.old), whole_part(figures.new));
    return with_hundredths(sign_of(figures_growth(figures)), figures_distance(figures));
}

Number figures_percent_text(Figures figures)
{
    if (figures.old.cost == 0 || figures.old.calls == figures.new.calls)
        return number_growth(figures.old.cost, figures.new.cost);
    Number number;
    snprintf(number.text, sizeof number.text, "%s%.2Lf%%", sign_of(figures_growth(figures)),
             100 * figures_distance(figures) * figures.old.calls / figures.old.cost);
    return number;
}
