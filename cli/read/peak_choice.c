// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/peak_choice.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    uint64_t process, thread;
    Name run, label;
} BenchmarkId;

typedef struct {
    BenchmarkId id;
    uint64_t peak;
    bool is_taken;
} LargestCall;

static BenchmarkId id_of(const Part *part)
{
    return (BenchmarkId){part->origin.process, part->thread, part->origin.run, part->label};
}

// Counts from 1, and is 0 if there is no such event.
static size_t peak_column(const char *names)
{
    List words = {0};
    list_add_words(&words, names, " \t");
    size_t column = words.count;
    while (column > 0 && strcmp(words.items[column - 1], PEAK_EVENT) != 0)
        column--;
    list_free(&words);
    return column;
}

static void note_summary(Map *largest, const Part *part, const char *counts, size_t column)
{
    uint64_t peak = 0;
    for (size_t i = 0; i < column; i++) {
        counts = skip_blanks(counts);
        peak = scan_number(&counts, &peak) ? peak : 0;
    }
    BenchmarkId id = id_of(part);
    LargestCall *call = map_get(largest, &id);
    call->peak = larger(call->peak, peak);
}

static void look_through(Map *largest, Lines *lines)
{
    Part part = {0};
    size_t column = 0;
    for (const char *line, *value; (line = lines_next(lines));) {
        if ((value = text_after(line, "events:"))) {
            column = peak_column(value);
        } else if ((value = text_after(line, "thread:"))) {
            parse_number(skip_blanks(value), &part.thread);
        } else if ((value = text_after(line, "# label="))) {
            part.label = name_of(skip_blanks(value));
        } else if ((value = text_after(line, "# label-calls="))) {
            parse_number(value, &part.label_calls);
        } else if ((value = text_after(line, "summary:"))) {
            if (part.label && part.label_calls > 0)
                note_summary(largest, &part, value, column);
            part = (Part){0};
        } else if ((value = text_after(line, "desc:"))) {
            origin_read_description(&part.origin, skip_blanks(value));
        } else if (*line == '#') {
            origin_read_comment(&part.origin, line);
        }
    }
}

static void look_through_files(PeakChooser *chooser)
{
    chooser->has_looked = true;
    chooser->largest = map_new(sizeof(BenchmarkId), sizeof(LargestCall));
    for (size_t i = 0; i < chooser->files->count; i++) {
        Name path = chooser->files->items[i].path;
        struct stat status;
        Lines lines;
        if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            lines_open(&lines, path)) {
            look_through(&chooser->largest, &lines);
            lines_close(&lines);
        }
    }
}

bool peak_chooser_wants(PeakChooser *chooser, const Part *part, uint64_t peak)
{
    if (!part->label || part->label_calls == 0 || peak == 0)
        return true;
    if (!chooser->has_looked)
        look_through_files(chooser);
    BenchmarkId id = id_of(part);
    LargestCall *call = map_find(&chooser->largest, &id);
    if (!call)
        return true;
    bool is_wanted = peak >= call->peak && !call->is_taken;
    call->is_taken |= is_wanted;
    return is_wanted;
}
