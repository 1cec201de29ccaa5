// SPDX-License-Identifier: GPL-2.0-or-later
// Lines that occur once on each side are anchors, of which the longest chain in order is kept. The
// gaps between them are then aligned in the same way.
#include "compare/alignment.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>

// These bound the time on text that is made to be slow. Real gaps are a few levels deep.
enum { MOST_LEVELS = 32, MOST_TABLE_CELLS = 1 << 20 };

typedef struct {
    const uint64_t *old, *new; // The hashes of the lines.
    uint32_t *partners;
} Aligner;

typedef struct {
    uint32_t old, old_end, new, new_end;
} Gap;

typedef struct {
    uint64_t hash;
    uint32_t old_count, new_count;
    uint32_t old, new;
} Occurrences;

typedef struct {
    uint32_t old, new;
    uint32_t previous; // In the longest chain that ends here, or NO_LINE.
} Anchor;

uint64_t alignment_hash(const char *line)
{
    uint64_t hash = 0;
    for (; *line; line++) {
        if (*line != ' ')
            hash = hash_bytes((uint64_t[]){hash, (unsigned char)*line}, 2 * sizeof hash);
    }
    return hash;
}

static Anchor *find_anchors(const Aligner *aligner, Gap gap, uint32_t *count)
{
    Map lines = map_new(sizeof(uint64_t), sizeof(Occurrences));
    for (uint32_t i = gap.old; i < gap.old_end; i++) {
        Occurrences *line = map_get(&lines, &aligner->old[i]);
        line->old_count++;
        line->old = i;
    }
    for (uint32_t i = gap.new; i < gap.new_end; i++) {
        Occurrences *line = map_get(&lines, &aligner->new[i]);
        line->new_count++;
        line->new = i;
    }
    Anchor *anchors = allocate(lines.count, sizeof *anchors);
    for (size_t i = 0; i < lines.count; i++) {
        const Occurrences *line = map_at(&lines, i);
        if (line->old_count == 1 && line->new_count == 1)
            anchors[(*count)++] = (Anchor){line->old, line->new, NO_LINE};
    }
    map_clear(&lines);
    return anchors;
}

// Returns the last anchor of the longest chain whose new lines rise too.
static uint32_t chain_anchors(Anchor *anchors, uint32_t count)
{
    uint32_t *ends = allocate(count, sizeof *ends); // Of the best chain of each length so far.
    uint32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t low = 0;
        for (uint32_t high = longest; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (anchors[ends[middle]].new < anchors[i].new)
                low = middle + 1;
            else
                high = middle;
        }
        anchors[i].previous = low > 0 ? ends[low - 1] : NO_LINE;
        ends[low] = i;
        longest += low == longest;
    }
    uint32_t last = ends[longest - 1];
    free(ends);
    return last;
}

// For a gap without anchors: the longest common subsequence, by the textbook's table.
static void align_by_table(const Aligner *aligner, Gap gap)
{
    size_t rows = gap.old_end - gap.old;
    size_t columns = gap.new_end - gap.new;
    if ((uint64_t)rows * columns > MOST_TABLE_CELLS)
        return;
    size_t width = columns + 1;
    uint32_t *common = allocate((rows + 1) * width, sizeof *common); // From each place on.
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint32_t *cell = &common[i * width + j];
            *cell = aligner->old[gap.old + i] == aligner->new[gap.new + j]
                        ? cell[width + 1] + 1
                        : (uint32_t)larger(cell[width], cell[1]);
        }
    }
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        if (aligner->old[gap.old + i] == aligner->new[gap.new + j])
            aligner->partners[gap.old + i++] = gap.new + (uint32_t)j++;
        else if (common[(i + 1) * width + j] >= common[i * width + j + 1])
            i++;
        else
            j++;
    }
    free(common);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void align_gap(const Aligner *aligner, Gap gap, unsigned level)
{
    uint32_t count = 0;
    Anchor *anchors = level < MOST_LEVELS ? find_anchors(aligner, gap, &count) : NULL;
    if (count > 0) {
        for (uint32_t i = chain_anchors(anchors, count); i != NO_LINE; i = anchors[i].previous) {
            Anchor anchor = anchors[i];
            aligner->partners[anchor.old] = anchor.new;
            Gap after = {anchor.old + 1, gap.old_end, anchor.new + 1, gap.new_end};
            if (after.old < after.old_end && after.new < after.new_end)
                align_gap(aligner, after, level + 1);
            gap.old_end = anchor.old;
            gap.new_end = anchor.new;
        }
        align_gap(aligner, gap, level + 1);
    } else {
        while (gap.old < gap.old_end && gap.new < gap.new_end &&
               aligner->old[gap.old] == aligner->new[gap.new])
            aligner->partners[gap.old++] = gap.new ++;
        while (gap.old < gap.old_end && gap.new < gap.new_end &&
               aligner->old[gap.old_end - 1] == aligner->new[gap.new_end - 1])
            aligner->partners[--gap.old_end] = --gap.new_end;
        align_by_table(aligner, gap);
    }
    free(anchors);
}

static void pair_edited_lines(uint32_t *partners, size_t old_count, size_t new_count)
{
    for (size_t start = 0, new_start = 0, end = 0; start < old_count; start = ++end) {
        while (end < old_count && partners[end] == NO_LINE)
            end++;
        size_t new_end = end < old_count ? partners[end] : new_count;
        for (size_t i = start; new_end - new_start == end - start && i < end; i++)
            partners[i] = (uint32_t)(new_start + i - start);
        new_start = new_end + 1;
    }
}

static uint64_t *hash_lines(Text text)
{
    uint64_t *hashes = allocate(text.count, sizeof *hashes);
    for (size_t i = 0; i < text.count; i++)
        hashes[i] = alignment_hash(text.lines[i]);
    return hashes;
}

uint32_t *alignment_find(Text old, Text new)
{
    uint64_t *old_hashes = hash_lines(old);
    uint64_t *new_hashes = hash_lines(new);
    uint32_t *partners = allocate(old.count, sizeof *partners);
    for (size_t i = 0; i < old.count; i++)
        partners[i] = NO_LINE;
    align_gap(&(Aligner){old_hashes, new_hashes, partners},
              (Gap){0, (uint32_t)old.count, 0, (uint32_t) new.count}, 0);
    pair_edited_lines(partners, old.count, new.count);
    free(old_hashes);
    free(new_hashes);
    return partners;
}
