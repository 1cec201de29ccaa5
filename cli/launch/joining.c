// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/joining.h"

#include "base/message.h"
#include "base/numbers.h"
#include "base/output.h"
#include "base/text.h"
#include "read/benchmarks.h"
#include "read/reader.h"
#include "read/run_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Writes a line of a part, unless it is a call of the timeline that is too short.
static void copy_line(FILE *out, const char *line, size_t length, uint64_t threshold)
{
    uint64_t number = 0;
    const char *rest = threshold ? text_after(line, TIMED_CALL_COMMENT) : NULL;
    if (rest && scan_number(&rest, &number) && number < threshold)
        return;
    rest = threshold ? text_after(line, TIMELINE_COMMENT) : NULL;
    if (rest && scan_number(&rest, &number))
        fprintf(out, TIMELINE_COMMENT "%s%s", number_plain(threshold).text, rest);
    else
        fwrite(line, 1, length, out);
}

// KCachegrind complains of a second "cmd:", so a later file keeps only the pid of its header.
// Returns false if the file cannot be read.
static bool copy_file(FILE *out, const char *path, bool is_first, uint64_t threshold)
{
    FILE *in = fopen(path, "r");
    if (!in)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    bool is_in_header = true;
    for (ssize_t length; (length = getline(&line, &capacity, in)) > 0;) {
        is_in_header &= !text_after(line, "part:");
        bool has_pid = is_in_header && text_after(line, "pid:");
        if (is_first && has_pid)
            fputs(MAIN_FILE_COMMENT "\n", out);
        if (!is_in_header || has_pid || (is_first && !text_after(line, MAIN_FILE_COMMENT)))
            copy_line(out, line, (size_t)length, threshold);
    }
    free(line);
    bool is_read = feof(in);
    fclose(in);
    return is_read;
}

// The files are removed only once the joined one is whole.
static void join(const char *name, const List *files, uint64_t threshold)
{
    Output output = output_open(name);
    for (size_t i = 0; i < files->count; i++) {
        if (!copy_file(output.stream, files->items[i], i == 0, threshold)) {
            int error = errno;
            if (output.temporary)
                unlink(output.temporary);
            fail("%s: %s", files->items[i], strerror(error));
        }
    }
    output_commit(&output);
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i], name) != 0 && unlink(files->items[i]) != 0)
            message("warning: cannot remove %s, which is now part of %s: %s", files->items[i], name,
                    strerror(errno));
    }
}

static bool is_readable(const char *name, Timeline *timeline)
{
    if (timeline)
        return reader_read_timeline(timeline, (char *[]){(char *)name}, 1);
    Benchmarks totals;
    bool is_read = benchmarks_read(&totals, (char *[]){(char *)name}, 1, GROUP_BY_LABEL, NULL);
    benchmarks_free(&totals);
    return is_read;
}

bool joining_gather(const char *name, bool is_wanted, bool has_timeline, List *files)
{
    RunFiles found = run_files_find((char *[]){(char *)name}, 1);
    for (const RunFile *file = found.items; file < found.items + found.count; file++) {
        list_add(files, file->path);
        is_wanted &=
            file->origin.starts_main_file || !file->trigger || !text_after(file->trigger, "dump");
    }
    free(found.items);
    if (!is_wanted || (files->count == 1 && strcmp(files->items[0], name) == 0))
        return true;
    Timeline timeline = timeline_new();
    bool is_read = is_readable(name, has_timeline ? &timeline : NULL);
    uint64_t threshold = timeline.threshold;
    timeline_free(&timeline);
    if (!is_read) {
        message("the files of %s were not joined, since one is bad", name);
        return false;
    }
    join(name, files, threshold);
    list_free(files);
    list_add(files, name);
    return true;
}
