// SPDX-License-Identifier: GPL-2.0-or-later
#include "select/lookup.h"

#include "base/escape.h"
#include "base/memory.h"
#include "base/text.h"
#include "select/nearest.h"
#include "names/spelling.h"
#include "common/name_scanner.h"
#include "names/captions.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Name name;
    Name function; // The name of the row that it counts for. NULL until it is judged.
    Fit fit;
} Offer;

Lookup lookup_new(const char *pattern)
{
    Lookup lookup = {pattern, NULL, NULL, FIT_NONE, map_new(sizeof(Name), sizeof(Offer))};
    const char *gap = strstr(pattern, "  [");
    if (gap && gap[strlen(gap) - 1] == ']') {
        lookup.pattern = name_intern(pattern, (size_t)(gap - pattern));
        lookup.place = name_intern(gap + strlen("  ["), strlen(gap) - strlen("  []"));
    }
    const char *start = strstr(lookup.pattern, CAPTION_MARK_START);
    const char *end = start ? strstr(start, CAPTION_MARK_END) : NULL;
    if (end && strcmp(end, CAPTION_MARK_END) == 0) {
        const char *mark = start + strlen(CAPTION_MARK_START);
        lookup.mark = name_intern(mark, (size_t)(end - mark));
        lookup.pattern = name_intern(lookup.pattern, (size_t)(start - lookup.pattern));
    }
    return lookup;
}

void lookup_free(Lookup *lookup)
{
    map_clear(&lookup->names);
}

static bool fits(const char *pattern, const char *name)
{
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0;
}

static bool fits_whole_name(const char *pattern, Name name)
{
    Name stable = spelling_across_builds(name);
    return fits(pattern, name) || fits(pattern, stable) ||
           fits(pattern, spelling_without_parameters(stable));
}

static bool fits_printed_name(const char *pattern, Name name)
{
    if (strstr(pattern, "\\x")) {
        char *printable = escape_plain_copy(name);
        name = name_of(printable);
        free(printable);
    }
    Name stable = spelling_across_builds(name);
    const Name forms[] = {name, stable, spelling_brief(name), spelling_brief(stable)};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcmp(pattern, forms[i]) == 0 || spelling_shortens_to(forms[i], pattern))
            return true;
    }
    return false;
}

// A number in a mark counts the functions of one page, and says nothing here.
static bool has_mark(const Symbol *symbol, Name mark)
{
    List words = {0};
    list_add_words(&words, mark, CAPTION_MARK_SEPARATOR);
    bool has_all = true;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        has_all &= *word == '#' || strstr(symbol->name, word) ||
                   strcmp(path_tail(symbol->file, 1), word) == 0 ||
                   strcmp(path_tail(symbol->file, 2), word) == 0 ||
                   strcmp(path_tail(symbol->object, 1), word) == 0;
    }
    list_free(&words);
    return has_all;
}

static bool has_place_and_mark(const Lookup *lookup, const Function *function)
{
    const char *place = symbol_place(&function->symbol);
    return (!lookup->place || (place && (strcmp(place, lookup->place) == 0 ||
                                         strcmp(path_tail(place, 1), lookup->place) == 0))) &&
           (!lookup->mark || has_mark(&function->symbol, lookup->mark));
}

static bool fits_tail(const char *pattern, Name name)
{
    enum { MAX_COMPONENTS = 64 }; // Each try may read the whole name.
    Name stable = spelling_across_builds(name);
    Name bare = spelling_without_parameters(stable);
    const char *tail = bare;
    const char *end = bare + strlen(bare);
    for (int i = 0; i < MAX_COMPONENTS && (tail = name_next_component(tail, end)); i++) {
        if (fits(pattern, tail) || fits(pattern, stable + (tail - bare)))
            return true;
    }
    return false;
}

// The pattern is a short name with any template arguments, or scopes and a name with none.
static bool fits_stem(const char *pattern, Name name, Name short_name)
{
    Name stem = spelling_stem(short_name);
    if (spelling_short(name_of(pattern)) == name_of(pattern))
        return *stem && stem == spelling_stem(pattern);
    Name bare = spelling_without_parameters(spelling_across_builds(name));
    char *text = string_format("%.*s%s", (int)(spelling_last_component(bare) - bare), bare, stem);
    bool is_fit = fits(pattern, text) || fits_tail(pattern, name_of(text));
    free(text);
    return is_fit;
}

