// SPDX-License-Identifier: GPL-2.0-or-later
#include "profile/stacks.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "profile/spelling.h"

#include <string.h>

// A browser still opens a page of this many.
enum { MAX_FRAMES = 10000000 };

Stacks stacks_new(bool is_comparison)
{
    Stacks stacks = {map_new(sizeof(FrameKey), sizeof(Frame)), is_comparison, {0}};
    map_number(&stacks.frames, &(FrameKey){SIZE_MAX, name_of("all")});
    return stacks;
}

void stacks_free(Stacks *stacks)
{
    map_clear(&stacks->frames);
}

static size_t descend(Stacks *stacks, size_t parent, Name name)
{
    if (stacks->is_comparison)
        name = spelling_across_builds(name);
    return map_number(&stacks->frames, &(FrameKey){parent, name});
}

static bool add_line(Stacks *stacks, Lines *lines, const char *line, Run run)
{
    const char *number = line + strlen(line);
    while (number > line && number[-1] != ' ' && number[-1] != '\t')
        number--;
    uint64_t count = 0;
    if (number == line || !parse_number(number, &count))
        return lines_reject(
            lines, "expected a stack and a whole count, as in 'main;f 12', not '%.60s'", line);
    if (__builtin_add_overflow(stacks->totals[run], count, &stacks->totals[run]))
        return lines_reject(lines, "the total needs more than 64 bits");

    const char *end = number;
    while (end[-1] == ' ' || end[-1] == '\t')
        end--;
    size_t frame = 0;
    while (line < end) {
        const char *separator = memchr(line, ';', (size_t)(end - line));
        const char *name_end = separator ? separator : end;
        frame = descend(stacks, frame, name_intern(line, (size_t)(name_end - line)));
        if (stacks->frames.count > MAX_FRAMES)
            return lines_reject(lines, "more than %s frames", number_grouped(MAX_FRAMES).text);
        line = name_end + 1;
    }
    ((Frame *)map_at(&stacks->frames, frame))->self[run] += count;
    return true;
}

static bool is_profile_header(const char *line)
{
    return text_after(line, "# callgrind format") || text_after(line, "version: ") ||
           text_after(line, "events: ");
}

bool stacks_add_file(Stacks *stacks, const char *path, Run run)
{
    Lines lines;
    if (!lines_open(&lines, path))
        return false;
    for (const char *line; (line = lines_next(&lines));) {
        if (lines.number == 1 && is_profile_header(line))
            lines_reject(&lines, "this is a profile, which holds no stacks; record them with "
                                 "--stacks-out-file=FILE");
        else if (*line && !text_after(line, "# ") && strcmp(line, "#") != 0)
            add_line(stacks, &lines, line, run);
    }
    return lines_close(&lines);
}
