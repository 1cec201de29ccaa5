// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/shortcuts.h"

#include "pub_tool_poolalloc.h"
#include "tool/direct/clocks.h"
#include "tool/runtime/paths.h"

// An open shortcut, as C sees it.
typedef struct {
    Shortcut *shortcut;
    Arc *arc;
    Context *caller, *callee; // in which their blocks count
    PathNode *entry;          // that counts the calls, or NULL
    ListLink in_all, from_function, to_function;
    Bool is_further;
} Opening;

// Of one function.
struct Shortcuts {
    ListLink *from_it, *to_it;
    const Block **sites; // by slot, divided by the slots that a shortcut has
    UInt capacity;
};

Shortcut *further_shortcuts[1 << FURTHER_BUCKET_BITS];
static PoolAlloc *opening_pool, *further_pool;
static ListLink *openings;
static SizeT shortcut_size;
static Bool counts_open_calls;

Bool shortcuts_count_open_calls(void)
{
    return counts_open_calls;
}

static struct Shortcuts *shortcuts_of(Function *function)
{
    if (!function->shortcuts)
        function->shortcuts = allocate_forever(sizeof *function->shortcuts);
    return function->shortcuts;
}

// Openings come from the tool's heap, whose addresses differ by less than 16 GB.
static Opening *opening_of(const Shortcut *shortcut)
{
    return (Opening *)((Addr)opening_pool + (Addr)((Word)shortcut->opening * (Word)sizeof(Addr)));
}

static Int index_of(const Opening *opening)
{
    Word index = (Word)((Addr)opening - (Addr)opening_pool) / (Word)sizeof(Addr);
    tl_assert2(index == (Int)index, "Arcgrind's memory exceeds 16 GB.");
    return (Int)index;
}

const Block *shortcuts_site_of(const Shortcut *shortcut, const Counter *counters)
{
    const Function *function = counters[FUNCTION_SLOT].function;
    UWord slot = ((Addr)shortcut - (Addr)counters) / sizeof(Counter);
    return slot < function->slots ? function->shortcuts->sites[slot / counters_slots_per_record()]
                                  : opening_of(shortcut)->arc->key.site;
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

static void hand_in(const Opening *opening)
{
    Shortcut *shortcut = opening->shortcut;
    const Block *site = opening->arc->key.site;
    opening->arc->calls += shortcut->calls;
    clocks_unpack(shortcut->cost, opening->arc->cost);
    if (site->flags & BLOCK_CALLS)
        opening->caller->counters.slots[site->slot].count += shortcut->calls;
    if (opening->entry && shortcut->calls)
        call_tree_add(opening->entry, shortcut->calls, False, NULL);
    shortcut->calls = 0;
    for (UInt i = 0; i < clocks_word_count(); i++)
        shortcut->cost[i] = 0;
}

static void close_shortcut(Opening *opening)
{
    Shortcut *shortcut = opening->shortcut;
    hand_in(opening);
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
    counts_open_calls =
        !options.has_paths || function_rules_most_levels() > LEVELS_THAT_A_PATH_TELLS;
    shortcut_size = sizeof(Shortcut) + clocks_word_count() * sizeof(ULong);
    opening_pool =
        VG_(newPA)(sizeof(Opening), PER_POOL, VG_(malloc), "arcgrind.openings", VG_(free));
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
    if (!shortcuts_count_open_calls())
        is_open |=
            !frame->path || !arc_is_shown(arc) || frame_function(frame)->symbol->inlined_active;
    shortcut->least = MAX(arc->least_active, (frame->flags & FRAME_TAIL) && is_open);
    Bool is_for_one_count = !arc->active_span || ((frame->flags & FRAME_TAIL) && !is_open);
    shortcut->span = is_for_one_count ? 1 : ~shortcut->least;
}

static void open_shortcut(const Frame *frame)
{
    const Frame *below = frame_below(frame);
    const Block *site = frame->arc->key.site;
    Context *caller = frame_counting(below), *callee = frame_counting(frame);
    UInt key = shortcut_key_of(callee->key.function);
    Shortcut *first = (Shortcut *)&caller->counters.slots[shortcut_slot_of(site)];
    Shortcut *shortcut = first->span ? add_further(first, key) : first;

    Opening *opening = VG_(allocEltPA)(opening_pool);
    *opening = (Opening){shortcut, frame->arc, caller, callee, .is_further = shortcut != first};
    if (callee->path && arc_is_shown(frame->arc))
        opening->entry = paths_entry_of(below, frame->arc);
    list_join(&openings, &opening->in_all);
    list_join(&shortcuts_of(site->function)->from_it, &opening->from_function);
    list_join(&shortcuts_of(callee->key.function)->to_it, &opening->to_function);

    *shortcut = (Shortcut){.callee_counters = callee->counters.slots,
                           .caller_counters = caller->counters.slots,
                           .return_to = site->code.end,
                           .callee_key = key,
                           .opening = index_of(opening)};
    if (frame->flags & FRAME_TAIL)
        shortcut->caller_active = &site->function->symbol->active;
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

// Only a busy path has counters that say which path it is. Its calls have to be busy too, or C
// would not see the call that makes them so.
static Bool path_allows(const Frame *frame)
{
    const Frame *below = frame_below(frame);
    return !frame->path ||
           (below->twin->is_given && frame->twin->is_given && !call_tree_overflowed() &&
            (!arc_is_shown(frame->arc) || paths_entry_of(below, frame->arc)->is_busy));
}

void shortcuts_offer(const Block *site, Addr target, const Function *callee)
{
    const Frame *frame = callstack_running_top();
    if (options.has_paths && frame->path && !frame->twin->is_given)
        return;
    if (frame_function(frame) != callee || !is_repeatable(frame, site, target) ||
        (options.has_paths && !path_allows(frame)))
        return;
    // Copies do not count the inlined calls that are open, nor look for an outermost call.
    if (shortcuts_count_open_calls() ? !frame->arc->scope : !callee->symbol->options.triggers)
        open_shortcut(frame);
}

Context *shortcut_callee(const Shortcut *shortcut)
{
    return opening_of(shortcut)->callee;
}

Frame *shortcut_push_frame(Shortcut *shortcut, Addr sp, Bool is_tail)
{
    const Opening *opening = opening_of(shortcut);
    Frame *frame = callstack_push_counted(opening->arc, sp, is_tail);
    if (options.has_paths) {
        frame->path = opening->callee->path;
        frame->twin = opening->callee;
        frame->twin->open_calls++;
    }
    if (!shortcuts_count_open_calls()) {
        ++*opening->arc->active;
        nesting_reopen(opening->arc->scope);
    }
    if ((Long)shortcut->cost[0] < 0)
        hand_in(opening);
    return frame;
}
