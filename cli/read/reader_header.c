// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_header.h"

#include "read/reader_body.h"
#include "read/reader_callees.h"
#include "read/reader_data.h"
#include "read/reader_extensions.h"
#include "read/reader_producers.h"
#include "read/reader_run.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KEPT_DESCRIPTIONS = 64 };

static void begin_part(Reader *reader)
{
    reader->stage = IN_HEADER;
    reader->part.thread = 0;
    reader->part.thread_name = reader->part.trigger = NULL;
    reader->has_summary = false;
    reader->early_totals = NULL;
    memset(reader->sums, 0, sizeof reader->sums);
    list_free(&reader->descriptions);
    reader_reset_scope(reader);
}

bool reader_enter_body(Reader *reader)
{
    if (reader->stage == IN_BODY)
        return true;
    if (reader->column_count == 0)
        return lines_reject(&reader->lines, "not a callgrind profile: no 'events:' line so far");
    if (reader->stage == BETWEEN_PARTS)
        begin_part(reader);
    reader->stage = IN_BODY;
    reader->lines.accepts_cut_gzip = !reader_is_strict(reader);
    return reader_run_place_part(reader);
}

static void keep_shared_descriptions(List *shared, const List *own)
{
    List kept = {0};
    for (size_t i = 0; i < shared->count; i++) {
        size_t match = 0;
        while (match < own->count && strcmp(shared->items[i], own->items[match]) != 0)
            match++;
        if (match < own->count)
            list_add(&kept, shared->items[i]);
    }
    list_free(shared);
    *shared = kept;
}

static void record_header(const Reader *reader, Profile *profile)
{
    if (profile->part_count++ == 0) {
        profile->pid = reader->part.pid;
        list_add_all(&profile->descriptions, reader->descriptions.items);
    }
    keep_shared_descriptions(&profile->descriptions, &reader->descriptions);
    if (profile->pid != reader->part.pid)
        profile->pid = 0;
    if (!profile->command)
        profile->command = reader->command;
    profile->positions_in_all &= reader->positions;
    profile->positions_in_any |= reader->positions;
    profile->traits[TRAIT_CACHEGRIND] |= reader->producer == PRODUCER_CACHEGRIND;
    profile->traits[TRAIT_PLAIN_NAMES] |= reader_has_plain_names(reader);
}

static bool accept_part(Reader *reader)
{
    if (!reader_run_place_part(reader))
        return false;
    Profile *profile = reader->profile;
    for (size_t i = 0; i < profile->events.count; i++) {
        if (__builtin_add_overflow(profile->totals[i], reader->sums[i], &profile->totals[i]))
            return lines_reject(&reader->lines, "the total of %s needs more than 64 bits",
                                profile->events.names[i]);
    }
    if (!reader_end_stacks(reader) || !reader_end_data(reader))
        return false;
    reader_end_source(reader);
    reader_add_waiting_calls(reader);
    reader_run_end_part(reader);
    reader->stage = BETWEEN_PARTS;
    const PartListener *listener = reader->reading->listener;
    if (!reader_run_drop_unwanted(reader)) {
        record_header(reader, profile);
        if (listener)
            listener->part_read(&reader->part, profile, listener->data);
    }
    reader_run_forget_part(reader);
    return true;
}

static void warn_of_excess(const Reader *reader, const char *key, uint64_t stated, uint64_t sum)
{
    message("%s: warning: '%s:' says %" PRIu64 ", but the cost lines add up to %" PRIu64,
            reader->lines.path, key, stated, sum);
}

// stackprof's total includes the samples that it gives no cost line.
static bool close_with_totals(Reader *reader, const char *value)
{
    const Events *events = &reader->profile->events;
    uint64_t totals[MAX_EVENTS];
    if (!reader_scan_costs(reader, value, totals))
        return false;
    bool is_strict = reader_is_strict(reader);
    for (size_t i = 0; i < events->count; i++) {
        if (totals[i] > reader->sums[i] && !is_strict)
            warn_of_excess(reader, "totals", totals[i], reader->sums[i]);
        else if (totals[i] < reader->sums[i] && !is_strict && reader->lines.lacks_newline)
            reader->is_cut = true;
        else if (totals[i] != reader->sums[i])
            return lines_reject(&reader->lines,
                                "the total of %s is given as %" PRIu64
                                ", but the cost lines add up to %" PRIu64,
                                events->names[i], totals[i], reader->sums[i]);
    }
    return accept_part(reader);
}

