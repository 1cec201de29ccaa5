// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/data_listing.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "names/spelling.h"

#include <stdlib.h>

// Lines move and types change between two builds, so rows are paired ever more loosely.
typedef enum { BY_LINE, BY_TYPE, BY_NAME, LIKENESSES } Likeness;

// The unpaired entries that are alike, each of which leads to the next.
typedef struct {
    DataRow key;
    size_t first; // Plus one.
} Candidates;

static DataRow key_of(const DataRow *row, Likeness likeness)
{
    return (DataRow){.kind = row->kind,
                     .name = spelling_across_builds(row->name),
                     .file = row->file ? name_of(path_tail(row->file, 1)) : NULL,
                     .type = likeness <= BY_TYPE ? row->type : NULL,
                     .line = likeness <= BY_LINE ? row->line : 0};
}

// `places` has the entry of each row, plus one.
static void pair_rows(DataListing *listing, const Map *rows, size_t *places, Likeness likeness)
{
    Map alike = map_new(sizeof(DataRow), sizeof(Candidates));
    size_t *next = allocate(listing->count, sizeof *next);
    for (size_t i = listing->count; i-- > 0;) {
        DataRow key = key_of(&listing->entries[i].row, likeness);
        if (!listing->entries[i].is_paired) {
            Candidates *candidates = map_get(&alike, &key);
            next[i] = candidates->first;
            candidates->first = i + 1;
        }
    }
    for (size_t i = 0; i < rows->count; i++) {
        DataRow key = key_of(map_at(rows, i), likeness);
        Candidates *candidates = map_find(&alike, &key);
        if (!places[i] && candidates && candidates->first) {
            places[i] = candidates->first;
            listing->entries[places[i] - 1].is_paired = true;
            candidates->first = next[places[i] - 1];
        }
    }
    free(next);
    map_clear(&alike);
}

static size_t *place_rows(DataListing *listing, const Map *rows)
{
    size_t *places = allocate(rows->count, sizeof *places);
    for (Likeness likeness = 0; listing->count > 0 && likeness < LIKENESSES; likeness++)
        pair_rows(listing, rows, places, likeness);
    listing->entries =
        reallocate(listing->entries, listing->count + rows->count + 1, sizeof(DataEntry));
    Map items = map_new(sizeof(DataItem){0}.key, sizeof(DataItem));
    for (size_t i = 0; i < rows->count; i++) {
        if (places[i])
            continue;
        listing->entries[listing->count] =
            (DataEntry){.row = *(DataRow *)map_at(rows, i), .fields = items, .functions = items};
        places[i] = ++listing->count;
    }
    return places;
}

static DataItem *field_for(DataEntry *entry, const DataField *field, size_t run)
{
    DataItem wanted = {
        .key = {.offset = field->name ? 0 : field->place.offset, .symbol.name = field->name}};
    DataItem *item = map_get(&entry->fields, &wanted.key);
    if (!item->is_in_new) {
        item->offset = field->place.offset;
        item->size = field->size;
        item->is_in_new = run == DATA_NEW;
    }
    return item;
}

static DataItem *function_for(DataEntry *entry, const Symbol *function)
{
    Name unknown = name_of(UNKNOWN_NAME);
    DataItem wanted = {
        .key.symbol = {function->name, name_of(path_tail(function->file, 1)), unknown}};
    return map_get(&entry->functions, &wanted.key);
}

static void add_cost(DataSums *sums, const DataCost *cost, size_t run, size_t event_count)
{
    if (!sums->cost[run])
        sums->cost[run] = allocate(event_count, sizeof(uint64_t));
    costs_add(sums->cost[run], cost->cost, event_count);
    if (run == DATA_NEW) {
        sums->loaded = saturating_add(sums->loaded, cost->loaded);
        sums->unused = saturating_add(sums->unused, cost->unused);
    }
}

void data_listing_add(DataListing *listing, const Profile *profile, size_t run,
                      const bool *is_wanted)
{
    const DataSet *data = &profile->data;
    size_t *places = place_rows(listing, &data->rows);
    for (size_t i = 0; i < data->fields.count; i++) {
        const DataField *field = map_at(&data->fields, i);
        field_for(&listing->entries[places[field->place.row] - 1], field, run);
    }
    for (size_t i = 0; i < data->costs.count; i++) {
        const DataCost *cost = map_at(&data->costs, i);
        if (is_wanted && !is_wanted[cost->key.function])
            continue;
        DataEntry *entry = &listing->entries[places[cost->key.place.row] - 1];
        const DataField *field = map_find(&data->fields, &cost->key.place);
        DataSums *all[] = {
            &listing->totals, &entry->sums,
            &field_for(entry, field ? field : &(DataField){.place = cost->key.place}, run)->sums,
            &function_for(entry, map_at(&data->functions, cost->key.function))->sums};
        for (size_t j = 0; j < COUNT_OF(all); j++)
            add_cost(all[j], cost, run, profile->events.count);
    }
    free(places);
}

uint64_t data_sums_value(const DataSums *sums, size_t run, const Metric *metric)
{
    return sums->cost[run] ? metric_value(metric, sums->cost[run]) : 0;
}

static void free_sums(DataSums *sums)
{
    free(sums->cost[DATA_NEW]);
    free(sums->cost[DATA_BASE]);
}

static void free_items(Map *items)
{
    for (size_t i = 0; i < items->count; i++)
        free_sums(&((DataItem *)map_at(items, i))->sums);
    map_clear(items);
}

void data_listing_free(DataListing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free_sums(&listing->entries[i].sums);
        free_items(&listing->entries[i].fields);
        free_items(&listing->entries[i].functions);
    }
    free_sums(&listing->totals);
    free(listing->entries);
}
