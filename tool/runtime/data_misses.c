// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/data_misses.h"

#include "tool/base/list.h"
#include "tool/symbols/libraries.h"

enum { RECENT_PROBES = 1 << 13, RECENT_CELLS = 1 << 14 };

// Threads that run in turn share a ThreadProfile, and are told apart by their number.
typedef struct {
    const ThreadProfile *profile;
    UWord thread_number;
} TallyKey;

typedef struct {
    KeyedHeader header;
    TallyKey key;
    DataCell *used;
    ListLink among_used;
} Tally;

// A function, in one tally.
typedef struct DataUser {
    KeyedHeader header;
    struct UserKey {
        Tally *tally;
        const Symbol *function;
    } key;
} DataUser;

typedef struct {
    const Probe *probe;
    const Context *context;
    UInt thread_number;
    const DataUser *user;
} RecentProbe;

static KeyedTable tallies = KEYED_TABLE(TallyKey), users = KEYED_TABLE(struct UserKey);
static KeyedTable cells = KEYED_TABLE(struct DataCellKey);
static ListLink *used_tallies;

static void *find_or_add(KeyedTable *table, const void *key, SizeT record_size)
{
    void *record = keyed_find(table, key);
    return record ? record : keyed_add(table, key, record_size);
}

static Tally *tally_of(const ThreadProfile *profile)
{
    return find_or_add(&tallies, &(TallyKey){profile, profile->thread_number}, sizeof(Tally));
}

// A library's inlined accessor would hide who uses the data.
static const Symbol *function_at(const Context *context, const Probe *probe)
{
    typedef struct {
        KeyedHeader header;
        const Symbol *symbol;
        enum { UNDECIDED, OWN, OF_LIBRARY } verdict;
    } Verdict;
    static KeyedTable verdicts = KEYED_TABLE(const Symbol *);
    const Block *site = context->key.host_site;
    const Scope *scope =
        site ? block_last_scope(site)
             : position_place(probe->block->instructions[probe->instruction].position)->scope;
    for (; scope; scope = scope->parent) {
        Verdict *known = find_or_add(&verdicts, &scope->symbol, sizeof *known);
        if (known->verdict == UNDECIDED)
            known->verdict = libraries_have_function(scope->symbol->name, scope->symbol->file)
                                 ? OF_LIBRARY
                                 : OWN;
        if (known->verdict == OWN)
            return scope->symbol;
    }
    return (site ? site : probe->block)->function->symbol;
}

ALWAYS_INLINE const DataUser *user_at(const Context *context, const Probe *probe)
{
    static RecentProbe recent[RECENT_PROBES];
    RecentProbe *known = &recent[hash_mix((UWord)context >> 3, (UWord)probe) % RECENT_PROBES];
    const ThreadProfile *profile = context->key.profile;
    if (UNLIKELY(known->probe != probe || known->context != context ||
                 known->thread_number != profile->thread_number)) {
        struct UserKey key = {tally_of(profile), function_at(context, probe)};
        *known = (RecentProbe){probe, context, profile->thread_number,
                               find_or_add(&users, &key, sizeof(DataUser))};
    }
    return known->user;
}

static DataCell **recent_cell(struct DataCellKey key)
{
    static DataCell *recent[RECENT_CELLS];
    return &recent[hash_mix((UWord)key.place.row + key.place.offset, (UWord)key.user << 9) %
                   RECENT_CELLS];
}

ALWAYS_INLINE DataCell *cell_for(struct DataCellKey key, DataCell **known)
{
    if (UNLIKELY(!*known || (*known)->key.user != key.user ||
                 (*known)->key.place.row != key.place.row ||
                 (*known)->key.place.offset != key.place.offset))
        *known = find_or_add(&cells, &(struct DataCellKey){key.place, key.user}, sizeof(DataCell));
    return *known;
}

DataCell *data_misses_cell(const Context *context, const Probe *probe, DataPlace place)
{
    struct DataCellKey key = {place, user_at(context, probe)};
    return cell_for(key, recent_cell(key));
}

static void use(DataCell *cell)
{
    if (LIKELY(cell->is_used))
        return;
    Tally *tally = cell->key.user->key.tally;
    list_join(&used_tallies, &tally->among_used);
    cell->is_used = True;
    cell->next_used = tally->used;
    tally->used = cell;
}

// The first pass lets the host fetch the cells that the second needs.
void data_misses_add(const DataMiss *misses, UInt count)
{
    struct {
        const DataUser *user;
        DataCell **known;
    } found[count + 1];
    for (UInt i = 0; i < count; i++) {
        found[i].user = user_at(misses[i].context, misses[i].probe);
        found[i].known = recent_cell((struct DataCellKey){misses[i].place, found[i].user});
        __builtin_prefetch((const void *)((Addr)*found[i].known + offsetof(DataCell, misses)), 1);
    }
    for (UInt i = 0; i < count; i++) {
        DataCell *cell =
            cell_for((struct DataCellKey){misses[i].place, found[i].user}, found[i].known);
        ProbeKind kind = misses[i].probe->kind;
        ULong *counts = cell->misses[kind == PROBE_WRITE || kind == PROBE_GUARDED_WRITE];
        use(cell);
#pragma GCC unroll 3
        for (UInt level = 0; level < MISS_LEVELS; level++)
            counts[level] += level < misses[i].levels;
    }
}

void data_misses_note_use(DataCell *cell, UInt loaded_bytes, UInt unused_bytes)
{
    use(cell);
    cell->loaded_bytes += loaded_bytes;
    cell->unused_bytes += unused_bytes;
}

const DataCell *data_misses_of(const ThreadProfile *profile)
{
    return tally_of(profile)->used;
}

const Symbol *data_misses_function(const DataCell *cell)
{
    return cell->key.user->key.function;
}

static void clear(Tally *tally)
{
    for (DataCell *cell; (cell = tally->used);) {
        tally->used = cell->next_used;
        *cell = (DataCell){.header = cell->header, .key = cell->key};
    }
    list_leave(&tally->among_used);
}

void data_misses_clear(const ThreadProfile *profile)
{
    if (options.collect_data)
        clear(tally_of(profile));
}

void data_misses_clear_all(const ThreadProfile *only)
{
    if (only)
        data_misses_clear(only);
    while (!only && used_tallies)
        clear(LIST_MEMBER(Tally, among_used, used_tallies));
}
