// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/joining.h"

#include "base/message.h"
#include "base/output.h"
#include "base/text.h"
#include "model/profile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// KCachegrind complains of a second "cmd:", so a later file keeps only the pid of its header.
// Returns false if the file cannot be read.
static bool copy_file(FILE *out, const char *path, bool is_first, const char *description)
{
    FILE *in = fopen(path, "r");
    if (!in)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    bool is_in_header = true;
    for (ssize_t length; (length = getline(&line, &capacity, in)) > 0;) {
        bool ends_header = is_in_header && text_after(line, "part:");
        is_in_header &= !ends_header;
        if (is_first || !is_in_header || text_after(line, "pid:"))
            fwrite(line, 1, (size_t)length, out);
        if (ends_header && description)
            fprintf(out, "desc: %s\n", description);
    }
    free(line);
    bool is_read = feof(in);
    fclose(in);
    return is_read;
}

void joining_append_to_first(List *files, bool has_left_orphans)
{
    if (files->count == 1 && !has_left_orphans)
        return;
    Output output = output_open(files->items[0]);
    for (size_t i = 0; i < files->count; i++) {
        bool is_marked = i == 0 && has_left_orphans;
        if (!copy_file(output.stream, files->items[i], i == 0,
                       is_marked ? ORPHANS_DESCRIPTION : NULL)) {
            int error = errno;
            if (output.temporary)
                unlink(output.temporary);
            fail("%s: %s", files->items[i], strerror(error));
        }
    }
    output_commit(&output);
    List joined = {0};
    list_add(&joined, files->items[0]);
    for (size_t i = 1; i < files->count; i++) {
        if (unlink(files->items[i]) != 0)
            message("warning: cannot remove %s, which is now part of %s: %s", files->items[i],
                    files->items[0], strerror(errno));
    }
    list_free(files);
    *files = joined;
}
