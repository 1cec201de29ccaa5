// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/labelling.h"

#include "base/message.h"
#include "base/numbers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "model/origin.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LABEL_COMMENT "# label="

typedef struct {
    FILE *out;
    const char *command;
    Labelling labelling;
    bool has_parts, has_label;
} Copy;

static void write_line(FILE *out, const char *key, const char *text)
{
    fputs(key, out);
    utf8_write_printable(out, text);
    fputc('\n', out);
}

// A profile has one header. Of the others, each run keeps what shows that it is whole.
static void copy_header_line(const Copy *copy, const char *line)
{
    if (copy->command && text_after(line, "cmd:"))
        write_line(copy->out, "cmd: ", copy->command);
    else if (copy->command || text_after(line, "pid:") || text_after(line, MAIN_FILE_COMMENT))
        fputs(line, copy->out);
}

static bool is_harness_work(const char *line, uint64_t most)
{
    const char *value = text_after(line, "# other-threads=");
    uint64_t count = 0;
    return value && scan_number(&value, &count) && count <= most;
}

// A label of the part's own comes later than the one that is added here, and so overrides it.
static void copy_part_line(Copy *copy, const char *line)
{
    Labelling labelling = copy->labelling;
    const char *label = labelling.replaced ? text_after(line, LABEL_COMMENT) : NULL;
    bool is_replaced = label && text_after(label, labelling.replaced);
    bool is_added = labelling.label && !labelling.replaced && text_after(line, "part:");
    if (!is_replaced && !is_harness_work(line, labelling.harness_work))
        fputs(line, copy->out);
    if (is_replaced || is_added)
        write_line(copy->out, LABEL_COMMENT, labelling.label);
    if (is_added)
        fprintf(copy->out, "# label-calls=%d\n", !copy->has_label);
    copy->has_label |= is_replaced || is_added;
}

bool labelling_append(FILE *out, const char *path, const char *command, Labelling labelling)
{
    Copy copy = {out, command, labelling, false, false};
    FILE *in = fopen(path, "r");
    char *line = NULL;
    size_t capacity = 0;
    while (in && getline(&line, &capacity, in) > 0) {
        copy.has_parts |= text_after(line, "part:") != NULL;
        if (copy.has_parts)
            copy_part_line(&copy, line);
        else
            copy_header_line(&copy, line);
    }
    bool is_read = in && feof(in);
    bool is_labelled = copy.has_label || !labelling.label;
    if (!is_read)
        message("%s: %s", path, strerror(errno));
    else if (!is_labelled)
        message("nothing was measured for %s", labelling.label);
    free(line);
    if (in)
        fclose(in);
    return is_read && is_labelled;
}
