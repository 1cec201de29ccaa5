// SPDX-License-Identifier: GPL-2.0-or-later
#include "profile/events.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

int events_index(const Events *events, Name name)
{
    for (size_t i = 0; i < events->count; i++) {
        if (events->names[i] == name)
            return (int)i;
    }
    return -1;
}

bool events_add_note(Events *events, EventNote note)
{
    for (size_t i = 0; i < events->note_count; i++) {
        if (events->notes[i].name == note.name)
            return true;
    }
    if (events->note_count == MAX_EVENTS)
        return false;
    events->notes[events->note_count++] = note;
    return true;
}

char *events_join(const Events *events)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    for (size_t i = 0; i < events->count; i++)
        fprintf(out, "%s%s", i ? " " : "", events->names[i]);
    fclose(out);
    return text;
}

static uint64_t saturating_multiply(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

// Adds a multiple of an event that is recorded, or among those derived so far.
static bool add_term(const Events *events, const Metric *derived, Name name, uint64_t factor,
                     Metric *sum)
{
    int index = events_index(events, name);
    if (index >= 0) {
        sum->weights[index] = saturating_add(sum->weights[index], factor);
        return true;
    }
    for (const Metric *term = derived; term < derived + events->note_count; term++) {
        if (term->name != name)
            continue;
        for (size_t i = 0; i < events->count; i++)
            sum->weights[i] =
                saturating_add(sum->weights[i], saturating_multiply(factor, term->weights[i]));
        return true;
    }
    return false;
}

static bool evaluate(const Events *events, const Metric *derived, const char *formula, Metric *sum)
{
    *sum = (Metric){.count = events->count};
    do {
        uint64_t factor = 1;
        formula = skip_blanks(formula);
        scan_number(&formula, &factor);
        formula += strspn(formula, " \t*");
        size_t length = strcspn(formula, " \t+");
        if (!add_term(events, derived, name_intern(formula, length), factor, sum))
            return false;
        formula = skip_blanks(formula + length);
    } while (*formula++ == '+');
    return formula[-1] == '\0';
}

// Formulas may use each other in any order, so go round until a pass resolves nothing new.
static void derive_all(const Events *events, Metric *derived)
{
    for (bool progressed = true; progressed;) {
        progressed = false;
        for (size_t i = 0; i < events->note_count; i++) {
            const EventNote *note = &events->notes[i];
            if (note->formula && !derived[i].name &&
                evaluate(events, derived, note->formula, &derived[i])) {
                derived[i].name = note->name;
                progressed = true;
            }
        }
    }
}

bool events_find_metric(const Events *events, const char *name, Metric *metric)
{
    Metric *derived = allocate(events->note_count, sizeof *derived);
    *metric = (Metric){.name = name_of(name), .count = events->count};
    if (events_index(events, metric->name) < 0)
        derive_all(events, derived);
    bool is_found = add_term(events, derived, metric->name, 1, metric);
    free(derived);
    return is_found;
}

Metric events_choose(const Events *events, const char *name)
{
    Metric metric;
    if (!events_find_metric(events, name ? name : events->names[0], &metric))
        fail("the profile has no event '%s'; it records %s", metric.name, events_join(events));
    return metric;
}

uint64_t metric_value(const Metric *metric, const uint64_t *costs)
{
    uint64_t value = 0;
    for (size_t i = 0; i < metric->count; i++)
        value = saturating_add(value, saturating_multiply(metric->weights[i], costs[i]));
    return value;
}

void costs_add(uint64_t *sum, const uint64_t *costs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] = saturating_add(sum[i], costs[i]);
}
