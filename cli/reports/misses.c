// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/misses.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>

MissRates misses_find(const Events *events)
{
    static const struct {
        const char *caption, *heading, *noun, *misses, *chances;
    } kinds[] = {
        {"I1:", NULL, "fetches", "I1mr", "Ir"},
        {"D1:", "D1 misses", "reads and writes", "D1mr + D1mw", "Dr + Dw"},
        {"LLd:", "LLd misses", "reads and writes", "DLmr + DLmw", "Dr + Dw"},
        {"LL:", NULL, "references", "ILmr + DLmr + DLmw", "Ir + Dr + Dw"},
        {"Branch:", "Br. misses", "branches", "Bcm + Bim", "Bc + Bi"},
    };
    MissRates rates = {allocate(COUNT_OF(kinds), sizeof(MissRate)), 0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        MissRate *rate = &rates.items[rates.count];
        rate->caption = kinds[i].caption;
        rate->heading = kinds[i].heading;
        rate->noun = kinds[i].noun;
        rates.count += events_find_metric(events, kinds[i].misses, &rate->misses) &&
                       events_find_metric(events, kinds[i].chances, &rate->chances);
    }
    return rates;
}

static Number rate_of(const MissRate *rate, const uint64_t *costs)
{
    uint64_t chances = metric_value(&rate->chances, costs);
    Number number = {"-"};
    if (chances > 0)
        snprintf(number.text, sizeof number.text, "%.2f%%",
                 100.0 * (double)metric_value(&rate->misses, costs) / (double)chances);
    return number;
}

void misses_print_totals(const MissRates *rates, const uint64_t *totals, const Screen *screen)
{
    for (const MissRate *rate = rates->items; rate < rates->items + rates->count; rate++) {
        char *text = string_format("%s misses in %s %s (%s)",
                                   number_grouped(metric_value(&rate->misses, totals)).text,
                                   number_grouped(metric_value(&rate->chances, totals)).text,
                                   rate->noun, rate_of(rate, totals).text);
        screen_field(screen, rate->caption, text);
        free(text);
    }
}

void misses_head(List *cells, const MissRates *rates)
{
    for (const MissRate *rate = rates->items; rate < rates->items + rates->count; rate++) {
        if (rate->heading) {
            list_add(cells, rate->heading);
            list_add(cells, "Rate");
        }
    }
}

void misses_add_cells(List *cells, const MissRates *rates, const uint64_t *costs)
{
    for (const MissRate *rate = rates->items; rate < rates->items + rates->count; rate++) {
        if (rate->heading) {
            list_add(cells, number_grouped(metric_value(&rate->misses, costs)).text);
            list_add(cells, rate_of(rate, costs).text);
        }
    }
}