// Ends a part that has no closing line. Whether that means it was cut short depends on who wrote
// it: the format lets a "summary:" exceed the cost lines, and converters make use of that.
bool reader_end_part(Reader *reader)
{
    Lines *lines = &reader->lines;
    if (reader->producer == PRODUCER_CACHEGRIND)
        return lines_reject(lines, "the file is truncated: it ends without 'summary:'");
    if (reader_is_strict(reader))
        return lines_reject(lines, "the file is truncated: a part ends without 'totals:'");
    if (reader->early_totals && !reader->is_cut)
        return close_with_totals(reader, reader->early_totals);
    if (reader->is_cut) // That gets a warning of its own.
        return accept_part(reader);

    if (reader->producer == PRODUCER_STACKPROF)
        reader_warn_incomplete(reader, "there is no 'totals:' line");
    else if (reader->producer == PRODUCER_XDEBUG && !reader->has_summary)
        reader_warn_incomplete(reader, "there is no 'summary:' line");
    else if (reader->producer != PRODUCER_XDEBUG && reader->has_summary &&
             reader->summary[0] > reader->sums[0])
        warn_of_excess(reader, "summary", reader->summary[0], reader->sums[0]);
    return accept_part(reader);
}

// Valgrind's tools close a part with this line. The format lets it stand anywhere, so one that the
// cost lines have not reached yet is checked when the part ends.
static bool read_totals(Reader *reader, const char *value)
{
    uint64_t first = 0;
    const char *cursor = value;
    bool is_early =
        !reader_is_strict(reader) && reader->stage != BETWEEN_PARTS &&
        (reader->stage == IN_HEADER || (scan_number(&cursor, &first) && first > reader->sums[0]));
    if (is_early)
        reader->early_totals = name_of(value);
    return is_early || (reader_enter_body(reader) && close_with_totals(reader, value));
}

static bool read_summary(Reader *reader, const char *value)
{
    if (reader->stage == BETWEEN_PARTS || reader->column_count == 0)
        return true;
    if (reader->producer == PRODUCER_CACHEGRIND && reader->stage == IN_BODY)
        return read_totals(reader, value);
    if (reader->producer == PRODUCER_CACHEGRIND) // Cachegrind's own comes last.
        reader->producer = PRODUCER_UNNAMED;
    reader->has_summary = true;
    return reader_scan_costs(reader, value, reader->summary);
}

static bool scan_event_names(Reader *reader, const char *text, Events *events)
{
    for (; *text; text = skip_blanks(text)) {
        size_t length = strcspn(text, " \t");
        Name name = name_intern(text, length);
        if (events->count == MAX_EVENTS)
            return lines_reject(&reader->lines, "more than %d events", MAX_EVENTS);
        if (events_index(events, name) >= 0)
            return lines_reject(&reader->lines, "the event %s is listed twice", name);
        events->names[events->count++] = name;
        text += length;
    }
    return events->count > 0 || lines_reject(&reader->lines, "'events:' names no event");
}

static bool read_events(Reader *reader, const char *value)
{
    Profile *profile = reader->profile;
    Events own = {0};
    if (!scan_event_names(reader, value, &own))
        return false;
    if (profile->events.count == 0) {
        profile_set_events(profile, own.names, own.count);
        profile->first_path = profile->first_path ? profile->first_path : reader->lines.path;
        for (size_t i = 0; i < own.count; i++)
            profile->keeps_stacks |= events_is_missing_from_calls(own.names[i]);
    }
    bool are_same = own.count == profile->events.count;
    for (size_t column = 0; are_same && column < own.count; column++) {
        int index = events_index(&profile->events, own.names[column]);
        reader->columns[column] = (size_t)index;
        are_same = index >= 0;
    }
    reader->column_count = own.count;
    if (!are_same) {
        char *expected = events_join(&profile->events);
        lines_reject(&reader->lines, "the events are '%s', but %s has '%s'", value,
                     profile->first_path, expected);
        free(expected);
    }
    return are_same;
}

static Name trimmed_name(const char *start, const char *end)
{
    start = skip_blanks(start);
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return name_intern(start, (size_t)(end - start));
}

