// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_data.h"

#include "base/text.h"
#include "read/reader_body.h"
#include "read/reader_run.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_CACHE_LINE = 1 << 20 };

static bool begin_data(Reader *reader, const char *value)
{
    DataScope *scope = &reader->data;
    uint64_t line_size = 0;
    if (reader->column_count == 0 || reader->stage == BETWEEN_PARTS || scope->has_begun)
        return lines_reject(&reader->lines, "data belongs once in a part, after 'events:'");
    if (!parse_number(value, &line_size) || line_size == 0 || line_size > LONGEST_CACHE_LINE)
        return lines_reject(&reader->lines, "expected the size of a cache line");
    reader->stage = IN_BODY;
    if (!reader_run_place_part(reader))
        return false;
    Name unknown = name_of(UNKNOWN_NAME);
    *scope = (DataScope){
        .has_begun = true, .function = {unknown, unknown, unknown}, .functions = scope->functions};
    scope->functions.count = 0;
    reader->profile->data.part_count++;
    reader->profile->data.line_size = line_size;
    return true;
}

static bool scan_numbers(Reader *reader, const char **cursor, uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!scan_number(cursor, &numbers[i]))
            return lines_reject(&reader->lines, "expected a number at '%.40s'", *cursor);
        *cursor = skip_blanks(*cursor);
    }
    return true;
}

static bool read_number_and_name(Reader *reader, const char *text, uint64_t *number, Name *name)
{
    if (!scan_numbers(reader, &text, number, 1))
        return false;
    *name = name_of(text);
    return true;
}

static bool read_row(Reader *reader, const char *text)
{
    size_t length = strcspn(text, " ");
    if (length == 0 || !text[length])
        return lines_reject(&reader->lines, "expected a kind of data and a name");
    reader->data.row =
        (DataRow){.kind = name_intern(text, length), .name = name_of(skip_blanks(text + length))};
    return true;
}

// Scans an offset in the row that has been described last.
static bool scan_place(Reader *reader, const char **cursor, DataPlace *place)
{
    if (!reader->data.row.kind)
        return lines_reject(&reader->lines, "this line belongs after a '# data-row='");
    place->row = map_number(&reader->profile->data.rows, &reader->data.row);
    return scan_numbers(reader, cursor, &place->offset, 1);
}

static bool read_field(Reader *reader, const char *text)
{
    DataField field = {0};
    if (!scan_place(reader, &text, &field.place) ||
        !read_number_and_name(reader, text, &field.size, &field.name))
        return false;
    *(DataField *)map_get(&reader->profile->data.fields, &field.place) = field;
    return true;
}

// OFFSET FUNCTION LOADED UNUSED COST...
static bool read_cost(Reader *reader, const char *text)
{
    enum { FUNCTION, LOADED, UNUSED, NUMBERS };
    DataScope *scope = &reader->data;
    DataCostKey key = {0};
    uint64_t numbers[NUMBERS] = {0};
    uint64_t costs[MAX_EVENTS];
    if (!scan_place(reader, &text, &key.place) || !scan_numbers(reader, &text, numbers, NUMBERS) ||
        !reader_scan_costs(reader, text, costs))
        return false;
    if (numbers[FUNCTION] == 0 || numbers[FUNCTION] > scope->functions.count)
        return lines_reject(&reader->lines, "function %" PRIu64 " was never defined",
                            numbers[FUNCTION]);
    if (numbers[UNUSED] > numbers[LOADED])
        return lines_reject(&reader->lines, "more bytes are unused than were loaded");
    key.function = scope->functions.items[numbers[FUNCTION] - 1];
    DataCost *sum = map_get(&reader->profile->data.costs, &key);
    sum->loaded = saturating_add(sum->loaded, numbers[LOADED]);
    sum->unused = saturating_add(sum->unused, numbers[UNUSED]);
    costs_add(sum->cost, costs, reader->column_count);
    costs_add(scope->sums, costs, reader->column_count);
    return true;
}

bool reader_data_line(Reader *reader, const char *rest)
{
    DataScope *scope = &reader->data;
    const char *value = NULL;
    if (*rest == '=')
        return begin_data(reader, rest + 1);
    if (!scope->has_begun)
        return true;
    if ((value = text_after(rest, "-cost=")))
        return read_cost(reader, value);
    if ((value = text_after(rest, "-field=")))
        return read_field(reader, value);
    if ((value = text_after(rest, "-row=")))
        return read_row(reader, value);
    if ((value = text_after(rest, "-place=")))
        return read_number_and_name(reader, value, &scope->row.line, &scope->row.file);
    if ((value = text_after(rest, "-type=")))
        return read_number_and_name(reader, value, &scope->row.size, &scope->row.type);
    if ((value = text_after(rest, "-type-from=")))
        scope->row.type_from = name_of(value);
    if ((value = text_after(rest, "-ob=")))
        scope->function.object = name_of(value);
    if ((value = text_after(rest, "-fl=")))
        scope->function.file = name_of(value);
    if ((value = text_after(rest, "-fn="))) {
        scope->function.name = name_of(value);
        numbers_add(&scope->functions,
                    map_number(&reader->profile->data.functions, &scope->function));
    }
    return true;
}

bool reader_end_data(Reader *reader)
{
    const Events *events = &reader->profile->events;
    DataScope *scope = &reader->data;
    for (size_t i = 0; scope->has_begun && i < events->count; i++) {
        if (data_has_event(events->names[i]) && scope->sums[i] != reader->sums[i])
            return lines_reject(&reader->lines,
                                "the data adds up to %" PRIu64
                                " %s, but the cost lines to %" PRIu64,
                                scope->sums[i], events->names[i], reader->sums[i]);
    }
    scope->has_begun = false;
    return true;
}
