// SPDX-License-Identifier: GPL-2.0-or-later
#include "compare/line_pairs.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "compare/alignment.h"

#include <stdlib.h>
#include <string.h>

// From the first to the last line that a function ran in a file. The key's number is 0.
typedef struct {
    LineKey key;
    uint64_t first, last;
} Extent;

// A file of the new profile, in a list of those with the same base name.
typedef struct {
    Name path;
    Name next;
} NewFile;

typedef struct {
    Name base_name;
    Name first;
} Namesakes;

typedef enum { FILES_SAME, FILES_ALIGNED, FILES_UNSURE } Relation;

typedef struct {
    Name old_path, new_path;
    bool is_known;
    Relation relation;
    uint32_t *partners; // If they are aligned.
} FilePair;

typedef struct {
    Revision old, new;
    Pair *pairs; // By the old function.
    Map extents, new_files, namesakes, file_pairs;
    Map ran[2]; // The lines of the old and of the new run, as keys whose function is 0.
    Map result;
} Finder;

static void index_new_lines(Finder *finder)
{
    for (size_t i = 0; i < finder->new.lines->count; i++) {
        const LineKey *line = map_at(finder->new.lines, i);
        Extent *extent = map_get(&finder->extents, &(LineKey){line->function, line->file, 0});
        extent->first = extent->first ? smaller(extent->first, line->number) : line->number;
        extent->last = larger(extent->last, line->number);
        if (map_find(&finder->new_files, &line->file))
            continue;
        Namesakes *namesakes =
            map_get(&finder->namesakes, &(Name){name_of(path_tail(line->file, 1))});
        ((NewFile *)map_get(&finder->new_files, &line->file))->next = namesakes->first;
        namesakes->first = line->file;
    }
}

static const Extent *extent_of(const Finder *finder, const Function *function, Name file)
{
    return function ? map_find(&finder->extents,
                               &(LineKey){graph_number(finder->new.graph, function), file, 0})
                    : NULL;
}

static size_t common_tail(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = strlen(a), j = strlen(b); i > 0 && j > 0 && a[--i] == b[--j];)
        length++;
    return length;
}

// The file in which the function is now, or the namesake that it has lines in, or the namesake with
// the most of the same path. NULL if there is none.
static Name new_file_of(const Finder *finder, const LineKey *line)
{
    const Function *partner = finder->pairs[line->function].new;
    if (partner && graph_function(finder->old.graph, line->function)->symbol.file == line->file &&
        extent_of(finder, partner, partner->symbol.file))
        return partner->symbol.file;
    const Namesakes *namesakes =
        map_find(&finder->namesakes, &(Name){name_of(path_tail(line->file, 1))});
    Name best = NULL;
    size_t best_score = 0;
    for (Name file = namesakes ? namesakes->first : NULL; file;
         file = ((const NewFile *)map_find(&finder->new_files, &file))->next) {
        size_t score =
            common_tail(file, line->file) + (extent_of(finder, partner, file) ? SIZE_MAX / 2 : 0);
        if (score > best_score) {
            best = file;
            best_score = score;
        }
    }
    return best;
}

static bool is_within(const Map *lines, Name file, const Map *others)
{
    for (size_t i = 0; i < lines->count; i++) {
        const LineKey *line = map_at(lines, i);
        if (line->file == file && !map_find(others, line))
            return false;
    }
    return true;
}

// Without a digest, a text counts only at its recorded path and if it is older than the profile.
static bool is_trusted(const Source *source)
{
    return source->state == SOURCE_SURE ||
           (source->state == SOURCE_UNCHECKED && source->path == source->name);
}

static Relation relate(Finder *finder, const Source *old, const Source *new)
{
    if (old->digest && old->digest == new->digest && old->digest != name_of(UNKNOWN_DIGEST))
        return FILES_SAME;
    // The paths of Rust's own libraries hold their commit or version.
    if (old->name == new->name &&
        (text_after(old->name, "/rustc/") || text_after(old->name, "/rust/deps/")))
        return FILES_SAME;
    if (!is_trusted(old) || !is_trusted(new))
        return FILES_UNSURE;
    // A copy of a profile has a new date, so one file that serves for both needs a second opinion.
    if (old->name == new->name && !(old->digest && new->digest) &&
        !is_within(&finder->ran[0], old->name, &finder->ran[1]) &&
        !is_within(&finder->ran[1], old->name, &finder->ran[0]))
        return FILES_UNSURE;
    return FILES_ALIGNED;
}

static Text text_between(const Source *source, uint64_t first, uint64_t last)
{
    last = smaller(last, source->lines.count);
    return first <= last ? (Text){source->lines.items + first - 1, last - first + 1} : (Text){0};
}

static FilePair file_pair_of(Finder *finder, const Source *old, const Source *new)
{
    FilePair *pair = map_get(&finder->file_pairs, (Name[]){old->name, new->name});
    if (!pair->is_known) {
        pair->is_known = true;
        pair->relation = relate(finder, old, new);
        if (pair->relation == FILES_ALIGNED)
            pair->partners =
                alignment_find(text_between(old, 1, UINT64_MAX), text_between(new, 1, UINT64_MAX));
    }
    return *pair;
}

