// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/counters.h"

#include "costs.h"

enum { FIRST_CAPACITY = 4, FIRST_FREE_SLOT = FUNCTION_SLOT + 1 };

static CostPool pool;
static UInt record_slots;
static RecordListener *record_listener;

void counters_keep_records(UInt slots_per_record, RecordListener *listener)
{
    record_slots = slots_per_record;
    record_listener = listener;
}

UInt counters_slots_per_record(void)
{
    return record_slots;
}

void counters_recall(Function *only)
{
    if (record_listener)
        record_listener(only);
}

static Counter *allocate_slots(const Function *function)
{
    Counter *slots = (Counter *)costs_allocate(&pool, function->capacity);
    slots[FUNCTION_SLOT].function = function;
    return slots;
}

UInt counters_reserve(Function *function, UInt count)
{
    UInt first = MAX(function->slots, FIRST_FREE_SLOT), old_capacity = function->capacity;
    function->slots = first + count;
    if (function->slots <= old_capacity)
        return first;

    counters_recall(function);
    function->capacity = MAX(old_capacity, FIRST_CAPACITY);
    while (function->capacity < function->slots)
        function->capacity *= 2;
    for (ListLink *link = function->counters; link; link = link->next) {
        CounterArray *array = LIST_MEMBER(CounterArray, in_function, link);
        Counter *old = array->slots;
        array->slots = VG_(memcpy)(allocate_slots(function), old, first * sizeof *old);
        costs_recycle(&pool, &old->count, old_capacity);
    }
    return first;
}

void counters_init(CounterArray *array, Function *function)
{
    counters_reserve(function, 0);
    *array = (CounterArray){.slots = allocate_slots(function)};
    list_join(&function->counters, &array->in_function);
}

void counters_clear(CounterArray *array)
{
    UInt slots = array->slots[FUNCTION_SLOT].function->slots;
    VG_(memset)(array->slots + FIRST_FREE_SLOT, 0, (slots - FIRST_FREE_SLOT) * sizeof(Counter));
}