// NAME [= FORMULA] [: DESCRIPTION]
static bool read_event_note(Reader *reader, const char *value)
{
    const char *name_end = value + strcspn(value, "=:");
    const char *colon = strchrnul(name_end, ':');
    EventNote note = {
        .name = trimmed_name(value, name_end),
        .formula = *name_end == '=' ? trimmed_name(name_end + 1, colon) : NULL,
        .description = *colon ? name_of(skip_blanks(colon + 1)) : NULL,
    };
    return events_add_note(&reader->profile->events, note) ||
           lines_reject(&reader->lines, "more than %d events are described", MAX_EVENTS);
}

static bool read_positions(Reader *reader, const char *value)
{
    const char *rest = value;
    reader->positions = NO_POSITIONS;
    for (unsigned kind = 0; kind < POSITION_KINDS; kind++) {
        if (key_is(rest, strcspn(rest, " \t"), position_names[kind])) {
            reader->positions |= 1U << kind;
            rest = skip_blanks(rest + strlen(position_names[kind]));
        }
    }
    if (*rest || !reader->positions)
        return lines_reject(&reader->lines,
                            "positions are instr, bb and line, in that order, not '%.60s'", value);
    return true;
}

static bool read_version(Reader *reader, const char *value)
{
    const char *rest = value;
    uint64_t major = 0;
    return (scan_number(&rest, &major) && major <= 1) ||
           lines_reject(&reader->lines, "version '%.20s' of the format is not supported", value);
}

static bool read_command(Reader *reader, const char *value)
{
    reader->command = *value ? name_of(value) : NULL;
    return true;
}

static bool read_description(Reader *reader, const char *value)
{
    const char *thread_name = text_after(value, "Thread name:");
    if (thread_name)
        reader->part.thread_name = name_of(skip_blanks(thread_name));
    const char *trigger = text_after(value, "Trigger:");
    if (trigger)
        reader->part.trigger = name_of(skip_blanks(trigger));
    const char *command = text_after(value, "Command:");
    if (command && reader->producer == PRODUCER_ARCGRIND)
        reader->part.command = name_of(skip_blanks(command));
    origin_read_description(&reader->part.origin, value);
    run_facts_read_description(&reader->part.facts, value);
    Trait trait = 0;
    while (trait < TRAIT_KINDS && strcmp(value, trait_descriptions[trait]) != 0)
        trait++;
    if (strcmp(value, ORPHANS_DESCRIPTION) == 0)
        reader_warn_incomplete(reader, "the program left processes running");
    else if (trait == TRAIT_INCOMPLETE)
        reader_warn_incomplete(reader, "it was merged from a file that ended early");
    else if (trait < TRAIT_KINDS)
        reader->profile->traits[trait] = true;
    else if (reader->descriptions.count < MAX_KEPT_DESCRIPTIONS)
        list_add(&reader->descriptions, value);
    reader->profile->keeps_stacks |= trait == TRAIT_JOINED_TIERS;
    return true;
}

static bool read_id(Reader *reader, const char *value, uint64_t *id)
{
    return parse_number(value, id) ||
           lines_reject(&reader->lines, "expected a number, not '%.20s'", value);
}

static bool read_pid(Reader *reader, const char *value)
{
    return read_id(reader, value, &reader->part.pid);
}

static bool read_thread(Reader *reader, const char *value)
{
    return read_id(reader, value, &reader->part.thread);
}

static bool read_part_number(Reader *reader, const char *value)
{
    return read_id(reader, value, &reader->part.number);
}

bool reader_header_line(Reader *reader, const char *line, size_t key_length)
{
    static const struct {
        const char *key;
        bool (*read)(Reader *reader, const char *value); // NULL if it only tells the producer.
        bool opens_part;
    } keys[] = {
        {"version", read_version, true},  {"creator", NULL, true},
        {"pid", read_pid, true},          {"thread", read_thread, true},
        {"part", read_part_number, true}, {"cmd", read_command, true},
        {"desc", read_description, true}, {"positions", read_positions, true},
        {"event", read_event_note, true}, {"events", read_events, true},
        {"summary", read_summary, false}, {"totals", read_totals, false},
    };
    const char *value = skip_blanks(line + key_length + 1);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!key_is(line, key_length, keys[i].key))
            continue;
        if (keys[i].opens_part && reader->stage == IN_BODY && !reader_end_part(reader))
            return false;
        if (keys[i].opens_part && reader->stage == BETWEEN_PARTS)
            begin_part(reader);
        reader_recognise_producer(reader, keys[i].key, value);
        return !keys[i].read || keys[i].read(reader, value);
    }
    return true; // Producers add keys of their own, and none of them carries cost.
}
