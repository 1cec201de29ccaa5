// SPDX-License-Identifier: GPL-2.0-or-later
// The arrays that generated code counts in. All the arrays of one function have the same slots,
// which its blocks reserve as they are translated.
#ifndef ARCGRIND_MODEL_COUNTERS_H
#define ARCGRIND_MODEL_COUNTERS_H

#include "tool/base/list.h"
#include "tool/symbols/functions.h"

typedef union {
    ULong count;
    const Function *function; // in FUNCTION_SLOT
    struct Arc *arc;          // the last one taken from a block
    struct Jump *jump;        // that counts one target of a computed jump
    ULong *dynamic_counts;    // allocated at a block's first dynamic event
} Counter;

enum { FUNCTION_SLOT = 0 };

typedef struct {
    Counter *slots; // moves when the function gains slots
    ListLink in_function;
} CounterArray;

// The array must stay where it is.
void counters_init(CounterArray *array, Function *function);
void counters_clear(CounterArray *array);
// Adds slots to every array of the function, and returns the first.
UInt counters_reserve(Function *function, UInt count);

// Copies keep a record of each call site in the counters, and hand in what those have counted only
// when they are asked. The listener does that and empties the records: those that lie in the arrays
// of one function or lead there, or all if that is NULL. This must come before the first block.
typedef void RecordListener(Function *only);
void counters_keep_records(UInt slots_per_record, RecordListener *listener);
UInt counters_slots_per_record(void);
// Must come before any count, or any arc, is read or cleared.
void counters_recall(Function *only);

#endif
