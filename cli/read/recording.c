// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/recording.h"

#include "base/memory.h"
#include "read/reader.h"
#include "read/folded_stacks.h"

#include <stdlib.h>

static void keep_part(const Part *part, Profile *profile, void *data)
{
    Recording *recording = data;
    size_t count = recording->part_count++;
    if ((count & (count - 1)) == 0)
        recording->parts = reallocate(recording->parts, 2 * count, sizeof *recording->parts);
    recording->parts[count] = (RecordedPart){*part, profile_take_costs(profile)};
}

static void sum_parts(Recording *recording)
{
    if (recording->part_count == 1) {
        // What a run lacks shows only after its last part, which may also have the sources.
        Profile *part = recording->parts[0].profile;
        Map sources = part->sources;
        part->sources = recording->whole->sources;
        recording->whole->sources = sources;
        part->facts = recording->whole->facts;
        part->traits[TRAIT_INCOMPLETE] = recording->whole->traits[TRAIT_INCOMPLETE];
        profile_free(recording->whole);
        recording->whole = part;
        return;
    }
    for (size_t i = 0; i < recording->part_count; i++) {
        const Profile *part = recording->parts[i].profile;
        (part->sites.count > 0 ? profile_add_profile : profile_add_call_graph)(recording->whole,
                                                                               part);
    }
}

static Recording new_recording(void)
{
    Recording recording = {.whole = profile_new(ALL_POSITIONS | KEEP_STACKS),
                           .timeline = allocate(1, sizeof(Timeline))};
    *recording.timeline = timeline_new();
    recording.whole->timeline = recording.timeline;
    return recording;
}

bool recording_read(Recording *recording, char *const *paths, size_t count)
{
    *recording = new_recording();
    if (!reader_add_files(recording->whole, paths, count, &(PartListener){keep_part, recording}))
        return false;
    sum_parts(recording);
    return true;
}

typedef struct {
    Recording recording; // First, for keep_part().
    FoldedStacks stacks, old_stacks;
    bool accepts_comparison;
} Mixture;

static FileOutcome take_folded(Lines *lines, const char *first_line, void *data)
{
    Mixture *mixture = data;
    if (first_line && folded_stacks_is_profile(first_line))
        return FILE_LEFT;
    return folded_stacks_read(*lines, first_line, &mixture->stacks,
                              mixture->accepts_comparison ? &mixture->old_stacks : NULL)
               ? FILE_READ
               : FILE_BAD;
}

// Beside a profile, folded stacks count for its first event.
static void add_folded_part(Recording *recording, const FoldedStacks *stacks)
{
    enum { MOST_DECIMALS = 9 };
    Profile *whole = recording->whole;
    recording->is_folded = recording->part_count == 0;
    if (recording->is_folded) {
        profile_set_events(whole, &(Name){name_of("Count")}, 1);
        whole->first_path = stacks->first_path;
    }
    whole->positions_in_all = NO_POSITIONS;
    bool has_plain_names = whole->traits[TRAIT_PLAIN_NAMES];
    recording->decimals =
        folded_stacks_fill(stacks, whole, recording->is_folded ? MOST_DECIMALS : 0);
    keep_part(&(Part){.path = stacks->first_path}, whole, recording);
    whole->traits[TRAIT_PLAIN_NAMES] = has_plain_names;
}

bool recording_read_stacks(Recording *recording, char *const *paths, size_t count, Recording *old)
{
    Mixture mixture = {new_recording(), folded_stacks_new(), folded_stacks_new(),
                       old && count == 1};
    bool is_read = reader_add_mixed_files(mixture.recording.whole, paths, count,
                                          &(PartListener){keep_part, &mixture}, take_folded);
    *recording = mixture.recording;
    FoldedStacks stacks = mixture.stacks;
    FoldedStacks old_stacks = mixture.old_stacks;
    if (is_read && stacks.first_path)
        add_folded_part(recording, &stacks);
    if (is_read)
        sum_parts(recording);
    if (is_read && old && old_stacks.first_path) {
        *old = new_recording();
        add_folded_part(old, &old_stacks);
        sum_parts(old);
    }
    call_tree_clear(&stacks.tree);
    call_tree_clear(&old_stacks.tree);
    return is_read;
}

void recording_free(Recording *recording)
{
    for (size_t i = 0; i < recording->part_count; i++) {
        if (recording->parts[i].profile != recording->whole)
            profile_free(recording->parts[i].profile);
    }
    if (recording->whole)
        profile_free(recording->whole);
    if (recording->timeline)
        timeline_free(recording->timeline);
    free(recording->timeline);
    free(recording->parts);
}
