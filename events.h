// SPDX-License-Identifier: GPL-2.0-or-later
// Event types, sets of them, and arithmetic on costs.
//
// A cost is an array with one ULong for each enabled event. The static events, whose count is
// known for each instruction at translation time, come first, and Ir is always at index 0.
// An EventSet describes a shorter array, which holds only the events that one place can cause.
#ifndef ARCGRIND_EVENTS_H
#define ARCGRIND_EVENTS_H

#include "global.h"

// Options switch events on in groups.
enum {
    GROUP_INSTRUCTIONS = 1,
    GROUP_CACHES = 2,
    GROUP_WRITE_BACKS = 4,
    GROUP_BRANCHES = 8,
    GROUP_LINE_USE = 16,
    GROUP_BUS = 32,
    GROUP_SYSCALLS = 64,
    GROUP_SYSCALL_CPU = 128,
    GROUP_ALLOCATIONS = 256,
    GROUP_PEAK = 512
};

// Every event, in the order of the output's columns: its constant, its name, its group and whether
// it is static. All sizes follow from this table.
#define EVENT_TABLE(ENTRY, argument)                                                               \
    ENTRY(EV_IR, "Ir", GROUP_INSTRUCTIONS, True, argument)                                         \
    ENTRY(EV_DR, "Dr", GROUP_CACHES, True, argument)                                               \
    ENTRY(EV_DW, "Dw", GROUP_CACHES, True, argument)                                               \
    ENTRY(EV_I1MR, "I1mr", GROUP_CACHES, False, argument)                                          \
    ENTRY(EV_D1MR, "D1mr", GROUP_CACHES, False, argument)                                          \
    ENTRY(EV_D1MW, "D1mw", GROUP_CACHES, False, argument)                                          \
    ENTRY(EV_ILMR, "ILmr", GROUP_CACHES, False, argument)                                          \
    ENTRY(EV_DLMR, "DLmr", GROUP_CACHES, False, argument)                                          \
    ENTRY(EV_DLMW, "DLmw", GROUP_CACHES, False, argument)                                          \
    ENTRY(EV_ILDMR, "ILdmr", GROUP_WRITE_BACKS, False, argument)                                   \
    ENTRY(EV_DLDMR, "DLdmr", GROUP_WRITE_BACKS, False, argument)                                   \
    ENTRY(EV_DLDMW, "DLdmw", GROUP_WRITE_BACKS, False, argument)                                   \
    ENTRY(EV_BC, "Bc", GROUP_BRANCHES, True, argument)                                             \
    ENTRY(EV_BCM, "Bcm", GROUP_BRANCHES, False, argument)                                          \
    ENTRY(EV_BI, "Bi", GROUP_BRANCHES, True, argument)                                             \
    ENTRY(EV_BIM, "Bim", GROUP_BRANCHES, False, argument)                                          \
    ENTRY(EV_ACCOST1, "AcCost1", GROUP_LINE_USE, False, argument)                                  \
    ENTRY(EV_SPLOSS1, "SpLoss1", GROUP_LINE_USE, False, argument)                                  \
    ENTRY(EV_ACCOST2, "AcCost2", GROUP_LINE_USE, False, argument)                                  \
    ENTRY(EV_SPLOSS2, "SpLoss2", GROUP_LINE_USE, False, argument)                                  \
    ENTRY(EV_GE, "Ge", GROUP_BUS, True, argument)                                                  \
    ENTRY(EV_SYSCOUNT, "sysCount", GROUP_SYSCALLS, False, argument)                                \
    ENTRY(EV_SYSTIME, "sysTime", GROUP_SYSCALLS, False, argument)                                  \
    ENTRY(EV_SYSCPUTIME, "sysCpuTime", GROUP_SYSCALL_CPU, False, argument)                         \
    ENTRY(EV_ALLOCS, "Allocs", GROUP_ALLOCATIONS, False, argument)                                 \
    ENTRY(EV_ALLOCBYTES, "AllocBytes", GROUP_ALLOCATIONS, False, argument)                         \
    ENTRY(EV_PEAKBYTES, "PeakBytes", GROUP_PEAK, False, argument)

// NOLINTBEGIN(bugprone-macro-parentheses): each expands to one term of a list or a sum.
#define EVENT_CONSTANT(constant, name, group, is_static, unused) constant,
#define EVENT_COUNT(constant, name, group, is_static, groups) +(((group) & (groups)) != 0)
#define STATIC_EVENT_COUNT(constant, name, group, is_static, groups)                               \
    +((is_static) && ((group) & (groups)) != 0)
// NOLINTEND(bugprone-macro-parentheses)
#define EVENTS_IN(groups) (0 EVENT_TABLE(EVENT_COUNT, groups))
#define STATIC_EVENTS_IN(groups) (0 EVENT_TABLE(STATIC_EVENT_COUNT, groups))

typedef enum { EVENT_TABLE(EVENT_CONSTANT, ) MAX_EVENTS } Event;

enum {
    IR_INDEX = 0,
    MAX_STATIC_EVENTS = STATIC_EVENTS_IN(~0),
    MAX_SET_EVENTS = MAX_EVENTS,
    COLUMN_TEXT_SIZE = 21, // a space and 20 digits
    // Holds every column of a cost, or every event's name, and a terminator.
    COST_TEXT_SIZE = MAX_EVENTS * COLUMN_TEXT_SIZE + 1
};

typedef struct {
    UInt groups; // that are on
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

_Static_assert(MAX_EVENTS <= 256, "a set holds an event's index in one byte");
_Static_assert((Int)EV_IR == IR_INDEX, "Ir is the first static event");

// Switches on Ir and these groups. It must precede the first set and the first cost.
void events_select(UInt groups);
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
