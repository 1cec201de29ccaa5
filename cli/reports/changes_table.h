// SPDX-License-Identifier: GPL-2.0-or-later
// The pieces that every comparison prints: its heading, the functions that changed, and verdicts.
// Text and Markdown differ by the screen.
#ifndef ARCGRIND_REPORTS_CHANGES_TABLE_H
#define ARCGRIND_REPORTS_CHANGES_TABLE_H

#include "gate/changes.h"
#include "text/json.h"
#include "text/screen.h"

void changes_print_heading(const Profile *old, const Profile *new, const Limits *limits,
                           const Screen *screen);

// The listed event that follows `last` beside the leading one, or NULL. Start with NULL.
const GatedEvent *changes_next_event(const Limits *limits, const GatedEvent *leading,
                                     const GatedEvent *last);

// The columns after the old and the new cost: two cells for each event, and one for the calls.
// Those show how many there were, and both numbers if they differ.
void changes_add_headings(List *cells, const Limits *limits, const GatedEvent *leading);
void changes_add_cells(List *cells, Figures figures, bool is_in_old, bool is_in_new);
void changes_add_calls(List *cells, Calls old, Calls new);

void changes_print_table(const Changes *changes, const Screen *screen);

// Starts a line with PASS or FAIL, and the name, which is NULL for the total.
void changes_print_outcome(bool has_failed, Name name, const Screen *screen);

// Continues it with the event.
void changes_print_event(const GatedEvent *event, const Screen *screen);

// A whole such line.
void changes_print_verdict(const Verdict *verdict, Name name, const Limits *limits,
                           bool is_per_call, const Screen *screen);

// The events that JSON has, for the cost arrays of each side.
typedef struct {
    Metrics old, new;
} Columns;

// Opens the object, and writes "events" and "totals".
Columns changes_begin_json(Json *json, const Profile *old, const Profile *new,
                           const Limits *limits);
void changes_end_json(Json *json, Columns *columns);

// The member "functions". `changes` may be NULL, for none.
void changes_write_functions(Json *json, const Changes *changes, const Columns *columns);

// An element of "gates", whose member `key` has the name.
void changes_write_verdict(Json *json, const Verdict *verdict, const char *key, Name name,
                           bool is_per_call);

#endif
