// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/events.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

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

bool events_is_missing_from_calls(Name name)
{
    return text_after(name, "AcCost") || text_after(name, "SpLoss");
}

const char *events_describe(const Events *events, Name name)
{
    static const char *const known[][2] = {
        {"Ir", "instructions run"},
        {"Dr", "data reads"},
        {"Dw", "data writes"},
        {"I1mr", "first-level misses of instructions"},
        {"D1mr", "first-level misses of reads"},
        {"D1mw", "first-level misses of writes"},
        {"ILmr", "last-level misses of instructions"},
        {"DLmr", "last-level misses of reads"},
        {"DLmw", "last-level misses of writes"},
        {"ILdmr", "last-level misses of instructions that evict a dirty line"},
        {"DLdmr", "last-level misses of reads that evict a dirty line"},
        {"DLdmw", "last-level misses of writes that evict a dirty line"},
        {"AcCost1", "1000 / uses, for each first-level line loaded"},
        {"AcCost2", "1000 / uses, for each last-level line loaded"},
        {"SpLoss1", "bytes loaded into the first level and not used"},
        {"SpLoss2", "bytes loaded into the last level and not used"},
        {"Bc", "conditional branches"},
        {"Bcm", "mispredicted conditional branches"},
        {"Bi", "indirect branches"},
        {"Bim", "mispredicted indirect branches"},
        {"Ge", "atomic instructions"},
        {"Allocs", "allocations"},
        {"AllocBytes", "bytes allocated"},
        {PEAK_EVENT, "bytes that were live at the heap's peak"},
        {"sysCount", "system calls"},
        {"sysTime", "time in system calls"},
        {"sysCpuTime", "CPU time in system calls"},
        {"L1m", "all first-level misses"},
        {"LLm", "all last-level misses"},
        {"Bm", "all mispredicted branches"},
        {"CEst", "an estimate of cycles"},
    };
    for (const EventNote *note = events->notes; note < events->notes + events->note_count; note++) {
        if (note->name == name && (note->description || note->formula))
            return note->description ? note->description : note->formula;
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(known[i][0], name) == 0)
            return known[i][1];
    }
    return NULL;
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

Name events_first_shared(const Events *old, const char *old_path, const Events *new,
                         const char *new_path)
{
    for (size_t i = 0; i < old->count; i++) {
        if (events_index(new, old->names[i]) >= 0)
            return old->names[i];
    }
    fail("no event in common: %s has '%s', and %s has '%s'", old_path, events_join(old), new_path,
         events_join(new));
}

static uint64_t saturating_multiply(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static void add_weight(uint64_t *sum, uint64_t factor, uint64_t weight)
{
    *sum = saturating_add(*sum, saturating_multiply(factor, weight));
}

// KCachegrind's own derived events, in which an event that was not recorded counts as 0. Each needs
// one of its terms.
static bool find_known(const Events *events, Name name, Metric *metric)
{
    static const struct {
        const char *name;
        uint64_t factor;
        const char *terms[7];
    } parts[] = {
        {"L1m", 1, {"I1mr", "D1mr", "D1mw"}},
        {"LLm", 1, {"ILmr", "DLmr", "DLmw"}},
        {"L2m", 1, {"I2mr", "D2mr", "D2mw"}},
        {"Bm", 1, {"Bim", "Bcm"}},
        {"CEst", 1, {"Ir"}},
        {"CEst", 10, {"Bim", "Bcm", "I1mr", "D1mr", "D1mw"}},
        {"CEst", 100, {"Ge", "ILmr", "DLmr", "DLmw", "I2mr", "D2mr", "D2mw"}},
    };
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (size_t j = 0; j < COUNT_OF(parts[i].terms) && parts[i].terms[j]; j++) {
            int index = events_index(events, name_of(parts[i].terms[j]));
            if (index >= 0 && strcmp(parts[i].name, name) == 0) {
                metric->weights[index] = parts[i].factor;
                is_found = true;
            }
        }
    }
    return is_found;
}

