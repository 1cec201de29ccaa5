// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_timeline.h"

#include "base/text.h"
#include "read/reader_scripts.h"

#include <inttypes.h>
#include <string.h>

// Far above any real clock, and low enough for a threshold to rise past it.
#define LATEST_TIME (UINT64_C(1) << 60)

static Timeline *timeline_of(const Reader *reader)
{
    return reader->reading->profile->timeline;
}

// Leaves the cursor at the text after the numbers.
static bool scan_numbers(Reader *reader, const char **cursor, uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!scan_number(cursor, &numbers[i]))
            return lines_reject(&reader->lines, "expected %zu numbers in this line of the timeline",
                                count);
        *cursor = skip_blanks(*cursor);
    }
    return true;
}

static bool begin(Reader *reader, const char *text)
{
    enum { THRESHOLD, MOST_CALLS, LOST_ORDERINGS, LOST_SYSCALLS, FIELDS };
    uint64_t field[FIELDS] = {0};
    if (!scan_numbers(reader, &text, field, FIELDS))
        return false;
    Timeline *timeline = timeline_of(reader);
    timeline->threshold = larger(timeline->threshold, field[THRESHOLD]);
    timeline->most_calls = larger(timeline->most_calls, smaller(field[MOST_CALLS], INT32_MAX));
    timeline->lost_orderings += field[LOST_ORDERINGS];
    timeline->lost_syscalls += field[LOST_SYSCALLS];

    const Part *part = &reader->part;
    uint32_t number =
        map_number(&timeline->processes, &(ProcessKey){part->origin.run, part->origin.process});
    TimedProcess *process = timeline_process(timeline, number);
    process->pid = part->pid;
    if (part->origin.sequence >= process->sequence) {
        process->sequence = part->origin.sequence;
        process->command = part->command ? part->command : reader->command;
    }
    size_t next = timeline->orderings.count;
    APPEND(timeline->images) = (Image){number, part->origin.sequence, next, next};
    TimelineScope *scope = &reader->timeline;
    scope->has_begun = true;
    scope->process = number;
    scope->functions.count = 0;
    scope->function.file = scope->function.object = name_of(UNKNOWN_NAME);
    return true;
}

static bool find_function(Reader *reader, uint64_t number, uint32_t *function)
{
    const Numbers *functions = &reader->timeline.functions;
    if (number == 0 || number > functions->count)
        return lines_reject(&reader->lines, "function %" PRIu64 " was never defined", number);
    *function = functions->items[number - 1];
    return true;
}

// The thread must have run until that time.
static bool find_thread(Reader *reader, uint64_t number, uint64_t time, uint32_t *found)
{
    const Map *threads = &timeline_of(reader)->threads;
    const TimedThread *thread =
        map_find(threads, &(ThreadKey){reader->timeline.process, (uint32_t)number});
    if (!thread || number > UINT32_MAX)
        return lines_reject(&reader->lines, "thread %" PRIu64 " was never defined", number);
    if (time > thread->work)
        return lines_reject(&reader->lines, "this is after the end of thread %" PRIu64, number);
    *found = map_number_of(threads, thread);
    return true;
}

static bool read_thread(Reader *reader, const char *text)
{
    enum { NUMBER, CLOCK, IDLE, SPINS_IN, FIELDS };
    uint64_t field[FIELDS] = {0};
    uint32_t spins_in = NO_INDEX;
    if (!scan_numbers(reader, &text, field, FIELDS) ||
        (field[SPINS_IN] && !find_function(reader, field[SPINS_IN], &spins_in)))
        return false;
    if (field[NUMBER] > UINT32_MAX || field[CLOCK] > LATEST_TIME)
        return lines_reject(&reader->lines, "a thread's number or clock is too large");
    TimedThread *thread = map_get(&timeline_of(reader)->threads,
                                  &(ThreadKey){reader->timeline.process, (uint32_t)field[NUMBER]});
    if (!thread->name || spins_in != NO_INDEX)
        thread->spins_in = spins_in;
    if (field[CLOCK] >= thread->work) {
        thread->work = field[CLOCK];
        thread->name = name_of(text);
    }
    thread->idle += field[IDLE];
    return true;
}

