// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/function_rules.h"

#include "common/name_scanner.h"

#include "pub_tool_libcfile.h"
#include "pub_tool_seqmatch.h"

static XArray *rules;
static FunctionOptions defaults;

void function_rules_add(FunctionRule rule)
{
    if (!rules)
        rules = NEW_ARRAY(FunctionRule);
    VG_(addToXA)(rules, &rule);
}

void function_rules_set_defaults(FunctionOptions settings)
{
    defaults = settings;
    defaults.recursion_levels = MAX(defaults.recursion_levels, 1);
}

FunctionOptions function_rules_defaults(void)
{
    return defaults;
}

UInt function_rules_count(void)
{
    return rules ? VG_(sizeXA)(rules) : 0;
}

const FunctionRule *function_rules_at(UInt index)
{
    return VG_(indexXA)(rules, index);
}

static Bool is_for_benchmarks(const FunctionRule *rule)
{
    return rule->kind == SET_TRIGGER && (rule->value & (ON_CALL_BENCH | ON_CALL_EXCLUDE));
}

// Callgrind's options keep its meaning, but a benchmark must not be missed.
static Bool matches_name(const FunctionRule *rule, const Name *name)
{
    if (VG_(string_match)(rule->pattern, name->text))
        return True;
    if (!is_for_benchmarks(rule))
        return False;
    const HChar *inner = name_inside_result(name->text);
    return VG_(string_match)(rule->pattern, inner ? inner : name_after_result(name->text));
}

static Bool matches(const FunctionRule *rule, const XArray *names, const Name *object)
{
    if (rule->kind == SKIP_OBJECT)
        return VG_(string_match)(rule->pattern, object->text) ||
               VG_(string_match)(rule->pattern, VG_(basename)(object->text));
    for (Word i = 0; i < VG_(sizeXA)(names); i++)
        if (matches_name(rule, ELEMENT(Name *, names, i)))
            return True;
    return False;
}

static void apply(const FunctionRule *rule, FunctionOptions *settings)
{
    if (rule->kind == SET_TRIGGER)
        settings->triggers |= rule->value;
    else if (rule->kind == SET_CALLERS)
        settings->callers = rule->value;
    else if (rule->kind == SET_RECURSION)
        settings->recursion_levels = MAX(rule->value, 1);
    else
        settings->is_skipped = True;
}

void function_rules_apply(FunctionOptions *settings, const XArray *names, const Name *object)
{
    for (UInt i = 0; i < function_rules_count(); i++) {
        FunctionRule *rule = VG_(indexXA)(rules, i);
        if (matches(rule, names, object)) {
            rule->has_matched = True;
            apply(rule, settings);
        }
    }
    if (settings->triggers & ON_CALL_EXCLUDE)
        settings->triggers &= ~(ON_CALL_COLLECT | ON_CALL_BENCH);
}

void function_rules_apply_inlined(FunctionOptions *settings, const Name *name)
{
    for (UInt i = 0; i < function_rules_count(); i++) {
        FunctionRule *rule = VG_(indexXA)(rules, i);
        if (rule->kind == SKIP_OBJECT || !matches_name(rule, name))
            continue;
        rule->has_matched_inlined = True;
        if (is_for_benchmarks(rule) && (rule->value & ON_CALL_BENCH) && !name_is_local(name->text))
            VG_(umsg)("Warning: %s does not see the inlined calls of %s.\n", rule->argument,
                      name->text);
        if (rule->kind == SET_RECURSION)
            apply(rule, settings);
    }
}

static UInt most_of(RuleKind kind, UInt most)
{
    for (UInt i = 0; i < function_rules_count(); i++) {
        const FunctionRule *rule = VG_(indexXA)(rules, i);
        if (rule->kind == kind)
            most = MAX(most, rule->value);
    }
    return most;
}

UInt function_rules_most_callers(void)
{
    return most_of(SET_CALLERS, defaults.callers);
}

UInt function_rules_most_levels(void)
{
    return most_of(SET_RECURSION, defaults.recursion_levels);
}
