// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/recording.h"

#include "base/memory.h"
#include "read/reader.h"

#include <stdlib.h>

static void keep_part(const Part *part, Profile *profile, void *data)
{
    Recording *recording = data;
    size_t count = recording->part_count++;
    if ((count & (count - 1)) == 0)
        recording->parts = reallocate(recording->parts, 2 * count, sizeof *recording->parts);
    recording->parts[count] = (RecordedPart){*part, profile_take_costs(profile)};
}

bool recording_read(Recording *recording, char *const *paths, size_t count)
{
    *recording = (Recording){.whole = profile_new(ALL_POSITIONS | KEEP_STACKS)};
    if (!reader_add_files(recording->whole, paths, count, &(PartListener){keep_part, recording}))
        return false;
    if (recording->part_count == 1) {
        // That a file is cut short shows only after its last part.
        recording->parts[0].profile->traits[TRAIT_INCOMPLETE] =
            recording->whole->traits[TRAIT_INCOMPLETE];
        profile_free(recording->whole);
        recording->whole = recording->parts[0].profile;
        return true;
    }
    for (size_t i = 0; i < recording->part_count; i++)
        profile_add_profile(recording->whole, recording->parts[i].profile);
    return true;
}

void recording_free(Recording *recording)
{
    for (size_t i = 0; i < recording->part_count; i++) {
        if (recording->parts[i].profile != recording->whole)
            profile_free(recording->parts[i].profile);
    }
    if (recording->whole)
        profile_free(recording->whole);
    free(recording->parts);
}
