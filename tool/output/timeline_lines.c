// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/timeline_lines.h"

#include "costs.h"
#include "pub_tool_libcfile.h"
#include "tool/output/function_numbers.h"
#include "tool/runtime/timeline_locks.h"

enum { MOST_LOCKS_WRITTEN = 1000 };

static void write_numbers(Writer *writer, const HChar *key, const ULong *numbers, UInt count)
{
    writer_text(writer, key);
    for (UInt i = 0; i < count; i++) {
        HChar text[COST_TEXT_SIZE] = " ";
        writer_bytes(writer, text + !i, format_decimal(text + 1, numbers[i]) + (i > 0));
    }
}

#define WRITE_NUMBERS(writer, key, ...)                                                            \
    write_numbers(writer, key, (ULong[]){__VA_ARGS__}, COUNT_OF(((ULong[]){__VA_ARGS__})))

static void end_line(Writer *writer, const HChar *before, const HChar *text)
{
    writer_text(writer, before);
    writer_text(writer, text);
    writer_text(writer, "\n");
}

static void write_threads(Writer *writer)
{
    for (Word i = 0; i < VG_(sizeXA)(timeline.threads); i++) {
        const TimelineThread *thread = ELEMENT(TimelineThread *, timeline.threads, i);
        UInt spins_in =
            thread->spins_in ? function_numbers_mention(writer, "tl", thread->spins_in) : 0;
        WRITE_NUMBERS(writer, "# tl-thread=", thread->number, thread->clock - thread->origin,
                      thread->idle_instructions, spins_in);
        end_line(writer, " ", thread->name ? thread->name->text : "");
    }
}

static void write_calls(Writer *writer)
{
    for (Word i = 0; i < VG_(sizeXA)(timeline.calls); i++) {
        const TimedCall *call = VG_(indexXA)(timeline.calls, i);
        UInt function = function_numbers_mention(writer, "tl", call->symbol);
        WRITE_NUMBERS(writer, "# tl-call=", call->length, call->thread, call->start, function);
        writer_text(writer, "\n");
    }
    for (Word i = 0; i < VG_(sizeXA)(timeline.syscalls); i++) {
        const BlockingCall *call = VG_(indexXA)(timeline.syscalls, i);
        WRITE_NUMBERS(writer, "# tl-syscall=", call->thread, call->time);
        end_line(writer, " ", call->name);
    }
}

static void write_orderings(Writer *writer)
{
    for (Word i = 0; i < VG_(sizeXA)(timeline.orderings); i++) {
        const Ordering *ordering = VG_(indexXA)(timeline.orderings, i);
        WRITE_NUMBERS(writer, "# tl-order=", ordering->thread, ordering->time, ordering->key,
                      ordering->value, ordering->stamp);
        end_line(writer, " ", order_word(ordering->kind));
    }
}

// Looks past the wrappers that have been inlined there.
static const HChar *describe_site(LockSite site)
{
    if (!site.function)
        return "mutex";
    const Scope *scope = position_place(site.position)->scope;
    SourceLine line = position_line(site.position);
    for (; scope && timeline_locks_is_wrapper(scope->symbol); scope = scope->parent)
        line = scope->call;
    const Symbol *function = scope ? scope->symbol : site.function->symbol;
    Name *place = line.line ? names_format("%s:%u", VG_(basename)(line.file->text), line.line)
                            : names_intern(VG_(basename)(function->object->text));
    return names_format("mutex in %s (%s)", function->name->text, place->text)->text;
}

static void write_locks(Writer *writer, XArray *locks)
{
    for (Word i = 0; locks && i < MIN(VG_(sizeXA)(locks), MOST_LOCKS_WRITTEN); i++) {
        const Lock *lock = ELEMENT(Lock *, locks, i);
        if (!lock->held && !lock->acquisitions)
            continue;
        WRITE_NUMBERS(writer, "# tl-lock=", lock->held, lock->acquisitions);
        end_line(writer, " ", lock->variable ? lock->variable->text : describe_site(lock->site));
    }
}

void timeline_lines_write(Writer *writer)
{
    WRITE_NUMBERS(writer, "\n# timeline=", timeline.threshold, options.timeline_calls,
                  timeline.lost_orderings, timeline.lost_syscalls);
    writer_text(writer, "\n");
    write_threads(writer);
    write_calls(writer);
    write_orderings(writer);
    write_locks(writer, timeline_locks_ranked());
    function_numbers_end_section();
    timeline_clear();
    timeline_locks_clear();
}
