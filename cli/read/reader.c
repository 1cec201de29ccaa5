// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "read/reader_body.h"
#include "read/reader_extensions.h"
#include "read/reader_header.h"
#include "read/reader_lines.h"
#include "read/reader_names.h"
#include "read/reader_run.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool read_line(Reader *reader, const char *line)
{
    if (is_cost_line(line))
        return reader_enter_body(reader) && reader_cost_line(reader, line);
    if (*line == '#')
        return reader_comment_line(reader, line);

    size_t key_length = 0;
    while (isalnum((unsigned char)line[key_length]) || line[key_length] == '_')
        key_length++;
    if (key_length > 0 && line[key_length] == '=')
        return reader_enter_body(reader) && reader_spec_line(reader, line, key_length);
    if (key_length > 0 && line[key_length] == ':')
        return reader_header_line(reader, line, key_length);
    if (reader->lines.lacks_newline && reader->lines.number > 1)
        return lines_reject(&reader->lines, "the file is truncated within '%.60s'", line);
    return lines_reject(&reader->lines, "not a line of a callgrind profile: '%.60s'", line);
}

static bool read_lines(Reader *reader)
{
    for (const char *line; (line = reader_next_line(reader, false));) {
        if (!read_line(reader, line))
            return false;
    }
    if (reader->lines.failed)
        return false;
    if (reader->lines.number == 0)
        return lines_reject(&reader->lines, "the file is empty");
    if (reader->column_count == 0)
        return lines_reject(&reader->lines, "the file ends without an 'events:' line");
    if (reader->stage != BETWEEN_PARTS && !reader_end_part(reader))
        return false;
    reader_run_end_process(reader);
    if (reader->is_cut)
        reader_warn_incomplete(reader, "the file ends within a record");
    return true;
}

bool reader_add_lines(Profile *profile, Lines lines, const char *first_line,
                      const PartListener *listener)
{
    Reader reader = {
        .lines = lines,
        .unread_line = first_line,
        .profile = profile,
        .listener = listener,
        .part.path = lines.path,
        .positions = LINE_POSITIONS,
        .aliases = reader_new_aliases(),
    };
    read_lines(&reader);
    map_clear(&reader.aliases);
    map_clear(&reader.definitions);
    map_clear(&reader.waiting_calls);
    list_free(&reader.descriptions);
    list_free(&reader.source.lines);
    free(reader.stacks.frames.items);
    free(reader.stacks.path.items);
    return lines_close(&reader.lines);
}

bool reader_add_file(Profile *profile, const char *path, const PartListener *listener)
{
    Lines lines;
    return lines_open(&lines, path) && reader_add_lines(profile, lines, NULL, listener);
}

bool reader_is_empty_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
}

bool reader_is_placeholder(char *const *paths, size_t count, size_t index)
{
    if (!reader_is_empty_file(paths[index]))
        return false;
    // Starting at the next path finds the answer at once in a sorted list.
    for (size_t i = 1; i < count; i++) {
        const char *suffix = text_after(paths[(index + i) % count], paths[index]);
        if (suffix && suffix[0] == '-' && is_digit(suffix[1]))
            return true;
    }
    return false;
}

bool reader_add_files(Profile *profile, char *const *paths, size_t count,
                      const PartListener *listener)
{
    for (size_t i = 0; i < count; i++) {
        if (!reader_is_placeholder(paths, count, i) &&
            !reader_add_file(profile, paths[i], listener))
            return false;
    }
    return true;
}

Profile *reader_load(char *const *paths, size_t count, unsigned kept)
{
    Profile *profile = profile_new(kept);
    if (!reader_add_files(profile, paths, count, NULL)) {
        profile_free(profile);
        exit(EXIT_TROUBLE);
    }
    return profile;
}
