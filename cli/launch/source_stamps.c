// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/source_stamps.h"

#include "base/lines.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "model/profile.h"
#include "names/script_names.h"
#include "select/hiding.h"
#include "source/source_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The tool's last line has a count for each event.
enum { LONGEST_TOTALS = 4096 };

// What follows the key and any alias, or NULL if the line has another key.
static const char *value_of(const char *line, const char *key)
{
    const char *name = text_after(line, key);
    bool has_alias = name && *name == '(' && is_digit(name[1]) && strchr(name, ')');
    return has_alias ? skip_blanks(strchr(name, ')') + 1) : name;
}

// The files are the tool's own, so a glance at each line finds the sources. That takes a fraction
// of the time of reading the costs.
static void find_sources(const char *path, Map *names)
{
    static const char *const keys[] = {"fl=", "fi=", "fe=", "cfi=", "cfl=", "jfi="};
    Lines lines;
    if (!lines_open(&lines, path))
        return;
    for (const char *line; (line = lines_next(&lines));) {
        for (size_t i = 0; *line >= 'c' && i < COUNT_OF(keys); i++) {
            const char *name = value_of(line, keys[i]);
            if (name && *name)
                map_number(names, &(Name){name_of(name)});
        }
        const char *function = value_of(line + (*line == 'c'), "fn=");
        ScriptName script;
        if (function && script_names_split(function, &script))
            map_number(names, &script.file);
    }
    lines_close(&lines);
}

static void write_stamp(FILE *out, Name path, struct timespec run_started, bool keeps_text)
{
    struct timespec modified;
    struct timespec now;
    List lines = {0};
    bool is_kept = keeps_text && !hiding_is_system_file(path);
    RecordedSource source = {path, source_file_read(path, is_kept ? &lines : NULL), NULL};
    if (source.digest && source_file_exists(path, &modified)) {
        // A date in the future comes from another clock, and says nothing.
        clock_gettime(CLOCK_REALTIME, &now);
        bool was_edited = time_is_later(modified, run_started) && !time_is_later(modified, now);
        source.digest = was_edited ? UNKNOWN_DIGEST : source.digest;
        char *text = was_edited || !is_kept ? NULL : list_join_lines(&lines);
        source.text = text;
        profile_write_source(out, &source);
        free(text);
    }
    list_free(&lines);
}

static bool write_at(int file, const char *text, size_t length, off_t offset)
{
    for (ssize_t written = 0; length > 0; text += written, offset += written) {
        if ((written = pwrite(file, text, length, offset)) < 0)
            return false;
        length -= (size_t)written;
    }
    return true;
}

// Scripts expect a profile to end with its totals, so the stamps go before those. A file that ends
// otherwise is broken, and is left for the reader to refuse.
static bool insert_before_totals(int file, const char *stamps)
{
    char tail[LONGEST_TOTALS + 1] = {0};
    off_t size = lseek(file, 0, SEEK_END);
    off_t start = size > LONGEST_TOTALS ? size - LONGEST_TOTALS : 0;
    ssize_t length = pread(file, tail, LONGEST_TOTALS, start);
    const char *newline = length > 1 ? memrchr(tail, '\n', (size_t)length - 1) : NULL;
    if (!newline || !text_after(newline, "\ntotals:"))
        return length >= 0;
    const char *totals = newline + 1;
    off_t offset = start + (totals - tail);
    char *text = string_format("%s%s", stamps, totals);
    bool is_written = write_at(file, text, strlen(text), offset);
    int error = errno;
    if (!is_written && ftruncate(file, size) == 0)
        write_at(file, totals, strlen(totals), offset);
    free(text);
    errno = error;
    return is_written;
}

static bool insert_into(const char *path, const char *stamps)
{
    int file = open(path, O_RDWR | O_CLOEXEC);
    bool is_inserted = file >= 0 && insert_before_totals(file, stamps);
    int error = errno;
    if (file >= 0)
        close(file);
    errno = error;
    return is_inserted;
}

bool source_stamps_add(const List *files, struct timespec run_started, bool keeps_text)
{
    Map names = map_new(sizeof(Name), sizeof(Name));
    for (size_t i = 0; i < files->count; i++)
        find_sources(files->items[i], &names);
    char *stamps = NULL;
    size_t length = 0;
    FILE *out = string_stream(&stamps, &length);
    for (size_t i = 0; i < names.count; i++)
        write_stamp(out, *(Name *)map_at(&names, i), run_started, keeps_text);
    fclose(out);
    map_clear(&names);

    bool is_added = length == 0 || insert_into(files->items[0], stamps);
    if (!is_added)
        message("%scannot record the sources in %s: %s",
                keeps_text ? "" : "warning: ", files->items[0], strerror(errno));
    free(stamps);
    return is_added;
}

bool source_stamps_add_revision(const char *path, const char *revision)
{
    char *stamp = string_format(REVISION_COMMENT "%s\n", revision);
    bool is_added = insert_into(path, stamp);
    if (!is_added)
        message("cannot record the revision in %s: %s", path, strerror(errno));
    free(stamp);
    return is_added;
}
