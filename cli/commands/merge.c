// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind merge: sums profiles into one file.
#include "commands/commands.h"

#include "base/message.h"
#include "base/output.h"
#include "read/reader.h"
#include "export/writer.h"

#include <stdlib.h>

// A line has the same columns throughout a part, and dropping some would lose what was recorded.
static void refuse_other_positions(const Part *part, Profile *profile, void *data)
{
    (void)data;
    if (profile->positions_in_all != profile->positions_in_any)
        fail("%s has other positions than %s; record both with the same --dump-instr and "
             "--dump-line",
             part->path, profile->first_path);
}

static int merge(int argc, char **argv)
{
    const char *path = NULL;
    const Option options[] = {OUTPUT_OPTION(&path), {0}};
    Operands files = options_parse(&merge_command, options, argc, argv);
    if (!path)
        options_fail(&merge_command, "expected -o OUT");
    output_check(path);

    Profile *profile = profile_new(ALL_POSITIONS | KEEP_STACKS);
    PartListener listener = {refuse_other_positions, NULL};
    bool is_read = reader_add_files(profile, files.items, files.count, &listener);
    if (is_read && profile->path_without_stacks && profile->tree.nodes.count > 0)
        message("warning: %s has no stacks, so those of the other files are left out",
                profile->path_without_stacks);
    if (is_read && profile->data.part_count > 0 && !profile_has_whole_data(profile))
        message("warning: some parts lack misses by data, so those of the others are left out");
    if (is_read && profile->has_timeline)
        message("warning: a sum has no timeline, so keep the files for 'arcgrind timeline'");
    if (is_read) {
        Output output = output_open(path);
        writer_write(output.stream, profile);
        output_commit(&output);
    }
    profile_free(profile);
    return is_read ? EXIT_SUCCESS : EXIT_TROUBLE;
}

const Command merge_command = {"merge", "-o OUT FILE...",
                               "Sum parts, threads and processes into one profile",
                               "-o callgrind.out.all callgrind.out.1234*", merge};
