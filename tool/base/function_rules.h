// SPDX-License-Identifier: GPL-2.0-or-later
// The options that name functions or objects by a pattern, and what they add up to for one
// function. Of two rules that set the same number, the later one wins.
#ifndef ARCGRIND_BASE_FUNCTION_RULES_H
#define ARCGRIND_BASE_FUNCTION_RULES_H

#include "tool/base/allocators.h"
#include "tool/base/names.h"
#include "tool/base/sync_functions.h"

// What happens at the outermost call of a function.
enum {
    ON_CALL_DUMP = 1,
    ON_CALL_ZERO = 2,
    ON_RETURN_DUMP = 4,
    ON_CALL_TOGGLE = 8,
    ON_CALL_COLLECT = 16,
    ON_CALL_BENCH = 32,
    ON_CALL_EXCLUDE = 64,
    // See harness.h.
    ON_CALL_AWAIT_TIMER = 128,
    ON_CALL_PAUSE = 256,
    ON_RETURN_RESUME = 512,
    ON_CALL_SKIP = 1024,
    ANY_EXCLUSION =
        ON_CALL_EXCLUDE | ON_CALL_AWAIT_TIMER | ON_CALL_PAUSE | ON_RETURN_RESUME | ON_CALL_SKIP
};

typedef struct {
    UInt triggers;
    Bool is_skipped;
    UInt callers, recursion_levels;
    const Allocator *allocator; // if it is one, and an option needs to know
    const SyncFunction *sync;   // with --timeline, if it is one
} FunctionOptions;

typedef enum { SET_TRIGGER, SKIP_FUNCTION, SKIP_OBJECT, SET_CALLERS, SET_RECURSION } RuleKind;

typedef struct {
    RuleKind kind;
    UInt value; // the trigger, or the number of callers or levels
    const HChar *pattern;
    const HChar *argument; // the whole option
    Bool has_matched, has_matched_inlined;
} FunctionRule;

void function_rules_add(FunctionRule rule);
// What holds for a function that no rule names.
void function_rules_set_defaults(FunctionOptions settings);
FunctionOptions function_rules_defaults(void);

// Applies the rules that match the object or any of the names, which are an array of Name *.
void function_rules_apply(FunctionOptions *settings, const XArray *names, const Name *object);
// Of an inlined function, only the levels of recursion can be set.
void function_rules_apply_inlined(FunctionOptions *settings, const Name *name);

UInt function_rules_count(void);
const FunctionRule *function_rules_at(UInt index);
// The most callers that any function is separated by.
UInt function_rules_most_callers(void);
// The most levels of recursion that any function has.
UInt function_rules_most_levels(void);

#endif
