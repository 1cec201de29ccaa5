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
#include "read/run_files.h"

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

static bool read_profile(Reading *reading, Lines lines, const char *first_line)
{
    Reader reader = {
        .lines = lines,
        .unread_line = first_line,
        .reading = reading,
        .profile = reading->profile,
        .part.path = lines.path,
        .positions = LINE_POSITIONS,
        .aliases = reader_new_aliases(),
    };
    read_lines(&reader);
    reader_run_drop_unwanted(&reader);
    map_clear(&reader.aliases);
    map_clear(&reader.definitions);
    map_clear(&reader.waiting_calls);
    map_clear(&reader.script_lines);
    list_free(&reader.descriptions);
    list_free(&reader.source.lines);
    free(reader.stacks.frames.items);
    free(reader.stacks.path.items);
    free(reader.data.functions.items);
    free(reader.timeline.functions.items);
    return lines_close(&reader.lines);
}

static bool read_file(Reading *reading, const char *path, FileTaker *take)
{
    Lines lines;
    if (!lines_open(&lines, path))
        return false;
    const char *line = NULL;
    while (take && (line = lines_next(&lines)) && !*line)
        continue;
    FileOutcome outcome = take ? take(&lines, line, reading->listener->data) : FILE_LEFT;
    return outcome == FILE_LEFT ? read_profile(reading, lines, line) : outcome == FILE_READ;
}

// Callgrind leaves an empty NAME beside its files NAME-TT.
static bool is_placeholder(const RunFiles *files, size_t index)
{
    struct stat status;
    Name path = files->items[index].path;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > 0)
        return false;
    // Starting at the next path finds the answer at once in a sorted list.
    for (size_t i = 1; i < files->count; i++) {
        const char *suffix = text_after(files->items[(index + i) % files->count].path, path);
        if (suffix && suffix[0] == '-' && is_digit(suffix[1]))
            return true;
    }
    return false;
}

// Some commands read a profile twice.
static void tell_of_peaks(const Profile *profile, Name path)
{
    static Name last_told;
    if (profile->facts.peaks <= 1 || path == last_told)
        return;
    last_told = path;
    message("%s: the total of " PEAK_EVENT " is a sum of %s peaks, and so an upper bound", path,
            number_grouped(profile->facts.peaks).text);
}

bool reader_add_mixed_files(Profile *profile, char *const *paths, size_t count,
                            const PartListener *listener, FileTaker *take)
{
    RunFiles files = run_files_find(paths, count);
    Reading reading = {profile, listener, ledger_new(), label_chooser_new(), {.files = &files}};
    bool is_read = true;
    for (size_t i = 0; is_read && i < files.count; i++) {
        const RunFile *file = &files.items[i];
        if (file->run_name)
            ledger_expect_whole(&reading.ledger, file->origin.run, file->run_name);
        if (!profile->first_path)
            profile->first_path = file->run_name;
        if (!is_placeholder(&files, i) && !ledger_has_part(&reading.ledger, &file->origin))
            is_read = read_file(&reading, file->path, take);
    }
    if (is_read)
        ledger_close(&reading.ledger, profile);
    is_read = is_read && label_chooser_check(&reading.chooser, paths[0]);
    if (is_read)
        tell_of_peaks(profile, name_of(paths[0]));
    map_clear(&reading.peaks.largest);
    map_clear(&reading.chooser.calls);
    ledger_free(&reading.ledger);
    free(files.items);
    return is_read;
}

bool reader_add_files(Profile *profile, char *const *paths, size_t count,
                      const PartListener *listener)
{
    return reader_add_mixed_files(profile, paths, count, listener, NULL);
}

bool reader_add_file(Profile *profile, const char *path, const PartListener *listener)
{
    return reader_add_files(profile, (char *[]){(char *)path}, 1, listener);
}

bool reader_read_timeline(Timeline *timeline, char *const *paths, size_t count)
{
    *timeline = timeline_new();
    Profile *profile = profile_new(NO_POSITIONS);
    profile->timeline = timeline;
    bool is_read = reader_add_files(profile, paths, count, NULL);
    profile_free(profile);
    return is_read;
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