// Finds an event that is recorded, or among those derived so far, or known.
static bool find_term(const Events *events, const Metric *derived, Name name, Metric *term)
{
    *term = (Metric){.count = events->count};
    int index = events_index(events, name);
    if (index >= 0) {
        term->weights[index] = 1;
        return true;
    }
    for (size_t i = 0; i < events->note_count; i++) {
        if (events->notes[i].name == name && events->notes[i].formula) {
            *term = derived[i];
            return term->name != NULL;
        }
    }
    return find_known(events, name, term);
}

// [FACTOR [*]] NAME [* FACTOR]. A name may have a hyphen of its own.
static bool add_term(const Events *events, const Metric *derived, const char **cursor,
                     bool is_subtracted, Metric *sum)
{
    uint64_t factor = 1;
    const char *text = skip_blanks(*cursor);
    scan_number(&text, &factor);
    text += strspn(text, " \t*");
    Metric term;
    size_t length = strcspn(text, " \t+*");
    if (!find_term(events, derived, name_intern(text, length), &term)) {
        length = strcspn(text, " \t+*-");
        if (!find_term(events, derived, name_intern(text, length), &term))
            return false;
    }
    text = skip_blanks(text + length);
    if (*text == '*') {
        uint64_t second_factor = 0;
        text = skip_blanks(text + 1);
        if (!scan_number(&text, &second_factor))
            return false;
        factor = saturating_multiply(factor, second_factor);
    }
    for (size_t i = 0; i < events->count; i++) {
        add_weight(&(is_subtracted ? sum->deductions : sum->weights)[i], factor, term.weights[i]);
        add_weight(&(is_subtracted ? sum->weights : sum->deductions)[i], factor,
                   term.deductions[i]);
    }
    *cursor = skip_blanks(text);
    return true;
}

static bool evaluate(const Events *events, const Metric *derived, const char *formula, Metric *sum)
{
    *sum = (Metric){.count = events->count};
    for (char sign = '+'; sign; sign = *formula++) {
        if ((sign != '+' && sign != '-') || !add_term(events, derived, &formula, sign == '-', sum))
            return false;
    }
    return true;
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
    if (events_index(events, name_of(name)) < 0)
        derive_all(events, derived);
    bool is_found = find_term(events, derived, name_of(name), metric) ||
                    evaluate(events, derived, name, metric);
    metric->name = name_of(name);
    free(derived);
    return is_found;
}

void events_refuse(const Events *events, const char *name, const char *profile)
{
    if (strchr(name, ','))
        fail("this command takes one event, not '%s'", name);
    if (strpbrk(name, "+-*/ "))
        fail("'%s' is no sum or difference of the events that %s records: %s", name, profile,
             events_join(events));
    fail("%s has no event '%s'; it records %s", profile, name, events_join(events));
}

Metric events_choose(const Events *events, const char *name)
{
    Metric metric;
    if (!events_find_metric(events, name ? name : events->names[0], &metric))
        events_refuse(events, metric.name, "the profile");
    return metric;
}

List events_split(const Events *events, const char *names)
{
    List words = {0};
    if (!events_find_metric(events, names, &(Metric){0}))
        list_add_words(&words, names, ",");
    List list = {0};
    for (size_t i = 0; i < words.count; i++)
        list_add(&list, skip_blanks(words.items[i]));
    if (list.count == 0)
        list_add(&list, names);
    list_free(&words);
    return list;
}

Metrics events_choose_several(const Events *events, const char *names)
{
    List list = events_split(events, names ? names : events->names[0]);
    Metrics metrics = {allocate(list.count, sizeof(Metric)), list.count};
    for (size_t i = 0; i < list.count; i++)
        metrics.items[i] = events_choose(events, list.items[i]);
    list_free(&list);
    return metrics;
}

uint64_t metric_value(const Metric *metric, const uint64_t *costs)
{
    uint64_t value = 0;
    uint64_t deducted = 0;
    for (size_t i = 0; i < metric->count; i++) {
        add_weight(&value, metric->weights[i], costs[i]);
        add_weight(&deducted, metric->deductions[i], costs[i]);
    }
    return value - smaller(value, deducted);
}

void costs_add(uint64_t *sum, const uint64_t *costs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] = saturating_add(sum[i], costs[i]);
}
