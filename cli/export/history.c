// SPDX-License-Identifier: GPL-2.0-or-later
#include "export/history.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "text/json.h"

#include <stdlib.h>

typedef struct {
    Name name;
    uint64_t values[]; // For each metric.
} Series;

History history_new(const Metrics *metrics)
{
    return (History){metrics,
                     map_new(sizeof(Name), sizeof(Series) + metrics->count * sizeof(uint64_t))};
}

void history_add(History *history, Name name, const uint64_t *costs)
{
    Series *series = map_get(&history->series, &name);
    for (size_t i = 0; i < history->metrics->count; i++)
        series->values[i] =
            saturating_add(series->values[i], metric_value(&history->metrics->items[i], costs));
}

// A name has one value there. The first event keeps the plain name, so that adding another does not
// end its series.
static void write_for_github(Json *json, const Series *series, const Metrics *metrics)
{
    for (size_t i = 0; i < metrics->count; i++) {
        Name event = metrics->items[i].name;
        char *qualified = string_format("%s (%s)", series->name, event);
        json_open(json, NULL, '{');
        json_string(json, "name", i == 0 ? series->name : qualified);
        json_string(json, "unit", event);
        json_count(json, "value", series->values[i]);
        json_close(json, '}');
        free(qualified);
    }
}

static void write_measures(Json *json, const char *key, const Series *series,
                           const Metrics *metrics)
{
    json_open(json, key, '{');
    for (size_t i = 0; i < metrics->count; i++) {
        json_open(json, metrics->items[i].name, '{');
        json_count(json, "value", series->values[i]);
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void write_for_bencher(Json *json, const Series *series, const Metrics *metrics)
{
    json_open(json, series->name, '[');
    json_open(json, NULL, '{');
    write_measures(json, "measures", series, metrics);
    json_close(json, '}');
    json_close(json, ']');
}

void history_print(History *history, HistoryFormat format)
{
    Json json = {.out = stdout};
    json_open(&json, NULL, format == HISTORY_GITHUB ? '[' : '{');
    for (size_t i = 0; i < history->series.count; i++) {
        const Series *series = map_at(&history->series, i);
        if (format == HISTORY_GITHUB)
            write_for_github(&json, series, history->metrics);
        else if (format == HISTORY_BENCHER)
            write_for_bencher(&json, series, history->metrics);
        else
            write_measures(&json, series->name, series, history->metrics);
    }
    json_close(&json, format == HISTORY_GITHUB ? ']' : '}');
    map_clear(&history->series);
}
