// SPDX-License-Identifier: GPL-2.0-or-later
#include "source/source_file.h"

#include "base/escape.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum { TAB_WIDTH = 8, MAX_SOURCE_MIB = 256 };

bool source_file_exists(const char *path, struct timespec *modified)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > (off_t)MAX_SOURCE_MIB << 20)
        return false;
    *modified = status.st_mtim;
    return true;
}

static char *printable(const char *line)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    for (size_t column = 0; *line;) {
        const char *start = line;
        size_t width = utf8_advance(&line);
        if (*start == '\t')
            width = (size_t)fprintf(out, "%*s", (int)(TAB_WIDTH - column % TAB_WIDTH), "");
        else
            fwrite(start, 1, (size_t)(line - start), out);
        column += width;
    }
    fclose(out);
    char *escaped = escape_plain_copy(text);
    free(text);
    return escaped;
}

Name source_file_read(const char *path, List *lines)
{
    FILE *file = source_file_exists(path, &(struct timespec){0}) ? fopen(path, "re") : NULL;
    if (!file)
        return NULL;
    char *line = NULL;
    size_t capacity = 0;
    uint64_t size = 0;
    uLong checksum = 0;
    while (getline(&line, &capacity, file) >= 0) {
        size_t length = strlen(line);
        while (length > 0 && strchr(" \t\r\n", line[length - 1]))
            length--;
        line[length] = '\n';
        checksum = crc32(checksum, (const Bytef *)line, (uInt)length + 1);
        size += length + 1;
        line[length] = '\0';
        if (lines)
            list_take(lines, printable(line));
    }
    free(line);
    fclose(file);
    char digest[32];
    snprintf(digest, sizeof digest, "%08lx-%" PRIu64, checksum, size);
    return name_of(digest);
}
