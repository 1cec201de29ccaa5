// SPDX-License-Identifier: GPL-2.0-or-later
#include "events.h"

static const struct {
    const HChar *name;
    Bool is_static;
} types[MAX_EVENTS] = {
    [EV_IR] = {"Ir", True},
    [EV_DR] = {"Dr", True},
    [EV_DW] = {"Dw", True},
    [EV_I1MR] = {"I1mr", False},
    [EV_D1MR] = {"D1mr", False},
    [EV_D1MW] = {"D1mw", False},
    [EV_ILMR] = {"ILmr", False},
    [EV_DLMR] = {"DLmr", False},
    [EV_DLMW] = {"DLmw", False},
    [EV_ILDMR] = {"ILdmr", False},
    [EV_DLDMR] = {"DLdmr", False},
    [EV_DLDMW] = {"DLdmw", False},
    [EV_BC] = {"Bc", True},
    [EV_BCM] = {"Bcm", False},
    [EV_BI] = {"Bi", True},
    [EV_BIM] = {"Bim", False},
    [EV_ACCOST1] = {"AcCost1", False},
    [EV_SPLOSS1] = {"SpLoss1", False},
    [EV_ACCOST2] = {"AcCost2", False},
    [EV_SPLOSS2] = {"SpLoss2", False},
    [EV_GE] = {"Ge", True},
    [EV_SYSCOUNT] = {"sysCount", False},
    [EV_SYSTIME] = {"sysTime", False},
    [EV_SYSCPUTIME] = {"sysCpuTime", False},
};

EventLayout events;

static void number_events(Bool is_static)
{
    for (Event event = 0; event < MAX_EVENTS; event++)
        if (events_enabled(event) && types[event].is_static == is_static)
            events.index[event] = (Int)events.count++;
}

void events_reset(void)
{
    for (Event event = 0; event < MAX_EVENTS; event++)
        events.index[event] = -1;
    events_enable(EV_IR);
}

void events_enable(Event event)
{
    events.index[event] = 0;
    events.count = 0;
    number_events(True);
    events.static_count = events.count;
    number_events(False);

    UInt column = 0;
    for (Event shown = 0; shown < MAX_EVENTS; shown++)
        if (events_enabled(shown))
            events.columns[column++] = events.index[shown];
}

Bool events_find(const HChar *name, Event *event)
{
    for (*event = 0; *event < MAX_EVENTS; ++*event)
        if (events_enabled(*event) && VG_(strcmp)(name, types[*event].name) == 0)
            return True;
    return False;
}

static void append_member(EventSet *set, UChar index, UChar dependents)
{
    tl_assert(set->size < MAX_SET_EVENTS);
    set->index[set->size] = index;
    set->dependents[set->size++] = dependents;
}

void event_set_add(EventSet *set, Event event)
{
    event_set_add_group(set, &event, 1);
}

void event_set_add_group(EventSet *set, const Event *group, UInt size)
{
    UInt remaining = 0;
    for (UInt i = 0; i < size; i++)
        remaining += events_enabled(group[i]);
    for (UInt i = 0; i < size; i++)
        if (events_enabled(group[i]))
            append_member(set, events.index[group[i]], --remaining);
}

void event_set_add_set(EventSet *set, const EventSet *subset)
{
    for (UInt i = 0; i < subset->size; i++)
        append_member(set, subset->index[i], subset->dependents[i]);
}

void cost_clear(ULong *cost)
{
    for (UInt i = 0; i < events.count; i++)
        cost[i] = 0;
}

void cost_copy(ULong *cost, const ULong *from)
{
    for (UInt i = 0; i < events.count; i++)
        cost[i] = from[i];
}

Bool cost_is_zero(const ULong *cost)
{
    for (UInt i = 0; i < events.count; i++)
        if (cost[i])
            return False;
    return True;
}

void cost_add(ULong *cost, const ULong *more)
{
    for (UInt i = 0; i < events.count; i++)
        cost[i] += more[i];
}

void cost_add_elapsed(ULong *cost, const ULong *now, const ULong *then)
{
    for (UInt i = 0; i < events.count; i++)
        cost[i] += now[i] - then[i];
}

void cost_add_set(ULong *cost, const EventSet *set, const ULong *values)
{
    for (UInt i = 0; i < set->size; i++) {
        if (values[i])
            cost[set->index[i]] += values[i];
        else
            i += set->dependents[i];
    }
}

// The core's printf would take most of the time of a large dump.
UInt format_decimal(HChar *text, ULong value)
{
    UInt length = 1;
    for (ULong rest = value; rest >= 10; rest /= 10)
        length++;
    for (UInt i = length; i > 0; value /= 10)
        text[--i] = (HChar)('0' + value % 10);
    return length;
}

UInt cost_format(HChar *text, const ULong *cost)
{
    UInt shown = events.count;
    while (shown > 1 && cost[events.columns[shown - 1]] == 0)
        shown--;

    UInt length = 0;
    for (UInt column = 0; column < shown; column++) {
        text[length++] = ' ';
        length += format_decimal(text + length, cost[events.columns[column]]);
    }
    text[length] = '\0';
    return length;
}

UInt events_format_names(HChar *text)
{
    UInt length = 0;
    for (Event event = 0; event < MAX_EVENTS; event++)
        if (events_enabled(event))
            length += VG_(sprintf)(text + length, " %s", types[event].name);
    return length;
}
