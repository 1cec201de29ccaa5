// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/shortcuts.h"

#include "pub_tool_poolalloc.h"
#include "tool/direct/clocks.h"

// An open shortcut, as C sees it.
typedef struct {
    Context *caller, *callee; // in which their blocks count
    Shortcut *shortcut;
    Arc *arc;
    ListLink in_all, from_function, to_function;
    const Scope *scope;
    Bool is_further;

    // With stacks, a shortcut to a twin has one path. For any other, each call's is looked up.
    Bool leads_to_twin;
    const Symbol *symbol;             // NULL unless its calls are shown and collected
    PathNode *entry, *charged_caller; // of the last path
    LastPath last;
} Opening;

typedef enum { UNDECIDED, COUNTED_BY_COPIES, COUNTED_BY_C } OpenCallCounting;

// Of one function.
struct Shortcuts {
    ListLink *from_it, *to_it;
    const Block **sites; // by slot, divided by the slots that a shortcut has
    UInt capacity;
};

Shortcut *further_shortcuts[1 << FURTHER_BUCKET_BITS];
Addr shortcuts_origin;
static PoolAlloc *opening_pool, *further_pool;
static ListLink *openings;
static SizeT shortcut_size, opening_size;
static Bool path_tells_levels;

// All functions of one symbol share the count, so the first decides.
Bool shortcuts_count_open_calls(const Function *function)
{
    UChar *counting = &function->symbol->open_call_counting;
    if (*counting == UNDECIDED)
        *counting = path_tells_levels && function->scopes ? COUNTED_BY_C : COUNTED_BY_COPIES;
    return *counting == COUNTED_BY_COPIES;
}

static struct Shortcuts *shortcuts_of(Function *function)
{
    if (!function->shortcuts)
        function->shortcuts = allocate_forever(sizeof *function->shortcuts);
    return function->shortcuts;
}

static Opening *opening_of(const Shortcut *shortcut)
{
    return (Opening *)((Addr)shortcut_last_path(shortcut) - offsetof(Opening, last));
}

static Int index_of(const Opening *opening)
{
    Word index = (Word)((Addr)&opening->last - shortcuts_origin) / (Word)sizeof(Addr);
    tl_assert2(index == (Int)index, "Arcgrind's memory exceeds 16 GB.");
    return (Int)index;
}

const Block *shortcuts_site_of(Shortcut *shortcut, const Counter *counters)
{
    if (shortcut->span)
        return opening_of(shortcut)->arc->key.site;
    if (!shortcut->site) {
        UWord slot = ((Addr)shortcut - (Addr)counters) / sizeof(Counter);
        const Function *function = counters[FUNCTION_SLOT].function;
        shortcut->site = function->shortcuts->sites[slot / counters_slots_per_record()];
    }
    return shortcut->site;
}

static FurtherShortcut *header_of(Shortcut *shortcut)
{
    return (FurtherShortcut *)shortcut - 1;
}

static Shortcut **bucket_of(const Shortcut *first, UInt callee_key)
{
    return &further_shortcuts[((UInt)(Addr)first + callee_key) * FURTHER_FACTOR >>
                              (32 - FURTHER_BUCKET_BITS)];
}

static void charge_last_path(const Opening *opening, ULong calls, const ULong *elapsed)
{
    PathNode *charged = opening->last.place.charged;
    if (charged && opening->symbol)
        paths_count_entry(opening->entry, calls);
    if (charged && elapsed)
        clocks_move_cost(elapsed, opening->charged_caller ? opening->charged_caller->cost : NULL,
                         charged->cost);
}

static void settle_last_path(Opening *opening)
{
    LastPath *last = &opening->last;
    if (!last->calls)
        return;
    charge_last_path(opening, last->calls, last->cost);
    last->calls = 0;
    for (UInt i = 0; i < clocks_word_count(); i++)
        last->cost[i] = 0;
}

static void hand_in(const Opening *opening)
{
    Shortcut *shortcut = opening->shortcut;
    const Block *site = opening->arc->key.site;
    opening->arc->calls += shortcut->calls;
    clocks_unpack(shortcut->cost, opening->arc->cost);
    if (site->flags & BLOCK_CALLS)
        opening->caller->counters.slots[site->slot].count += shortcut->calls;
    if (opening->leads_to_twin && opening->entry && shortcut->calls)
        call_tree_add(opening->entry, shortcut->calls, False, NULL);
    shortcut->calls = 0;
    for (UInt i = 0; i < clocks_word_count(); i++)
        shortcut->cost[i] = 0;
}