static bool read_call(Reader *reader, const char *text)
{
    enum { LENGTH, THREAD, START, FUNCTION, FIELDS };
    uint64_t field[FIELDS] = {0};
    if (!scan_numbers(reader, &text, field, FIELDS))
        return false;
    TimedCall call = {.start = field[START], .length = field[LENGTH]};
    if (!find_thread(reader, field[THREAD], saturating_add(call.start, call.length),
                     &call.thread) ||
        !find_function(reader, field[FUNCTION], &call.function))
        return false;
    timeline_add_call(timeline_of(reader), call);
    return true;
}

// A later release may know more kinds.
static bool read_ordering(Reader *reader, const char *text)
{
    enum { THREAD, TIME, KEY, VALUE, STAMP, FIELDS };
    uint64_t field[FIELDS] = {0};
    if (!scan_numbers(reader, &text, field, FIELDS))
        return false;
    Ordering ordering = {
        .time = field[TIME], .key = field[KEY], .value = field[VALUE], .stamp = field[STAMP]};
    if (!find_thread(reader, field[THREAD], ordering.time, &ordering.thread))
        return false;
    while (ordering.kind < ORDER_KINDS && strcmp(text, order_word(ordering.kind)) != 0)
        ordering.kind++;
    Timeline *timeline = timeline_of(reader);
    if (ordering.kind < ORDER_KINDS)
        APPEND(timeline->orderings) = ordering;
    timeline->images.items[timeline->images.count - 1].end = timeline->orderings.count;
    return true;
}

static bool read_syscall(Reader *reader, const char *text)
{
    enum { THREAD, TIME, FIELDS };
    uint64_t field[FIELDS] = {0};
    uint32_t thread = 0;
    if (!scan_numbers(reader, &text, field, FIELDS) ||
        !find_thread(reader, field[THREAD], field[TIME], &thread))
        return false;
    APPEND(timeline_of(reader)->syscalls) = (BlockingCall){field[TIME], name_of(text), thread};
    return true;
}

static bool read_lock(Reader *reader, const char *text)
{
    enum { HELD, ACQUISITIONS, FIELDS };
    uint64_t field[FIELDS] = {0};
    if (!scan_numbers(reader, &text, field, FIELDS))
        return false;
    APPEND(timeline_of(reader)->locks) =
        (TimedLock){field[HELD], field[ACQUISITIONS], name_of(text), reader->timeline.process};
    return true;
}

static bool read_object(Reader *reader, const char *text)
{
    reader->timeline.function.object = name_of(*text ? text : UNKNOWN_NAME);
    return true;
}

static bool read_file(Reader *reader, const char *text)
{
    reader->timeline.function.file = name_of(*text ? text : UNKNOWN_NAME);
    return true;
}

static bool read_function(Reader *reader, const char *text)
{
    TimelineScope *scope = &reader->timeline;
    scope->function.name = name_of(*text ? text : UNKNOWN_NAME);
    Symbol symbol = reader_scripts_symbol(reader, scope->function);
    numbers_add(&scope->functions, map_number(&timeline_of(reader)->functions, &symbol));
    return true;
}

bool reader_timeline_comment(Reader *reader, const char *line)
{
    static const struct {
        const char *start;
        bool (*read)(Reader *reader, const char *text);
    } kinds[] = {
        {TIMED_CALL_COMMENT, read_call}, {"# tl-order=", read_ordering},
        {"# tl-syscall=", read_syscall}, {"# tl-thread=", read_thread},
        {"# tl-lock=", read_lock},       {"# tl-ob=", read_object},
        {"# tl-fl=", read_file},         {"# tl-fn=", read_function},
    };
    reader->reading->profile->has_timeline = true;
    if (!timeline_of(reader))
        return true;
    const char *text = text_after(line, TIMELINE_COMMENT);
    if (text)
        return begin(reader, skip_blanks(text));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if ((text = text_after(line, kinds[i].start)))
            return reader->timeline.has_begun
                       ? kinds[i].read(reader, skip_blanks(text))
                       : lines_reject(&reader->lines, "this comes before '" TIMELINE_COMMENT "'");
    }
    return true;
}
