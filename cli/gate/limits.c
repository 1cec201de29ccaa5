// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/limits.h"

#include "base/memory.h"
#include "select/labels.h"

#include <stdlib.h>
#include <string.h>

// Adds a limit without its value, and returns the text of that.
static const char *add_limit(LimitList *list, const char *text)
{
    const char *colon = strrchr(text, ':');
    list->items = reallocate(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] =
        (Limit){.scope = colon ? name_intern(text, (size_t)(colon - text)) : NULL};
    return colon ? colon + 1 : text;
}

void limits_option_share(const Option *option, const char *text)
{
    LimitList *shares = &((Limits *)option->target)->shares;
    const char *value = add_limit(shares, text);
    Limit *limit = &shares->items[shares->count - 1];
    option_percent(&(Option){.name = option->name, .target = &limit->value}, value);
    if (!strchr(value, '%'))
        fail("--%s needs a percent sign, as in %s%%; for a limit on the cost itself, use --budget",
             option->name, text);
}

static void add_count(LimitList *list, const Option *option, const char *text)
{
    const char *value = add_limit(list, text);
    if (!parse_number(value, &list->items[list->count - 1].value))
        fail("--%s takes a whole number, not '%s'", option->name, value);
}

void limits_option_budget(const Option *option, const char *text)
{
    Limits *limits = option->target;
    limits->are_budgets = true;
    add_count(&limits->shares, option, text);
}

void limits_option_floor(const Option *option, const char *text)
{
    add_count(&((Limits *)option->target)->floors, option, text);
}

static bool is_event(Name name, const Profile *old, const Profile *new)
{
    Metric metric;
    return events_find_metric(&old->events, name, &metric) ||
           events_find_metric(&new->events, name, &metric);
}

// EVENT, EVENT:PATTERN or PATTERN. The "::" of a scope ends no event.
static void split_scope(Limit *limit, const Profile *old, const Profile *new)
{
    const char *colon = strchr(limit->scope, ':');
    Name start = colon ? name_intern(limit->scope, (size_t)(colon - limit->scope)) : NULL;
    if (is_event(limit->scope, old, new)) {
        limit->event = limit->scope;
    } else if (start && colon[1] != ':' && is_event(start, old, new)) {
        limit->event = start;
        limit->pattern = name_of(colon + 1);
    } else {
        limit->pattern = limit->scope;
    }
}

static Metric metric_in(const Profile *profile, const char *event)
{
    Metric metric;
    if (!events_find_metric(&profile->events, event, &metric))
        events_refuse(&profile->events, event, profile->first_path);
    return metric;
}

static GatedEvent *find_event(const Limits *limits, Name name)
{
    for (size_t i = 0; i < limits->event_count; i++) {
        if (limits->events[i].new.name == name)
            return &limits->events[i];
    }
    return NULL;
}

static void add_event(Limits *limits, Name name, const Profile *old, const Profile *new)
{
    if (find_event(limits, name))
        return;
    GatedEvent *event = &limits->events[limits->event_count++];
    event->old = metric_in(old, name);
    event->new = metric_in(new, name);
}

static void set_floors(Limits *limits)
{
    const Limit *end = limits->floors.items + limits->floors.count;
    for (const Limit *floor = limits->floors.items; floor < end; floor++) {
        for (size_t i = 0; !floor->scope && i < limits->event_count; i++)
            limits->events[i].floor = floor->value;
    }
    for (const Limit *floor = limits->floors.items; floor < end; floor++) {
        GatedEvent *event = floor->scope ? find_event(limits, floor->scope) : NULL;
        if (event)
            event->floor = floor->value;
        else if (floor->scope)
            fail("--floor names '%s', which is no event that is listed or gated", floor->scope);
    }
}

