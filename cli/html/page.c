// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/page.h"

#include "base/output.h"

#include <string.h>

static void write_lines(FILE *out, const char *const *lines)
{
    for (; *lines; lines++)
        fprintf(out, "%s\n", *lines);
}

void page_write(const char *path, PageText text, void (*write_data)(FILE *out, void *data),
                void *data)
{
    Output output = output_open(path);
    for (const char *const *line = text.html; *line; line++) {
        if (strcmp(*line, "@STYLE@") == 0)
            write_lines(output.stream, text.css);
        else if (strcmp(*line, "@SCRIPT@") == 0)
            write_lines(output.stream, text.js);
        else if (strcmp(*line, "@DATA@") == 0)
            write_data(output.stream, data);
        else
            fprintf(output.stream, "%s\n", *line);
    }
    output_commit(&output);
}
