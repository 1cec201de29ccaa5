// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_callees.h"

#include "base/memory.h"
#include "read/reader_scripts.h"

// The functions that fit a callee whose file or object may be NULL, for not given.
typedef struct {
    Symbol given;
    size_t count;
    Symbol last;
} Definitions;

typedef struct {
    LinkKey link;
    Symbol given;
    Symbol in_callers_place;
} WaitingKey;

typedef struct {
    WaitingKey key;
    uint64_t count;
    uint64_t cost[];
} WaitingCall;

void reader_define_function(Reader *reader, const Symbol *function)
{
    if (reader_is_strict(reader) || map_find(&reader->definitions, function))
        return;
    if (reader->definitions.count == 0)
        reader->definitions = map_new(sizeof(Symbol), sizeof(Definitions));
    const Symbol spellings[] = {*function,
                                {function->name, function->file, NULL},
                                {function->name, NULL, function->object},
                                {function->name, NULL, NULL}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Definitions *definitions = map_get(&reader->definitions, &spellings[i]);
        definitions->count++;
        definitions->last = *function;
    }
}

static void add_call_to(Reader *reader, const Symbol *callee, LinkKey *key, uint64_t count,
                        const uint64_t *costs)
{
    key->to.file = callee->file;
    key->to.context = reader_scripts_context(reader, callee);
    reader_scripts_place(reader, &key->from);
    reader_scripts_place(reader, &key->to);
    profile_add_link(reader->profile, key, count, 0, costs);
}

void reader_add_call(Reader *reader, LinkKey *key, uint64_t count, const uint64_t *costs)
{
    const Scope *scope = &reader->scope;
    if (reader_is_strict(reader) || map_find(&reader->definitions, &scope->last_callee_place)) {
        add_call_to(reader, &scope->last_callee_place, key, count, costs);
        return;
    }
    if (reader->waiting_calls.count == 0)
        reader->waiting_calls =
            map_new(sizeof(WaitingKey), sizeof(WaitingCall) + reader->column_count * sizeof *costs);
    WaitingCall *call = map_get(&reader->waiting_calls,
                                &(WaitingKey){*key, scope->last_callee, scope->last_callee_place});
    call->count = saturating_add(call->count, count);
    costs_add(call->cost, costs, reader->column_count);
}

void reader_add_waiting_calls(Reader *reader)
{
    for (size_t i = 0; i < reader->waiting_calls.count; i++) {
        WaitingCall *call = map_at(&reader->waiting_calls, i);
        const Definitions *fitting = map_find(&reader->definitions, &call->key.given);
        const Symbol *callee =
            fitting && fitting->count == 1 ? &fitting->last : &call->key.in_callers_place;
        add_call_to(reader, callee, &call->key.link, call->count, call->cost);
    }
    map_clear(&reader->waiting_calls);
}
