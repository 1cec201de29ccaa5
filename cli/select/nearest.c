// SPDX-License-Identifier: GPL-2.0-or-later
#include "select/nearest.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "names/spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 5, MAX_COMPARED = 64, LONGEST_WHOLE_NAME = 100 };

typedef struct {
    Name name;
    size_t remoteness;
} Candidate;

// How many characters must be added, dropped or changed, whatever their case.
static size_t count_edits(const char *from, const char *to)
{
    size_t length = strnlen(to, MAX_COMPARED);
    size_t row[MAX_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < MAX_COMPARED && from[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            bool differs = tolower((unsigned char)from[i]) != tolower((unsigned char)to[j - 1]);
            size_t edits = smaller(diagonal + differs, smaller(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = edits;
        }
    }
    return row[length];
}

// Slips of the pen come first, then names that hold the text. SIZE_MAX if it is neither.
static size_t remoteness_of(Name name, const char *text, Name text_stem)
{
    Name stem = spelling_stem(spelling_short(name));
    size_t edits = count_edits(stem, text_stem);
    if (edits <= (strlen(text_stem) + 2) / 3 || (*text_stem && strcasestr(stem, text_stem)))
        return edits;
    return strcasestr(name, text) ? MAX_COMPARED + strlen(name) : SIZE_MAX;
}

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    int order = compare_counts(a->remoteness, b->remoteness);
    return order ? order : strcmp(a->name, b->name);
}

typedef struct {
    Name brief;
    size_t count;
} BriefUses;

static Map count_briefs(const Map *names)
{
    Map briefs = map_new(sizeof(Name), sizeof(BriefUses));
    for (size_t i = 0; i < names->count; i++) {
        BriefUses *uses = map_get(&briefs, &(Name){spelling_brief(*(Name *)map_at(names, i))});
        uses->count++;
    }
    return briefs;
}

// A long name is listed in brief if that still tells it from the others.
static Name to_list(Name name, const Map *briefs)
{
    const BriefUses *uses = map_find(briefs, &(Name){spelling_brief(name)});
    return strlen(name) > LONGEST_WHOLE_NAME && uses->count == 1 ? uses->brief : name;
}

void nearest_list_all_in_message(const Map *names)
{
    Map briefs = count_briefs(names);
    Map listed = map_new(sizeof(Name), sizeof(Name));
    for (size_t i = 0; i < names->count; i++)
        map_number(&listed, &(Name){to_list(*(Name *)map_at(names, i), &briefs)});
    names_list_in_message(&listed);
    map_clear(&listed);
    map_clear(&briefs);
}

void nearest_list_in_message(const char *text, const Map *names)
{
    Name text_stem = spelling_stem(spelling_short(name_of(text)));
    Candidate *candidates = allocate(names->count, sizeof *candidates);
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++) {
        Name name = *(const Name *)map_at(names, i);
        candidates[count] = (Candidate){name, remoteness_of(name, text, text_stem)};
        count += candidates[count].remoteness != SIZE_MAX;
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    if (count > 0)
        message("the nearest names are:");
    Map briefs = count_briefs(names);
    for (size_t i = 0; i < count && i < MAX_LISTED; i++)
        message("  %s", to_list(candidates[i].name, &briefs));
    map_clear(&briefs);
    free(candidates);
}
