// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/status.h"

#include "base/list.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/numbers.h"
#include "text/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Name key;
    const char *value;
} Field;

static Map parse_fields(const List *lines)
{
    Map fields = map_new(sizeof(Name), sizeof(Field));
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        const char *colon = strchr(line, ':');
        Name key = colon ? name_intern(line, (size_t)(colon - line)) : NULL;
        if (key)
            ((Field *)map_get(&fields, &key))->value = skip_blanks(colon + 1);
    }
    return fields;
}

// Empty if the reply has no such key.
static const char *field(const Map *fields, const char *key)
{
    const Field *found = map_find(fields, &(Name){name_of(key)});
    return found ? found->value : "";
}

static const char *thread_field(const Map *fields, const char *key, const char *thread)
{
    char full_key[96];
    snprintf(full_key, sizeof full_key, "%s-%s", key, thread);
    return field(fields, full_key);
}

static const char *frame_field(const Map *fields, const char *key, const char *thread,
                               uint64_t frame)
{
    char suffix[64];
    snprintf(suffix, sizeof suffix, "%s-%" PRIu64, thread, frame);
    return thread_field(fields, key, suffix);
}

// Of a list of costs, that of the first event.
static uint64_t first_number(const char *text)
{
    uint64_t number = 0;
    scan_number(&text, &number);
    return number;
}

static uint64_t depth_of(const Map *fields, const char *thread)
{
    return smaller(first_number(thread_field(fields, "frames", thread)), fields->count);
}

static void print_threads(const Map *fields, const List *threads, Name event, const Screen *screen)
{
    Table table = table_new(CELLS("Thread", event, "Function"));
    for (size_t i = 0; i < threads->count; i++) {
        const char *thread = threads->items[i];
        uint64_t cost = first_number(thread_field(fields, "events", thread));
        table_add(&table, CELLS(thread, number_grouped(cost).text),
                  frame_field(fields, "function", thread, depth_of(fields, thread)), NULL,
                  STYLE_PLAIN);
    }
    putchar('\n');
    table_print(&table, screen);
}

// Innermost first, as in a debugger.
static void print_stack(const Map *fields, const char *thread, const Screen *screen)
{
    char *heading = string_format("Thread %s", thread);
    Table table = table_new(CELLS("Frame", heading));
    uint64_t depth = depth_of(fields, thread);
    for (uint64_t i = 0; i <= depth; i++) {
        const char *function = frame_field(fields, "function", thread, depth - i);
        if (*function)
            table_add(&table, CELLS(number_grouped(i).text), function, NULL, STYLE_PLAIN);
    }
    putchar('\n');
    table_print(&table, screen);
    free(heading);
}

static void print_fields(const Map *fields, bool with_stacks)
{
    Screen screen = screen_for(stdout);
    if (strcmp(field(fields, "instrumentation"), "off") == 0) {
        screen_field(&screen, "State:", "instrumentation off");
        return;
    }
    const char *events = field(fields, "events");
    List threads = {0};
    list_add_words(&threads, field(fields, "threads"), " ");
    screen_field(&screen, "State:", "instrumentation on");
    screen_field(&screen, "Dumps:", field(fields, "part"));
    if (!with_stacks)
        print_threads(fields, &threads, name_intern(events, strcspn(events, " ")), &screen);
    for (size_t i = 0; with_stacks && i < threads.count; i++)
        print_stack(fields, threads.items[i], &screen);
    list_free(&threads);
}

bool status_print(const char *reply, bool with_stacks)
{
    List lines = {0};
    list_add_words(&lines, reply, "\n");
    Map fields = parse_fields(&lines);
    bool is_status = *field(&fields, "instrumentation") != '\0';
    if (is_status)
        print_fields(&fields, with_stacks);
    map_clear(&fields);
    list_free(&lines);
    return is_status;
}