static bool fits_caption(const char *pattern, Name name)
{
    Name brief = spelling_brief(spelling_across_builds(name));
    const Name captions[] = {captions_bare(brief),
                             captions_bare(spelling_without_template_arguments(brief))};
    for (size_t i = 0; i < COUNT_OF(captions); i++) {
        if (fits(pattern, captions[i]) || fits_tail(pattern, captions[i]))
            return true;
    }
    return false;
}

// A fit that is looser than the closest so far cannot be found, so it is not looked for.
static Fit judge(const Lookup *lookup, Name name)
{
    const char *pattern = lookup->pattern;
    if (fits_whole_name(pattern, name) ||
        (strstr(pattern, "...") && fits_printed_name(pattern, name)))
        return FIT_NAME;
    Name short_name = spelling_short(name);
    if (fits(pattern, short_name))
        return FIT_TAIL;
    if (lookup->closest >= FIT_TAIL &&
        (fits_tail(pattern, name) || fits_printed_name(pattern, name)))
        return FIT_TAIL;
    if (lookup->closest >= FIT_STEM && fits_stem(pattern, name, short_name))
        return FIT_STEM;
    return lookup->closest >= FIT_CAPTION && fits_caption(pattern, name) ? FIT_CAPTION : FIT_NONE;
}

bool lookup_offer(Lookup *lookup, Name name, const Function *function)
{
    if (!has_place_and_mark(lookup, function))
        return false;
    Offer *offer = map_get(&lookup->names, &name);
    if (!offer->function)
        *offer = (Offer){name, function->symbol.name, judge(lookup, name)};
    if (offer->fit < lookup->closest)
        lookup->closest = offer->fit;
    return offer->fit != FIT_NONE;
}

void lookup_offer_graph(Lookup *lookup, const Graph *graph)
{
    for (size_t i = 0; i < graph->profile->contexts.count; i++) {
        const Membership *member = &graph->members[i];
        if (member->function != NO_FUNCTION)
            lookup_offer(lookup, member->clone, graph_function(graph, member->function));
    }
}

bool lookup_has_found(const Lookup *lookup, Name name)
{
    const Offer *offer = map_find(&lookup->names, &name);
    return offer && offer->fit == lookup->closest && offer->fit != FIT_NONE;
}

static bool has_wildcard(const char *pattern)
{
    return strpbrk(pattern, "*?") && !text_after(pattern, "operator*") &&
           spelling_stem(pattern) == name_of(pattern);
}

// A whole name or a wildcard asks for all that it fits, but a short name may surprise.
bool lookup_conclude(const Lookup *lookup)
{
    Map found = map_new(sizeof(Name), sizeof(Name));
    bool is_by_short_name = false;
    for (size_t i = 0; i < lookup->names.count; i++) {
        const Offer *offer = map_at(&lookup->names, i);
        if (!lookup_has_found(lookup, offer->name))
            continue;
        map_number(&found, &(Name){spelling_across_builds(offer->function)});
        is_by_short_name |= !fits_whole_name(lookup->pattern, offer->name);
    }
    if (found.count > 1 && is_by_short_name && !has_wildcard(lookup->pattern)) {
        message("warning: '%s' is ambiguous, and stands for all of these:", lookup->pattern);
        nearest_list_all_in_message(&found);
    }
    map_clear(&found);
    return lookup->closest != FIT_NONE;
}

bool *lookup_found_in(const Lookup *lookup, const Graph *graph)
{
    bool *is_found = allocate(graph->functions.count, sizeof *is_found);
    for (size_t i = 0; i < graph->profile->contexts.count; i++) {
        const Membership *member = &graph->members[i];
        if (member->function != NO_FUNCTION &&
            has_place_and_mark(lookup, graph_function(graph, member->function)))
            is_found[member->function] |= lookup_has_found(lookup, member->clone);
    }
    return is_found;
}

void lookup_fail(const Lookup *lookup)
{
    nearest_list_in_message(lookup->pattern, &lookup->names);
    exit(EXIT_TROUBLE);
}

bool *lookup_in_graph(const char *pattern, const Graph *graph)
{
    Lookup lookup = lookup_new(pattern);
    lookup_offer_graph(&lookup, graph);
    if (!lookup_conclude(&lookup)) {
        message("no function matches '%s'", pattern);
        lookup_fail(&lookup);
    }
    bool *is_found = lookup_found_in(&lookup, graph);
    lookup_free(&lookup);
    return is_found;
}