// An alignment of the old lines from `first` on with the new ones from `new_first` on.
typedef struct {
    uint32_t *partners;
    uint64_t first, count, new_first;
} Window;

// 0 if it has none.
static uint64_t partner_in(Window window, uint64_t number)
{
    uint64_t index = number - window.first;
    return index < window.count && window.partners[index] != NO_LINE
               ? window.new_first + window.partners[index]
               : 0;
}

static uint64_t partner_before(Window window, uint64_t number)
{
    for (number = smaller(number, window.first + window.count); number > window.first;) {
        uint64_t partner = partner_in(window, --number);
        if (partner)
            return partner;
    }
    return window.new_first - 1;
}

static void place_line(LinePair *pair, const Source *old, const Source *new, Window function,
                       Window file)
{
    uint64_t number = pair->old.number;
    uint64_t hash = alignment_hash(source_line(old, number));
    const uint64_t partners[] = {partner_in(function, number), partner_in(file, number)};
    pair->fate = LINE_KEPT;
    for (size_t i = 0; i < COUNT_OF(partners); i++) {
        pair->number = partners[i];
        if (partners[i] && alignment_hash(source_line(new, partners[i])) == hash)
            return;
    }
    pair->number = partners[0] ? partners[0] : partners[1];
    if (pair->number == 0) {
        pair->fate = LINE_GONE;
        pair->number = partner_before(function.partners ? function : file, number);
    }
}

// The lines are those of one function in one file, in order.
static void pair_lines(Finder *finder, const LineKey *lines, size_t count)
{
    Pair functions = finder->pairs[lines->function];
    Name file = new_file_of(finder, lines);
    const Source *old = sources_find(finder->old.sources, lines->file);
    const Source *new = file ? sources_find(finder->new.sources, file) : NULL;
    FilePair files = file ? file_pair_of(finder, old, new) : (FilePair){0};
    const Extent *extent = extent_of(finder, functions.new, file);
    Window function = {0};
    if (files.partners && extent) {
        Text text = text_between(old, lines->number, lines[count - 1].number);
        function = (Window){alignment_find(text, text_between(new, extent->first, extent->last)),
                            lines->number, text.count, extent->first};
    }
    for (size_t i = 0; i < count; i++) {
        LinePair *pair = map_get(&finder->result, &lines[i]);
        pair->file = file ? file : lines->file;
        if (!file)
            pair->fate = LINE_GONE;
        else if (files.relation == FILES_SAME || functions.is_same_build)
            *pair = (LinePair){lines[i], LINE_KEPT, file, lines[i].number};
        else if (files.relation == FILES_UNSURE)
            pair->fate = LINE_UNSURE;
        else
            place_line(pair, old, new, function, (Window){files.partners, 1, old->lines.count, 1});
    }
    free(function.partners);
}

static Map lines_by_file(const Map *lines)
{
    Map ran = map_new(sizeof(LineKey), sizeof(LineKey));
    for (size_t i = 0; i < lines->count; i++) {
        const LineKey *line = map_at(lines, i);
        map_number(&ran, &(LineKey){0, line->file, line->number});
    }
    return ran;
}

static void finder_free(Finder *finder)
{
    for (size_t i = 0; i < finder->file_pairs.count; i++)
        free(((FilePair *)map_at(&finder->file_pairs, i))->partners);
    Map *const maps[] = {&finder->extents,    &finder->new_files, &finder->namesakes,
                         &finder->file_pairs, &finder->ran[0],    &finder->ran[1]};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_clear(maps[i]);
    free(finder->pairs);
}

Map line_pairs_find(Revision old, Revision new, const Pair *pairs, size_t pair_count)
{
    Finder finder = {
        .old = old,
        .new = new,
        .pairs = allocate(old.graph->functions.count, sizeof(Pair)),
        .extents = map_new(sizeof(LineKey), sizeof(Extent)),
        .new_files = map_new(sizeof(Name), sizeof(NewFile)),
        .namesakes = map_new(sizeof(Name), sizeof(Namesakes)),
        .file_pairs = map_new(2 * sizeof(Name), sizeof(FilePair)),
        .ran = {lines_by_file(old.lines), lines_by_file(new.lines)},
        .result = map_new(sizeof(LineKey), sizeof(LinePair)),
    };
    for (const Pair *pair = pairs; pair < pairs + pair_count; pair++) {
        if (pair->old)
            finder.pairs[graph_number(old.graph, pair->old)] = *pair;
    }
    index_new_lines(&finder);
    size_t count = old.lines->count;
    LineKey *lines = line_costs_sorted_keys(old.lines);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && lines[end].file == lines[first].file &&
               lines[end].function == lines[first].function)
            end++;
        pair_lines(&finder, lines + first, end - first);
    }
    free(lines);
    finder_free(&finder);
    return finder.result;
}