void limits_resolve(Limits *limits, const char *events, const Profile *old, const Profile *new)
{
    if (!events)
        events = events_first_shared(&old->events, old->first_path, &new->events, new->first_path);
    List names = events_split(&new->events, events);
    limits->events = allocate(limits->shares.count + names.count, sizeof *limits->events);
    for (size_t i = 0; i < names.count; i++)
        add_event(limits, name_of(names.items[i]), old, new);
    limits->listed_count = limits->event_count;
    list_free(&names);
    for (size_t i = 0; i < limits->shares.count; i++) {
        Limit *limit = &limits->shares.items[i];
        if (limit->scope)
            split_scope(limit, old, new);
        if (limit->event)
            add_event(limits, limit->event, old, new);
    }
    if (limits->floors.count > 0)
        set_floors(limits);
}

void limits_free(Limits *limits)
{
    free(limits->shares.items);
    free(limits->floors.items);
    free(limits->events);
}

static size_t closeness_of(const Limit *limit, const Subject *subject)
{
    enum { ANY_NAME = 1 };
    if (!limit->pattern || !subject->name)
        return limit->pattern ? 0 : ANY_NAME;
    return labels_closeness(limit->pattern,
                            (LabelName){subject->name, subject->call_suffix, subject->is_function});
}

void limits_notice(Limits *limits, const Subject *subject)
{
    for (size_t i = 0; i < limits->shares.count; i++)
        limits->shares.items[i].has_matched |= closeness_of(&limits->shares.items[i], subject) > 0;
}

void limits_check_matched(const Limits *limits, const char *kind)
{
    for (size_t i = 0; i < limits->shares.count; i++) {
        const Limit *limit = &limits->shares.items[i];
        if (limit->pattern && !limit->has_matched)
            fail("--%s names '%s', which is neither an event of these profiles nor %s",
                 limits->are_budgets ? "budget" : "fail-above", limit->pattern, kind);
    }
}

static bool is_for_event(const Limits *limits, const Limit *limit, const GatedEvent *event)
{
    return limit->event ? limit->event == event->new.name
                        : event < limits->events + limits->listed_count;
}

bool limits_cover(const Limits *limits, const GatedEvent *event)
{
    for (size_t i = 0; i < limits->shares.count; i++) {
        if (is_for_event(limits, &limits->shares.items[i], event))
            return true;
    }
    return false;
}

// The closest name wins, then the limit that names the event, and then the last.
static const Limit *choose_limit(const Limits *limits, const GatedEvent *event,
                                 const Subject *subject)
{
    const Limit *chosen = NULL;
    size_t highest = 0;
    for (size_t i = 0; i < limits->shares.count; i++) {
        const Limit *limit = &limits->shares.items[i];
        size_t closeness = is_for_event(limits, limit, event) ? closeness_of(limit, subject) : 0;
        size_t rank = 2 * closeness + (limit->event != NULL);
        if (closeness > 0 && rank >= highest) {
            chosen = limit;
            highest = rank;
        }
    }
    return chosen;
}

Figures limits_figures(const GatedEvent *event, const Subject *subject)
{
    bool is_peak = metric_is_peak(&event->new);
    return (Figures){{metric_value(&event->old, subject->old), is_peak ? 1 : subject->old_calls},
                     {metric_value(&event->new, subject->new), is_peak ? 1 : subject->new_calls}};
}

Verdicts limits_judge(Limits *limits, const Subject *subject)
{
    limits_notice(limits, subject);
    Verdicts verdicts = {allocate(limits->event_count, sizeof(Verdict)), 0};
    for (size_t i = 0; i < limits->event_count; i++) {
        const GatedEvent *event = &limits->events[i];
        const Limit *limit = choose_limit(limits, event, subject);
        if (!limit)
            continue;
        Figures figures = limits_figures(event, subject);
        uint64_t base = metric_value(&event->old, subject->base ? subject->base : subject->old);
        bool has_failed = limits->are_budgets
                              ? figures_is_above(figures.new, limit->value)
                              : figures_exceed(figures, base, limit->value, event->floor);
        verdicts.items[verdicts.count++] =
            (Verdict){event, figures, limit->value, subject->base != NULL, has_failed};
    }
    return verdicts;
}

const Verdict *verdicts_failure(const Verdicts *verdicts)
{
    for (size_t i = 0; i < verdicts->count; i++) {
        if (verdicts->items[i].has_failed)
            return &verdicts->items[i];
    }
    return NULL;
}
