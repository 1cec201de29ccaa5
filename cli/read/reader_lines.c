// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_lines.h"

#include "base/text.h"

#include <string.h>

// The number of counts on a cost line, and the first of them. Returns 0 if one is no number.
static size_t scan_counts(const Reader *reader, const char *line, uint64_t *first)
{
    for (int i = __builtin_popcount(reader->positions); i > 0; i--)
        line = skip_blanks(line + strcspn(line, " \t"));
    size_t count = 0;
    for (uint64_t other = 0; *line; line = skip_blanks(line)) {
        if (!scan_number(&line, count++ == 0 ? first : &other))
            return 0;
    }
    return count;
}

// Whether something shows that the file's last line lacks nothing but its newline.
static bool is_whole(const Reader *reader, const char *line)
{
    if (text_after(line, "totals:") || text_after(line, "summary:"))
        return true;
    uint64_t cost = 0;
    if (!is_cost_line(line) || scan_counts(reader, line, &cost) < reader->column_count)
        return false;
    if (reader->producer == PRODUCER_YAPPI) // It never ends its last line.
        return true;
    // Early versions of Xdebug write the summary within their last record.
    return reader->has_summary && (reader->producer == PRODUCER_XDEBUG ||
                                   saturating_add(reader->sums[0], cost) >= reader->summary[0]);
}

// Returns the file's last line, which has no newline, if it should be read.
static const char *judge_last_line(Reader *reader, const char *line)
{
    if (reader_is_strict(reader) || reader->column_count == 0 || is_whole(reader, line))
        return line;
    reader->is_cut = true;
    // The line may still be whole. It is kept if only the last of several counts is in doubt, and
    // in a file that no program has signed, since editors leave out the last newline too.
    uint64_t cost = 0;
    size_t counts = is_cost_line(line) ? scan_counts(reader, line, &cost) : 0;
    bool is_unsigned = reader->producer == PRODUCER_UNNAMED && !reader->has_summary;
    bool is_kept = counts == reader->column_count && (counts > 1 || is_unsigned);
    return is_kept ? line : NULL;
}

// Xdebug puts a rule of equals signs between the profiles that it appends to one file.
static bool is_skipped(const char *line, bool skips_comments)
{
    return *line == '\0' || (*line == '#' && skips_comments) ||
           (*line == '=' && text_after(line, "===="));
}

const char *reader_next_line(Reader *reader, bool skips_comments)
{
    const char *line = reader->unread_line;
    reader->unread_line = NULL;
    if (line)
        return line;
    while ((line = lines_next(&reader->lines)) && is_skipped(line, skips_comments))
        ;
    reader->is_cut |= reader->lines.has_cut_gzip;
    if (line && *line == '#') {
        reader->scope.is_inlined |= strcmp(line, INLINED_COMMENT) == 0;
        return line;
    }
    return line && reader->lines.lacks_newline ? judge_last_line(reader, line) : line;
}
