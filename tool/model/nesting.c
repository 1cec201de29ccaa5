// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/nesting.h"

#include "pub_tool_deduppoolalloc.h"
#include "tool/model/counters.h"

// A function that will watch a symbol once that has been open.
struct Watcher {
    Function *function;
    struct Watcher *next;
};

static void watch(Function *function, Symbol *symbol)
{
    if (symbol->options.recursion_levels == 1)
        return;
    // Copies repeat a call without looking at any level that its callee watches.
    if (!function->watched_count)
        counters_recall(function);
    UInt used = function->watched_count++;
    if ((used & (used - 1)) == 0)
        function->watched = VG_(realloc)("arcgrind.watched", function->watched,
                                         MAX(2 * used, 1) * sizeof(Symbol *));
    function->watched[used] = symbol;
}

static void add_watcher(Watchers *watchers, Symbol *symbol, Function *function)
{
    if (symbol->last_watcher == function)
        return;
    symbol->last_watcher = function;
    if (watchers->are_watching) {
        watch(function, symbol);
        return;
    }
    struct Watcher *watcher = allocate_forever(sizeof *watcher);
    *watcher = (struct Watcher){function, watchers->waiting};
    watchers->waiting = watcher;
}

static void start_watching(Watchers *watchers, Symbol *symbol)
{
    watchers->are_watching = True;
    for (; watchers->waiting; watchers->waiting = watchers->waiting->next)
        watch(watchers->waiting->function, symbol);
}

void nesting_note_call(Symbol *callee)
{
    start_watching(&callee->hosts, callee);
}

void nesting_open(const Scope *site)
{
    for (const Scope *scope = site; scope; scope = scope->parent) {
        start_watching(&scope->symbol->hosts, scope->symbol);
        start_watching(&scope->symbol->copies, scope->symbol);
    }
    nesting_reopen(site);
}

static const Levels *intern_levels(const Function *function, UInt count)
{
    static DedupPoolAlloc *pool;
    if (!pool)
        pool = VG_(newDedupPA)(1 << 16, sizeof(UInt), VG_(malloc), "arcgrind.levels", VG_(free));
    SizeT size = sizeof(Levels) + count * sizeof(UInt);
    Levels *draft = VG_(malloc)("arcgrind.levels", size);
    draft->count = count;
    for (UInt i = 0; i < count; i++)
        draft->of[i] = symbol_level(function->watched[i]);
    const Levels *levels = VG_(allocEltDedupPA)(pool, size, draft);
    VG_(free)(draft);
    return levels;
}

const Levels *nesting_levels_for(Function *callee)
{
    if (!callee->is_watching) {
        callee->is_watching = True;
        for (const Scope *scope = callee->scopes; scope; scope = scope->next)
            add_watcher(&scope->symbol->hosts, scope->symbol, callee);
        add_watcher(&callee->symbol->copies, callee->symbol, callee);
    }
    UInt count = callee->watched_count;
    while (count && !symbol_level(callee->watched[count - 1]))
        count--;
    return count ? intern_levels(callee, count) : NULL;
}

UInt nesting_level_of(const Function *host, const Levels *levels, const Symbol *inlined)
{
    for (UInt i = 0; levels && i < levels->count; i++)
        if (host->watched[i] == inlined)
            return levels->of[i];
    return 0;
}
