// SPDX-License-Identifier: GPL-2.0-or-later
// Writes JSON, and takes care of the commas. Each item of an array near the top
// gets a line of its own, for the sake of grep and diff. A key is NULL within an array.
#ifndef ARCGRIND_TEXT_JSON_H
#define ARCGRIND_TEXT_JSON_H

#include "model/graph.h"

#include <stdio.h>

typedef struct {
    FILE *out;
    unsigned depth;
    bool needs_comma;
} Json;

void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

// A NULL text is written as null.
void json_string(Json *json, const char *key, const char *text);
void json_count(Json *json, const char *key, uint64_t count);
void json_bool(Json *json, const char *key, bool value);

// A value that is JSON already, such as true or 1.5.
void json_literal(Json *json, const char *key, const char *literal);

// The members "name", "file" and "object".
void json_symbol(Json *json, const Symbol *symbol);

// The recorded events that `events` shares with `others`, then the chosen ones that are derived.
// They apply to the cost arrays of `own`, which is one of the two. Free `items`.
Metrics json_columns(const Events *events, const Events *others, const Events *own,
                     const Metrics *chosen);

void json_event_names(Json *json, const Metrics *columns);

// An object {EVENT: N}.
void json_costs(Json *json, const char *key, const Metrics *columns, const uint64_t *costs);

// The member "calls_estimated" if that is true, and otherwise nothing.
void json_mark_estimate(Json *json, bool is_estimate);

// The member "calls", and its mark.
void json_calls(Json *json, Calls calls);

// The same, and the members "self" and "inclusive".
void json_function_costs(Json *json, const Function *function, const Metrics *columns);

#endif
