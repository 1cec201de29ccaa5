// SPDX-License-Identifier: GPL-2.0-or-later
#include "text/json.h"

#include "base/escape.h"
#include "base/memory.h"
#include "names/naming.h"

#include <inttypes.h>

static void begin_value(Json *json, const char *key, bool starts_line)
{
    if (json->needs_comma)
        fputc(',', json->out);
    if (starts_line)
        fprintf(json->out, "\n%*s", (int)json->depth, "");
    else if (json->needs_comma)
        fputc(' ', json->out);
    if (key) {
        escape_json(json->out, key);
        fputs(": ", json->out);
    }
    json->needs_comma = true;
}

void json_open(Json *json, const char *key, char bracket)
{
    begin_value(json, key, json->depth == 1 || (json->depth == 2 && !key));
    fputc(bracket, json->out);
    json->depth++;
    json->needs_comma = false;
}

void json_close(Json *json, char bracket)
{
    json->needs_comma = true;
    fprintf(json->out, --json->depth == 0 ? "\n%c\n" : "%c", bracket);
}

void json_literal(Json *json, const char *key, const char *literal)
{
    begin_value(json, key, json->depth == 1);
    fputs(literal, json->out);
}

void json_string(Json *json, const char *key, const char *text)
{
    json_literal(json, key, text ? "" : "null");
    if (text)
        escape_json(json->out, text);
}

void json_count(Json *json, const char *key, uint64_t count)
{
    json_literal(json, key, "");
    fprintf(json->out, "%" PRIu64, count);
}

void json_bool(Json *json, const char *key, bool value)
{
    json_literal(json, key, value ? "true" : "false");
}

void json_symbol(Json *json, const Symbol *symbol)
{
    json_string(json, "name", naming_show(symbol->name));
    json_string(json, "file", symbol->file);
    json_string(json, "object", symbol->object);
}

Metrics json_columns(const Events *events, const Events *others, const Events *own,
                     const Metrics *chosen)
{
    Metrics columns = {allocate(events->count + chosen->count, sizeof(Metric)), 0};
    for (size_t i = 0; i < events->count; i++) {
        if (events_index(others, events->names[i]) >= 0)
            columns.items[columns.count++] = events_choose(own, events->names[i]);
    }
    for (size_t i = 0; i < chosen->count; i++) {
        size_t same = 0;
        while (same < columns.count && columns.items[same].name != chosen->items[i].name)
            same++;
        if (same == columns.count)
            columns.items[columns.count++] = events_choose(own, chosen->items[i].name);
    }
    return columns;
}

void json_event_names(Json *json, const Metrics *columns)
{
    json_open(json, "events", '[');
    for (size_t i = 0; i < columns->count; i++)
        json_string(json, NULL, columns->items[i].name);
    json_close(json, ']');
}

void json_costs(Json *json, const char *key, const Metrics *columns, const uint64_t *costs)
{
    json_open(json, key, '{');
    for (size_t i = 0; i < columns->count; i++)
        json_count(json, columns->items[i].name, metric_value(&columns->items[i], costs));
    json_close(json, '}');
}

void json_mark_estimate(Json *json, bool is_estimate)
{
    if (is_estimate)
        json_literal(json, "calls_estimated", "true");
}

void json_calls(Json *json, Calls calls)
{
    json_count(json, "calls", calls.count);
    json_mark_estimate(json, calls.is_estimate);
}

void json_function_costs(Json *json, const Function *function, const Metrics *columns)
{
    json_calls(json, function->calls);
    json_costs(json, "self", columns, function->self);
    json_costs(json, "inclusive", columns, function->inclusive);
}