static void close_shortcut(Opening *opening)
{
    Shortcut *shortcut = opening->shortcut;
    hand_in(opening);
    settle_last_path(opening);
    if (opening->is_further) {
        Shortcut **link = bucket_of(header_of(shortcut)->first, shortcut->callee_key);
        while (*link != shortcut)
            link = &header_of(*link)->next_in_bucket;
        *link = header_of(shortcut)->next_in_bucket;
        VG_(freeEltPA)(further_pool, header_of(shortcut));
    } else {
        *shortcut = (Shortcut){0};
    }
    list_leave(&opening->in_all);
    list_leave(&opening->from_function);
    list_leave(&opening->to_function);
    VG_(freeEltPA)(opening_pool, opening);
}

static void recall(Function *only)
{
    while (!only && openings)
        close_shortcut(LIST_MEMBER(Opening, in_all, openings));
    const struct Shortcuts *own = only ? only->shortcuts : NULL;
    while (own && own->from_it)
        close_shortcut(LIST_MEMBER(Opening, from_function, own->from_it));
    while (own && own->to_it)
        close_shortcut(LIST_MEMBER(Opening, to_function, own->to_it));
}

// A site that is copied again may have been patched, and a plain call does not check its callee.
void shortcuts_note_site(const Block *site)
{
    struct Shortcuts *own = shortcuts_of(site->function);
    UInt index = shortcut_slot_of(site) / counters_slots_per_record();
    if (index >= own->capacity) {
        UInt capacity = 2 * index + 2;
        own->sites = VG_(realloc)("arcgrind.sites", own->sites, capacity * sizeof(Block *));
        VG_(memset)(own->sites + own->capacity, 0, (capacity - own->capacity) * sizeof(Block *));
        own->capacity = capacity;
    }
    while (own->sites[index] && own->from_it)
        close_shortcut(LIST_MEMBER(Opening, from_function, own->from_it));
    own->sites[index] = site;
}

void shortcuts_init(void)
{
    enum { PER_POOL = 512, LEVELS_THAT_A_PATH_TELLS = 2 };
    path_tells_levels =
        options.has_paths && function_rules_most_levels() <= LEVELS_THAT_A_PATH_TELLS;
    shortcut_size = sizeof(Shortcut) + clocks_word_count() * sizeof(ULong);
    opening_size = sizeof(Opening) + (options.has_paths ? clocks_word_count() * sizeof(ULong) : 0);
    opening_pool = VG_(newPA)(opening_size, PER_POOL, VG_(malloc), "arcgrind.openings", VG_(free));
    shortcuts_origin = (Addr)opening_pool;
    further_pool = VG_(newPA)(sizeof(FurtherShortcut) + shortcut_size, PER_POOL, VG_(malloc),
                              "arcgrind.shortcuts", VG_(free));
    counters_keep_records(shortcut_size / sizeof(Counter), recall);
}

static Shortcut *add_further(const Shortcut *first, UInt callee_key)
{
    FurtherShortcut *header = VG_(allocEltPA)(further_pool);
    Shortcut **bucket = bucket_of(first, callee_key);
    *header = (FurtherShortcut){*bucket, first};
    return *bucket = VG_(memset)(header + 1, 0, shortcut_size);
}

// A tail call also has to know whether its callee is open, and so may be in its chain.
static void set_levels(Shortcut *shortcut, const Frame *frame)
{
    const Arc *arc = frame->arc;
    Bool is_open = *arc->active > 1;
    if (!shortcuts_count_open_calls(frame_function(frame)))
        is_open |=
            !frame->path || !arc_is_shown(arc) || frame_function(frame)->symbol->inlined_active;
    shortcut->least = MAX(arc->least_active, (frame->flags & FRAME_TAIL) && is_open);
    Bool is_for_one_count = !arc->active_span || ((frame->flags & FRAME_TAIL) && !is_open);
    shortcut->span = is_for_one_count ? 1 : ~shortcut->least;
}

static void open_shortcut(const Frame *frame, Context *callee)
{
    const Frame *below = frame_below(frame);
    const Block *site = frame->arc->key.site;
    Context *caller = frame_counting(below);
    UInt key = shortcut_key_of(callee->key.function);
    Shortcut *first = (Shortcut *)&caller->counters.slots[shortcut_slot_of(site)];
    Shortcut *shortcut = first->span ? add_further(first, key) : first;

    Opening *opening = VG_(memset)(VG_(allocEltPA)(opening_pool), 0, opening_size);
    *opening = (Opening){caller,
                         callee,
                         shortcut,
                         frame->arc,
                         .scope = frame->arc->scope,
                         .is_further = shortcut != first,
                         .leads_to_twin = callee->path != NULL,
                         .last.place.path = callee->path};
    if (options.has_paths && frame->path && arc_is_shown(frame->arc)) {
        opening->symbol = callee->key.function->symbol;
        opening->entry = opening->leads_to_twin ? paths_entry_of(below, frame->arc) : NULL;
    }
    context_touch(callee);
    list_join(&openings, &opening->in_all);
    list_join(&shortcuts_of(site->function)->from_it, &opening->from_function);
    list_join(&shortcuts_of(callee->key.function)->to_it, &opening->to_function);

    *shortcut = (Shortcut){.callee_counters = callee->counters.slots,
                           .caller_counters = caller->counters.slots,
                           .return_to = site->code.end,
                           .callee_key = key,
                           .opening = index_of(opening)};
    static UInt uncounted;
    if (frame->flags & FRAME_TAIL)
        shortcut->caller_active = shortcuts_count_open_calls(site->function)
                                      ? &site->function->symbol->active
                                      : &uncounted;
    set_levels(shortcut, frame);
}

