// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_extensions.h"

#include "base/text.h"
#include "read/reader_body.h"
#include "read/reader_data.h"
#include "read/reader_run.h"
#include "read/reader_scripts.h"
#include "read/reader_timeline.h"

#include <inttypes.h>
#include <string.h>
#include <stdlib.h>

// The rest of a file of a later version is still a callgrind profile.
static bool read_version(Reader *reader, const char *value)
{
    uint64_t version = 0;
    reader->has_extensions = parse_number(value, &version) && version == FORMAT_VERSION;
    if (!reader->has_extensions)
        message("%s: warning: Arcgrind's format %.20s is unknown to this release, so stacks and "
                "build ids are not read",
                reader->lines.path, value);
    return true;
}

static bool read_build_id(Reader *reader, const char *value)
{
    size_t length = strcspn(value, " ");
    if (length == 0 || !value[length])
        return lines_reject(&reader->lines, "expected a build id and an object");
    map_number(&reader->profile->build_ids,
               &(BuildId){name_of(skip_blanks(value + length)), name_intern(value, length)});
    return true;
}

static bool read_revision(Profile *profile, const char *value)
{
    Name revision = name_of(skip_blanks(value));
    profile->has_mixed_revisions |= profile->revision && profile->revision != revision;
    profile->revision = *revision && !profile->has_mixed_revisions ? revision : NULL;
    return true;
}

void reader_end_source(Reader *reader)
{
    SourceScope *scope = &reader->source;
    if (scope->lines.count > 0) {
        char *text = list_join_lines(&scope->lines);
        scope->source.text = name_of(text);
        free(text);
    }
    if (scope->source.path)
        profile_add_source(reader->reading->profile, scope->source);
    list_free(&scope->lines);
    *scope = (SourceScope){0};
}

static bool read_source(Reader *reader, const char *value)
{
    size_t length = strcspn(value, " ");
    if (length == 0 || !value[length])
        return lines_reject(&reader->lines, "expected a digest and a source file");
    reader_end_source(reader);
    reader->source.source =
        (RecordedSource){name_of(skip_blanks(value + length)), name_intern(value, length), NULL};
    return true;
}

static bool begin_stacks(Reader *reader)
{
    if (reader->column_count == 0 || reader->stage == BETWEEN_PARTS || reader->stacks.has_begun)
        return lines_reject(&reader->lines, "stacks belong once in a part, after 'events:'");
    StackScope *stacks = &reader->stacks;
    reader->stage = IN_BODY;
    if (!reader_run_place_part(reader))
        return false;
    if (!reader->profile->keeps_stacks)
        return true;
    stacks->has_begun = true;
    stacks->frame.file = stacks->frame.object = name_of(UNKNOWN_NAME);
    stacks->frames.count = stacks->path.count = 0;
    memset(stacks->sums, 0, sizeof stacks->sums);
    return true;
}

static bool scan_field(const char **cursor, uint64_t *number)
{
    *cursor = skip_blanks(*cursor);
    return scan_number(cursor, number);
}

// DEPTH FRAME [~]CALLS COST...
static bool read_node(Reader *reader, const char *text)
{
    StackScope *stacks = &reader->stacks;
    uint64_t depth = 0;
    uint64_t frame = 0;
    bool has_place = scan_field(&text, &depth) && scan_field(&text, &frame);
    text = skip_blanks(text);
    Calls calls = {.is_estimate = *text == '~'};
    text += calls.is_estimate;
    if (!has_place || !scan_number(&text, &calls.count))
        return lines_reject(&reader->lines, "expected a depth, a frame and a number of calls");
    if (depth == 0 || depth > stacks->path.count + 1)
        return lines_reject(&reader->lines, "a node at depth %" PRIu64 " has no parent", depth);
    if (frame == 0 || frame > stacks->frames.count)
        return lines_reject(&reader->lines, "frame %" PRIu64 " was never defined", frame);
    uint64_t costs[MAX_EVENTS];
    if (!reader_scan_costs(reader, text, costs))
        return false;
    costs_add(stacks->sums, costs, reader->column_count);
    stacks->path.count = depth - 1;
    NodeKey key = {depth > 1 ? stacks->path.items[depth - 2] : 0, stacks->frames.items[frame - 1]};
    numbers_add(&stacks->path, call_tree_add(&reader->profile->tree, key, calls, costs));
    return true;
}

static Name name_in(const char *value)
{
    value = skip_blanks(value);
    return name_of(*value ? value : UNKNOWN_NAME);
}

static bool read_stack_line(Reader *reader, const char *line)
{
    StackScope *stacks = &reader->stacks;
    const char *value = NULL;
    if ((value = text_after(line, "# node=")))
        return read_node(reader, value);
    if ((value = text_after(line, "# frame-ob=")))
        stacks->frame.object = name_in(value);
    if ((value = text_after(line, "# frame-fl=")))
        stacks->frame.file = name_in(value);
    if ((value = text_after(line, "# frame="))) {
        stacks->frame.name = name_in(value);
        Symbol symbol = reader_scripts_symbol(reader, stacks->frame);
        numbers_add(&stacks->frames, map_number(&reader->profile->tree.symbols, &symbol));
    }
    return true;
}

bool reader_comment_line(Reader *reader, const char *line)
{
    const char *value = NULL;
    if ((value = text_after(line, FORMAT_COMMENT)))
        return read_version(reader, value);
    if (!reader->has_extensions)
        return true;
    if (text_after(line, "# tl-") || text_after(line, TIMELINE_COMMENT))
        return reader_timeline_comment(reader, line);
    if ((value = text_after(line, "# build-id=")))
        return read_build_id(reader, value);
    if ((value = text_after(line, "# data")))
        return reader_data_line(reader, value);
    if ((value = text_after(line, REVISION_COMMENT)))
        return read_revision(reader->reading->profile, value);
    if ((value = text_after(line, SOURCE_COMMENT)))
        return read_source(reader, value);
    if ((value = text_after(line, SOURCE_LINE_COMMENT))) {
        list_add(&reader->source.lines, value);
        return true;
    }
    if ((value = text_after(line, ALLOCATOR_COMMENT)))
        reader->part.facts.unseen_allocator = name_of(value);
    if (reader->stage != IN_BODY && !reader_run_comment(reader, line))
        return false;
    if (!reader->profile->keeps_stacks)
        return true;
    if (strcmp(line, "# stacks") == 0)
        return begin_stacks(reader);
    return !reader->stacks.has_begun || read_stack_line(reader, line);
}

bool reader_end_stacks(Reader *reader)
{
    Profile *profile = reader->profile;
    StackScope *stacks = &reader->stacks;
    if (!stacks->has_begun && !profile->path_without_stacks)
        profile->path_without_stacks = reader->lines.path;
    for (size_t i = 0; stacks->has_begun && i < profile->events.count; i++) {
        if (stacks->sums[i] != reader->sums[i])
            return lines_reject(&reader->lines,
                                "the stacks add up to %" PRIu64
                                " %s, but the cost lines to %" PRIu64,
                                stacks->sums[i], profile->events.names[i], reader->sums[i]);
    }
    stacks->has_begun = false;
    return true;
}
