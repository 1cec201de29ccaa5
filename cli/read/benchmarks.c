// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/benchmarks.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "select/visible.h"
#include "read/reader.h"

#include <stdlib.h>

typedef struct {
    Name label;
    uint64_t count;
} CallCount;

typedef struct {
    Map *rows;
    Grouping grouping;
    Hiding *hiding;
    Map call_counts;
} Sorter;

static BenchmarkKey key_of(Sorter *sorter, const Part *part)
{
    BenchmarkKey key = {.padding = 0};
    key.label = part->label;
    if (part->label && sorter->grouping == GROUP_BY_CALL) {
        CallCount *calls = map_get(&sorter->call_counts, &part->label);
        key.call = part->label_calls == 1 ? ++calls->count : REMAINING_CALLS;
    }
    return key;
}

static void add_functions(Benchmark *row, const Profile *part, Hiding *hiding)
{
    if (!row->profile) {
        row->profile = profile_new(NO_POSITIONS);
        row->profile->path_without_stacks = part->first_path;
        profile_set_events(row->profile, part->events.names, part->events.count);
    }
    Profile *visible = hiding->patterns.count > 0 ? visible_copy(part, hiding) : NULL;
    profile_add_call_graph(row->profile, visible ? visible : part);
    if (visible)
        profile_free(visible);
}

static void sort_part(const Part *part, Profile *profile, void *data)
{
    Sorter *sorter = data;
    if (part->label || !profile_is_empty(profile)) {
        BenchmarkKey key = key_of(sorter, part);
        Benchmark *row = map_get(sorter->rows, &key);
        if (!row->costs)
            row->costs = allocate(profile->events.count, sizeof *row->costs);
        row->is_function |= part->is_label_a_function;
        row->calls = saturating_add(row->calls, part->label_calls);
        row->other_threads = saturating_add(row->other_threads, part->facts.other_threads);
        row->excluded = saturating_add(row->excluded, part->facts.excluded);
        row->was_skipped |= part->facts.skipped != NULL;
        costs_add(row->costs, profile->totals, profile->events.count);
        if (sorter->hiding)
            add_functions(row, profile, sorter->hiding);
    }
    profile_clear(profile);
}

bool benchmarks_read(Benchmarks *benchmarks, char *const *paths, size_t count, Grouping grouping,
                     Hiding *hiding)
{
    Profile *whole = profile_new(hiding ? visible_needs(hiding) : NO_POSITIONS);
    whole->keeps_each_peak = grouping == GROUP_BY_CALL;
    *benchmarks = (Benchmarks){whole, map_new(sizeof(BenchmarkKey), sizeof(Benchmark))};
    Sorter sorter = {&benchmarks->rows, grouping, hiding, map_new(sizeof(Name), sizeof(CallCount))};
    bool is_read = reader_add_files(whole, paths, count, &(PartListener){sort_part, &sorter});
    map_clear(&sorter.call_counts);
    for (size_t i = 0; i < benchmarks->rows.count; i++)
        costs_add(whole->totals, benchmarks_at(benchmarks, i)->costs, whole->events.count);
    return is_read;
}

void benchmarks_free(Benchmarks *benchmarks)
{
    for (size_t i = 0; i < benchmarks->rows.count; i++) {
        const Benchmark *row = benchmarks_at(benchmarks, i);
        free(row->costs);
        if (row->profile)
            profile_free(row->profile);
    }
    map_clear(&benchmarks->rows);
    profile_free(benchmarks->whole);
}

bool benchmarks_have_label(const Benchmarks *benchmarks)
{
    size_t count = benchmarks->rows.count;
    return count > 1 || (count == 1 && benchmarks_at(benchmarks, 0)->key.label);
}

Name benchmark_name_with(const Benchmark *benchmark, Name label)
{
    uint64_t call = benchmark->key.call;
    if (call == 0)
        return label ? label : name_of(NO_LABEL);
    char *text =
        string_format("%s #%s", label, call == REMAINING_CALLS ? "rest" : number_plain(call).text);
    Name name = name_of(text);
    free(text);
    return name;
}