static Bool is_repeatable(const Frame *frame, const Block *site, Addr target)
{
    const Arc *arc = frame->arc;
    return frame->flags == (site->flags & BLOCK_CALLS ? 0 : FRAME_TAIL) && arc->key.site == site &&
           arc->target == target && *arc->active - 1 - arc->least_active <= arc->active_span &&
           !arc->key.is_internal && frame->context == arc->key.callee &&
           frame_below(frame)->context == arc->key.caller;
}

// If its callee needs a twin, a call must be busy, or C would not see the one that makes it so.
static Bool goes_from_twin_to_twin(const Frame *frame)
{
    const Frame *below = frame_below(frame);
    if (!frame->twin->is_given || !below->twin->is_given || call_tree_overflowed() ||
        (!path_tells_levels && frame->arc->watcher->watched_count))
        return False;
    return !paths_need_twin(frame_function(frame)) || !arc_is_shown(frame->arc) ||
           paths_entry_of(below, frame->arc)->is_busy;
}

// Where copies can have the call count, or NULL. A borrowed twin has no shortcuts, since its counts
// are moved out without a recall.
static Context *counting_context(const Frame *frame)
{
    const Function *callee = frame_function(frame);
    if (!options.has_paths || !frame->path)
        return frame->arc->watcher->watched_count ? NULL : frame->context;
    if (goes_from_twin_to_twin(frame))
        return frame->twin;
    const Context *caller = frame_below(frame)->twin;
    Bool is_borrowed = caller->path && !caller->is_given;
    return is_borrowed || paths_need_twin(callee) || !shortcuts_count_open_calls(callee)
               ? NULL
               : frame->context;
}

void shortcuts_offer(const Block *site, Addr target, const Function *callee)
{
    const Frame *frame = callstack_running_top();
    Context *counting = frame->arc->key.site == site ? counting_context(frame) : NULL;
    // Only a count of open calls tells the outermost one, which an option may name.
    if (counting && frame_function(frame) == callee && is_repeatable(frame, site, target) &&
        (shortcuts_count_open_calls(callee) || !callee->symbol->options.triggers))
        open_shortcut(frame, counting);
}

Arc *shortcut_arc(const Shortcut *shortcut)
{
    return opening_of(shortcut)->arc;
}

Context *shortcut_callee(const Shortcut *shortcut)
{
    return opening_of(shortcut)->callee;
}

static PathPlace find_place(Opening *opening, PathNode *caller)
{
    if (!caller)
        return (PathPlace){0};
    if (!opening->symbol)
        return paths_hidden_place(caller, opening->callee);
    PathNode *parent = opening->scope ? call_tree_inlined(caller, opening->scope) : caller;
    opening->entry = call_tree_entry(parent, opening->symbol);
    PathNode *body = call_tree_body(opening->entry);
    return (PathPlace){body, body};
}

void shortcut_replay(const Shortcut *shortcut, PathPlace caller, const ULong *elapsed)
{
    Opening *opening = opening_of(shortcut);
    settle_last_path(opening);
    if (!opening->leads_to_twin && opening->last.caller_path != caller.path)
        opening->last.place = find_place(opening, caller.path);
    opening->last.caller_path = caller.path;
    opening->charged_caller = caller.charged;
    charge_last_path(opening, 1, elapsed);
}

Frame *shortcut_push_frame(Shortcut *shortcut, Addr sp, Bool is_tail)
{
    const Opening *opening = opening_of(shortcut);
    Frame *frame = callstack_push_counted(opening->arc, sp, is_tail);
    if (options.has_paths) {
        frame->twin = opening->callee;
        frame->twin->open_calls++;
    }
    if (!shortcuts_count_open_calls(frame_function(frame)))
        ++*opening->arc->active;
    nesting_reopen(opening->scope);
    if ((Long)shortcut->cost[0] < 0)
        hand_in(opening);
    return frame;
}
