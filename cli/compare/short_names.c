// SPDX-License-Identifier: GPL-2.0-or-later
#include "compare/short_names.h"

#include "base/message.h"
#include "names/spelling.h"

#include <string.h>

// One side has short names where the other has full ones.
enum { SHORT, FULL, SIDES };

// What a short name and its full names have in common. NULL leaves the name out.
typedef Name FamilyKey(Name name);

typedef struct {
    Name key;
    bool has_short_name;
    Name full_name; // NULL if there is none, and the key if there are several.
} Family;

static Name by_closure_path(Name name)
{
    Name unnumbered = spelling_without_closure_numbers(name);
    return strstr(unnumbered, "::{{closure}}") ? unnumbered : NULL;
}

static Name by_stem(Name name)
{
    return spelling_stem(spelling_short(name));
}

static Name by_template_arguments(Name name)
{
    return spelling_short(name) == by_stem(name) ? NULL : spelling_short(name);
}

// Only the instances of a C++ template have their result in their name.
static Name by_all_but_result(Name name)
{
    return strstr(name, ">(") ? spelling_without_return_type(name) : NULL;
}

static Family *family_of(Map *families, Name name, FamilyKey *key, const Map *renamings)
{
    return map_get(families, &(Name){map_find(renamings, &name) ? NULL : key(name)});
}

// Leaves alone the names that an earlier call has renamed.
static void rename_families(const Map *names, FamilyKey *key, Map *renamings)
{
    Map families = map_new(sizeof(Name), sizeof(Family));
    for (size_t i = 0; i < names[SHORT].count; i++)
        family_of(&families, *(Name *)map_at(&names[SHORT], i), key, renamings)->has_short_name =
            true;
    for (size_t i = 0; i < names[FULL].count; i++) {
        Name name = *(Name *)map_at(&names[FULL], i);
        Family *family = family_of(&families, name, key, renamings);
        family->full_name = family->full_name ? family->key : name;
    }
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < names[side].count; i++) {
            Name name = *(Name *)map_at(&names[side], i);
            const Family *family = family_of(&families, name, key, renamings);
            if (family->key && family->has_short_name && family->full_name)
                *(Renaming *)map_get(renamings, &name) =
                    (Renaming){name, family->full_name, side == FULL};
        }
    }
    map_clear(&families);
}

typedef bool Choice(const Function *function);

static bool is_any(const Function *function)
{
    (void)function;
    return true;
}

static bool is_inlined(const Function *function)
{
    return function->calls.is_estimate;
}

static bool is_short(const Function *function)
{
    return spelling_short(function->symbol.name) == function->symbol.name;
}

static bool has_closure_number(const Function *function)
{
    return spelling_without_closure_numbers(function->symbol.name) != function->symbol.name;
}

// An inlined closure had a short name such as {closure#0}, and no symbol.
static bool is_called_closure(const Function *function)
{
    return has_closure_number(function) && !is_inlined(function);
}

static bool lacks_closure_number(const Function *function)
{
    return !has_closure_number(function);
}

// The names of the chosen functions, apart from those in `left_out`, which may be NULL.
static Map names_in(const Graph *graph, Choice *is_chosen, const Map *left_out)
{
    Map names = map_new(sizeof(Name), sizeof(Name));
    for (size_t i = 0; i < graph->functions.count; i++) {
        const Function *function = graph_function(graph, i);
        if (is_chosen(function) && !(left_out && map_find(left_out, &function->symbol.name)))
            map_number(&names, &function->symbol.name);
    }
    return names;
}

static void reconcile(const Graph *shorter, const Graph *fuller, Map *renamings)
{
    Map in_fuller = names_in(fuller, is_any, NULL);
    Map closures[SIDES] = {names_in(shorter, lacks_closure_number, &in_fuller),
                           names_in(fuller, is_called_closure, NULL)};
    rename_families(closures, by_closure_path, renamings);

    Map marked = names_in(shorter, is_inlined, NULL);
    Map inlined[SIDES] = {names_in(shorter, is_short, &in_fuller),
                          names_in(fuller, is_inlined, NULL)};
    if (marked.count == 0) {
        // Instances of a template stay apart where both profiles spell the arguments alike.
        rename_families(inlined, by_template_arguments, renamings);
        rename_families(inlined, by_stem, renamings);
    }
    for (int side = 0; side < SIDES; side++) {
        map_clear(&closures[side]);
        map_clear(&inlined[side]);
    }
    map_clear(&marked);
    map_clear(&in_fuller);
}

// A symbol spells a template's result as it is declared, as auto for one. For a static template
// that is only ever inlined, GCC records just the type that it turned out to be.
static void reconcile_results(const Graph *a, const Graph *b, Map *renamings)
{
    Map in_a = names_in(a, is_any, NULL), in_b = names_in(b, is_any, NULL);
    Map unmatched[SIDES] = {names_in(a, is_any, &in_b), names_in(b, is_any, &in_a)};
    rename_families(unmatched, by_all_but_result, renamings);
    for (int side = 0; side < SIDES; side++)
        map_clear(&unmatched[side]);
    map_clear(&in_a);
    map_clear(&in_b);
}

void short_names_build_graphs(const Profile *old, const Profile *new, Graph *old_graph,
                              Graph *new_graph, Map *renamings)
{
    *old_graph = graph_build(old, CLONES_JOINED);
    *new_graph = graph_build(new, CLONES_JOINED);
    *renamings = map_new(sizeof(Name), sizeof(Renaming));
    reconcile(old_graph, new_graph, renamings);
    reconcile(new_graph, old_graph, renamings);
    reconcile_results(old_graph, new_graph, renamings);
    if (renamings->count == 0)
        return;
    graph_free(old_graph);
    graph_free(new_graph);
    *old_graph = graph_build_renamed(old, renamings);
    *new_graph = graph_build_renamed(new, renamings);
}

void short_names_warn_if_joined(const Map *renamings, Name name)
{
    Map full_names = map_new(sizeof(Name), sizeof(Name));
    for (size_t i = 0; i < renamings->count; i++) {
        const Renaming *renaming = map_at(renamings, i);
        if (renaming->to == name && renaming->is_from_full_name)
            map_number(&full_names, &renaming->from);
    }
    if (full_names.count > 1) {
        message("warning: '%s' is ambiguous in the profile with short names, so these are "
                "compared as one:",
                name);
        names_list_in_message(&full_names);
    }
    map_clear(&full_names);
}
