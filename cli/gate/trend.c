// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/trend.h"

#include "base/memory.h"
#include "gate/changes.h"
#include "gate/evidence.h"
#include "names/naming.h"

#include <stdlib.h>

static void find_causes(const Trend *trend, Step *step, const Profile *old, const Profile *new,
                        const GatedEvent *event)
{
    Changes *changes = changes_new(old, 1, new, 1);
    changes_list(changes, &(Limits){0}, event, &(Listing){.limit = trend->most_causes}, NULL);
    step->cause_count = changes->count;
    step->causes = allocate(changes->count, sizeof *step->causes);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        step->causes[i] = (Cause){*change_symbol(change), change->figures, change->pair.old != NULL,
                                  change->pair.new != NULL};
    }
    changes_free(changes);
}

static void add_step(Trend *trend, Step step)
{
    size_t count = trend->step_count++;
    if ((count & (count - 1)) == 0)
        trend->steps = reallocate(trend->steps, 2 * count + 1, sizeof *trend->steps);
    trend->steps[count] = step;
}

// As in a gate, the threshold for the cost without a label is a share of the whole run.
static void look_for_step(Trend *trend, Series *series, const Benchmark *row, const Metric *metric,
                          uint64_t total)
{
    size_t now = trend->snapshot_count - 1;
    uint64_t old = series->costs[series->last];
    uint64_t new = metric_value(metric, row->costs);
    uint64_t base = series->label ? old : old + (total - smaller(total, new));
    if (old == new || (base > 0 && compare_share(distance(old, new), base, trend->threshold) <= 0))
        return;
    Step step = {.series = map_number_of(&trend->series, series),
                 .from = series->last,
                 .to = now,
                 .figures = {{old, 1}, {new, 1}}};
    find_causes(trend, &step, series->latest, row->profile,
                &(GatedEvent){.old = series->latest_metric, .new = *metric});
    add_step(trend, step);
    series->step_count++;
}

// Takes the row's functions over.
static void extend_series(Trend *trend, Benchmark *row, const Metric *metric, uint64_t total,
                          size_t length)
{
    size_t now = trend->snapshot_count - 1;
    Series *series = map_get(&trend->series, &row->key.label);
    if (series->latest) {
        look_for_step(trend, series, row, metric, total);
        profile_free(series->latest);
    } else {
        series->costs = allocate(length, sizeof *series->costs);
        series->is_present = allocate(length, sizeof *series->is_present);
        series->first = now;
    }
    trend->has_labels |= series->label != NULL;
    series->is_function |= row->is_function;
    series->costs[now] = metric_value(metric, row->costs);
    series->is_present[now] = true;
    series->last = now;
    series->latest = row->profile;
    series->latest_metric = *metric;
    row->profile = NULL;
}

static void add_snapshot(Trend *trend, const char *path, Benchmarks *run, size_t length)
{
    const Profile *whole = run->whole;
    trend->event = trend->event ? trend->event : whole->events.names[0];
    Metric metric;
    if (!events_find_metric(&whole->events, trend->event, &metric))
        events_refuse(&whole->events, trend->event, path);
    if (run->rows.count == 0)
        message("warning: %s holds no cost", path);
    trend->snapshots[trend->snapshot_count++] = (Snapshot){path, whole->revision};
    for (size_t i = 0; i < run->rows.count; i++)
        extend_series(trend, map_at(&run->rows, i), &metric, metric_value(&metric, whole->totals),
                      length);
}

bool trend_read(Trend *trend, char *const *paths, size_t count)
{
    trend->snapshots = allocate(count, sizeof *trend->snapshots);
    trend->series = map_new(sizeof(Name), sizeof(Series));
    Benchmarks runs[2] = {{0}}; // This one and the one before, in turn.
    bool is_read = true;
    for (size_t i = 0; is_read && i < count; i++) {
        Benchmarks *run = &runs[i % 2];
        if (run->whole)
            benchmarks_free(run);
        is_read = benchmarks_read(run, paths + i, 1, GROUP_BY_LABEL, trend->hiding);
        if (!is_read)
            break;
        evidence_check_sequel(i > 0 ? runs[(i - 1) % 2].whole : NULL, run->whole);
        add_snapshot(trend, paths[i], run, count);
    }
    for (size_t i = 0; i < COUNT_OF(runs) && runs[i].whole; i++)
        benchmarks_free(&runs[i]);
    return is_read;
}

void trend_free(Trend *trend)
{
    for (size_t i = 0; i < trend->series.count; i++) {
        const Series *series = trend_series(trend, i);
        free(series->costs);
        free(series->is_present);
        profile_free(series->latest);
    }
    for (size_t i = 0; i < trend->step_count; i++)
        free(trend->steps[i].causes);
    map_clear(&trend->series);
    free(trend->steps);
    free(trend->snapshots);
}

Name trend_caption(const Trend *trend, const Series *series)
{
    if (!series->label)
        return name_of(trend->has_labels ? NO_LABEL : "(total)");
    return series->is_function ? naming_show(series->label) : series->label;
}

Figures trend_overall(const Series *series)
{
    return (Figures){{series->costs[series->first], 1}, {series->costs[series->last], 1}};
}

Span trend_span(const Trend *trend, const Series *series)
{
    enum { LEAST_STEPS = 4 };
    Span span = {UINT64_MAX, 0};
    for (size_t i = 0; i < trend->snapshot_count; i++) {
        if (series->is_present[i])
            span = (Span){smaller(span.low, series->costs[i]), larger(span.high, series->costs[i])};
    }
    Percent share = smaller(LEAST_STEPS * trend->threshold, 100 * PERCENT_UNIT);
    uint64_t least = (uint64_t)((long double)span.low * share / (100 * PERCENT_UNIT));
    span.high = larger(span.high, saturating_add(span.low, larger(least, 1)));
    return span;
}
