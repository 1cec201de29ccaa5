// SPDX-License-Identifier: GPL-2.0-or-later
// Event types, sets of them, and arithmetic on costs.
//
// A cost is an array with one ULong for each enabled event. The static events, whose count is
// known for each instruction at translation time, come first, and Ir is always at index 0.
// An EventSet describes a shorter array, which holds only the events that one place can cause.
#ifndef ARCGRIND_EVENTS_H
#define ARCGRIND_EVENTS_H

#include "global.h"

// In the order of the output's columns.
typedef enum {
    EV_IR,
    EV_DR,
    EV_DW,
    EV_I1MR,
    EV_D1MR,
    EV_D1MW,
    EV_ILMR,
    EV_DLMR,
    EV_DLMW,
    EV_ILDMR,
    EV_DLDMR,
    EV_DLDMW,
    EV_BC,
    EV_BCM,
    EV_BI,
    EV_BIM,
    EV_ACCOST1,
    EV_SPLOSS1,
    EV_ACCOST2,
    EV_SPLOSS2,
    EV_GE,
    EV_SYSCOUNT,
    EV_SYSTIME,
    EV_SYSCPUTIME,
    MAX_EVENTS
} Event;

enum {
    IR_INDEX = 0,
    MAX_STATIC_EVENTS = 6,
    MAX_SET_EVENTS = 12,
    // Holds every column of a cost, or every event's name, and a terminator.
    COST_TEXT_SIZE = MAX_EVENTS * 21 + 1
};

typedef struct {
    UInt count, static_count;
    Int index[MAX_EVENTS];    // of each Event in a cost, or -1 if it is off
    UInt columns[MAX_EVENTS]; // the index that each output column shows
} EventLayout;

extern EventLayout events;

typedef struct {
    UInt size;
    UChar index[MAX_SET_EVENTS];      // in a cost
    UChar dependents[MAX_SET_EVENTS]; // how many of the next members are zero if this one is
} EventSet;

// Back to Ir alone. Every events_enable() must precede the first set and the first cost.
void events_reset(void);
void events_enable(Event event);
Bool events_find(const HChar *name, Event *event);

static inline Bool events_enabled(Event event)
{
    return events.index[event] >= 0;
}

// A set starts zeroed. In a group, each event implies the one before it, as an LL miss implies
// an L1 miss. Events that are off are left out.
void event_set_add(EventSet *set, Event event);
void event_set_add_group(EventSet *set, const Event *group, UInt size);
void event_set_add_set(EventSet *set, const EventSet *subset);

void cost_clear(ULong *cost);
void cost_copy(ULong *cost, const ULong *from);
Bool cost_is_zero(const ULong *cost);
void cost_add(ULong *cost, const ULong *more);
void cost_add_elapsed(ULong *cost, const ULong *now, const ULong *then);
void cost_add_set(ULong *cost, const EventSet *set, const ULong *values);

// These put a space before each column, terminate the text and return its length.
// Trailing zeros are dropped, except in the first column.
UInt cost_format(HChar *text, const ULong *cost);
UInt events_format_names(HChar *text);

// Writes up to 20 digits with no terminator, and returns how many.
UInt format_decimal(HChar *text, ULong value);

#endif
