// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/timeline_locks.h"

#include "callstack.h"
#include "pub_tool_seqmatch.h"
#include "tool/core/debug_info.h"

enum { MOST_HELD = 64, MOST_LOCKS = 100000 };

typedef struct {
    Lock *lock;
    ULong since;
    UInt depth; // a recursive mutex is taken again
    Bool has_checked;
} Hold;

struct HeldLocks {
    Addr last_released;
    UInt count, capacity;
    Hold *holds;
};

typedef struct Condition {
    KeyedHeader header;
    Addr address;
    ULong signals;
} Condition;

typedef struct {
    const TimelineThread *thread;
    const Condition *condition;
} ViewerKey;

// How many of a condition's signals a thread has sent or checked.
typedef struct {
    KeyedHeader header;
    ViewerKey key;
    ULong seen;
    Word last_check; // the index plus 1 of that ordering, or 0
} Viewer;

Bool timeline_lock_is_new;
static KeyedTable locks = KEYED_TABLE(Addr), conditions = KEYED_TABLE(Addr);
static KeyedTable viewers = KEYED_TABLE(ViewerKey);
static XArray *all;
static Lock *newest, *recent[64];

static struct HeldLocks *held_locks(void)
{
    TimelineThread *thread = timeline.running;
    if (!thread->locks)
        thread->locks = allocate_forever(sizeof *thread->locks);
    return thread->locks;
}

static Lock **recent_at(Addr address)
{
    return &recent[hash_mix(0, address) % COUNT_OF(recent)];
}

static void detach(Lock *lock)
{
    if (!lock->is_gone)
        keyed_remove(&locks, &lock->header);
    lock->is_gone = True;
    *recent_at(lock->address) = NULL;
}

static Int compare_locks(const void *a, const void *b)
{
    const Lock *first = *(Lock *const *)a, *second = *(Lock *const *)b;
    return first->held != second->held ? ORDER(second->held, first->held)
                                       : ORDER(first->address, second->address);
}

XArray *timeline_locks_ranked(void)
{
    if (all) {
        VG_(setCmpFnXA)(all, compare_locks);
        VG_(sortXA)(all);
    }
    return all;
}

// Only those that are held longest are written, so the limit drops the others.
static void drop_briefest(void)
{
    Word kept = MOST_LOCKS / 10, count = VG_(sizeXA)(timeline_locks_ranked());
    for (Word i = kept; i < count; i++) {
        Lock *lock = ELEMENT(Lock *, all, i);
        if (lock->holders) {
            ELEMENT(Lock *, all, kept++) = lock;
        } else {
            detach(lock);
            VG_(free)(lock);
        }
    }
    VG_(dropTailXA)(all, count - kept);
}

static Lock *add_lock(Addr address)
{
    all = all ? all : NEW_ARRAY(Lock *);
    if (VG_(sizeXA)(all) == MOST_LOCKS)
        drop_briefest();
    newest = VG_(calloc)("arcgrind.lock", 1, sizeof *newest);
    newest->address = address;
    keyed_insert(&locks, &newest->header);
    VG_(addToXA)(all, &newest);
    timeline_lock_is_new = True;
    return newest;
}

static Lock *lock_at(Addr address)
{
    Lock **cached = recent_at(address);
    if (*cached && (*cached)->address == address)
        return *cached;
    Lock *lock = keyed_find(&locks, &address);
    return *cached = lock ? lock : add_lock(address);
}

// A variable is one mutex for the whole run.
static void renew(Addr address)
{
    Lock *lock = keyed_find(&locks, &address);
    if (lock && !lock->variable)
        detach(lock);
}

Bool timeline_locks_is_wrapper(const Symbol *symbol)
{
    static const HChar *const patterns[] = {"std::*",      "<std::*",     "core::*",
                                            "__gthread_*", "__glibcxx_*", "mtx_*lock*",
                                            "<core::*",    "void std::*", "boost::*lock*"};
    for (UInt i = 0; i < COUNT_OF(patterns); i++)
        if (VG_(string_match)(patterns[i], symbol->name->text))
            return True;
    const SyncFunction *sync = symbol->options.sync;
    return symbol->options.is_skipped || (sync && sync->kind < SYNC_OMP_BODY);
}

static Name *variable_at(Addr address)
{
    const HChar *name;
    PtrdiffT offset;
    if (!VG_(get_datasym_and_offset)(VG_(current_DiEpoch)(), address, &name, &offset))
        return NULL;
    Name *plain = names_intern(core_demangle(names_intern(name)->text));
    return offset ? names_format("%s+%ld", plain->text, (long)offset) : plain;
}

// Code of the program's may have been inlined into a wrapper, such as the one that starts a thread.
static Bool is_programs_own(LockSite site)
{
    for (const Scope *scope = position_place(site.position)->scope; scope; scope = scope->parent)
        if (!timeline_locks_is_wrapper(scope->symbol))
            return True;
    return !timeline_locks_is_wrapper(site.function->symbol);
}

// Returns whether the search is over.
static Bool offer_site(LockSite site)
{
    Bool is_own = is_programs_own(site);
    if (is_own || !newest->site.function)
        newest->site = site;
    return is_own;
}

void timeline_locks_name(const Instruction *inlined)
{
    if (!timeline_lock_is_new)
        return;
    timeline_lock_is_new = False;
    newest->variable = variable_at(newest->address);
    const Frame *frame = callstack_running_top();
    if (inlined && offer_site((LockSite){frame_function(frame), inlined->position}))
        return;
    for (; frame->arc && frame->arc->key.site; frame = frame_below(frame)) {
        const Block *call = context_visible_site(frame->arc->key.caller, frame->arc->key.site);
        if (call->instruction_count &&
            offer_site((LockSite){call->function, block_last(call)->position}))
            return;
    }
}

static Bool is_opcode(Addr address, const HChar *opcode)
{
    enum { LOCK_PREFIX = 0xF0, REX = 0x40 };
    const UChar *byte = (const UChar *)address;
    byte += *byte == LOCK_PREFIX;
    byte += VG_WORDSIZE == 8 && (*byte & 0xF0) == REX;
    return VG_(strncmp)((const HChar *)byte, opcode, VG_(strlen)(opcode)) == 0;
}

// Rust locks by CMPXCHG and unlocks by XCHG. The compiler may merge several unlocks into one that
// belongs to no inlined call, so any XCHG on a held mutex counts, unless it is there to wait.
Bool timeline_locks_are_inlined(const Block *block, UInt instruction, Addr address, SyncKind *kind)
{
#if defined(VGA_arm64)
    return False;
#endif
    Bool exchanges = is_opcode(address, "\x87");
    if (!exchanges && !is_opcode(address, "\x0F\xB1"))
        return False;
    const Symbol *symbol = block->function->symbol;
    const Scope *scope = position_place(block->instructions[instruction].position)->scope;
    while (scope && !sync_functions_find_inlined(scope->symbol->name->text))
        scope = scope->parent;
    *kind = exchanges ? SYNC_UNLOCK : SYNC_LOCK;
    if (scope)
        return sync_functions_find_inlined(scope->symbol->name->text)->kind == *kind;
    const SyncFunction *sync = symbol->options.sync;
    return exchanges && VG_(strstr)(symbol->name->text, "::") && (!sync || sync_needs_call(sync));
}

static Viewer *viewer_of(const Condition *condition)
{
    ViewerKey key = {timeline.running, condition};
    Viewer *viewer = keyed_find(&viewers, &key);
    return viewer ? viewer : keyed_add(&viewers, &key, sizeof *viewer);
}

static void check_conditions(Hold *hold)
{
    const Lock *lock = hold->lock;
    for (UInt i = 0; i < CONDITIONS_PER_LOCK && lock->conditions[i] && !timeline.lost_orderings;
         i++) {
        const Condition *condition = lock->conditions[i];
        Viewer *viewer = viewer_of(condition);
        if (viewer->seen < condition->signals) {
            viewer->seen++;
            hold->has_checked = True;
            if (timeline_add_ordering(timeline.running, ORDER_CHECK, condition->address, 0))
                viewer->last_check = VG_(sizeXA)(timeline.orderings);
        }
    }
}

static Hold *hold_of(const struct HeldLocks *held, Addr mutex)
{
    for (UInt i = held->count; i-- > 0;)
        if (held->holds[i].lock->address == mutex)
            return &held->holds[i];
    return NULL;
}

static void end_hold(struct HeldLocks *held, Hold *hold)
{
    held->last_released = hold->lock->address;
    hold->lock->holders--;
    for (held->count--; hold < held->holds + held->count; hold++)
        hold[0] = hold[1];
}

// A thread that seems to hold too many has had some unlocked by others, so the oldest is dropped.
static Hold *take(Addr mutex)
{
    Lock *lock = lock_at(mutex);
    lock->acquisitions++;
    struct HeldLocks *held = held_locks();
    Hold *hold = hold_of(held, mutex);
    if (hold) {
        hold->depth++;
        return hold;
    }
    if (held->count == MOST_HELD)
        end_hold(held, held->holds);
    if (held->count == held->capacity) {
        held->capacity = MAX(2 * held->capacity, 2);
        held->holds = VG_(realloc)("arcgrind.holds", held->holds, held->capacity * sizeof(Hold));
    }
    lock->holders++;
    held->holds[held->count++] = (Hold){lock, timeline.running->clock, .depth = 1};
    return &held->holds[held->count - 1];
}

void timeline_locks_take(Addr mutex)
{
    take(mutex);
    timeline_locks_name(NULL);
}

void timeline_locks_release(Addr mutex)
{
    struct HeldLocks *held = held_locks();
    Hold *hold = hold_of(held, mutex);
    if (hold && !--hold->depth) {
        hold->lock->held += timeline.running->clock - hold->since;
        end_hold(held, hold);
    }
}

void timeline_locks_enter(SyncKind kind, Addr mutex, ULong clock)
{
    if (timeline.running->is_idle)
        return;
    timeline_advance(callstack_instructions_before() + clock);
    if (kind == SYNC_LOCK)
        check_conditions(take(mutex));
    else if (kind == SYNC_UNLOCK)
        timeline_locks_release(mutex);
    else
        renew(mutex);
}

void timeline_locks_note_contention(void)
{
    struct HeldLocks *held = held_locks();
    if (!held->count)
        return;
    Hold *hold = &held->holds[held->count - 1];
    if (hold->has_checked)
        return;
    hold->since = timeline.running->clock;
    check_conditions(hold);
}

// The newest conditions are kept. Returns NULL once orderings are no longer recorded.
static Condition *tie(Addr address, Lock *lock)
{
    if (timeline.lost_orderings)
        return NULL;
    Condition *condition = keyed_find(&conditions, &address);
    condition = condition ? condition : keyed_add(&conditions, &address, sizeof *condition);
    Condition *moved = condition;
    for (UInt i = 0; lock && moved && i < CONDITIONS_PER_LOCK; i++) {
        Condition *next = lock->conditions[i];
        lock->conditions[i] = moved;
        moved = next == condition ? NULL : next;
    }
    return condition;
}

// If it waits before it has let go of the mutex, the signal that it found was of no use to it.
static void void_check(const Viewer *viewer, const Hold *hold)
{
    if (!hold || !viewer->last_check || viewer->last_check > VG_(sizeXA)(timeline.orderings))
        return;
    Ordering *check = VG_(indexXA)(timeline.orderings, viewer->last_check - 1);
    if (check->kind == ORDER_CHECK && check->thread == timeline.running->number &&
        check->time + timeline.running->origin == hold->since)
        check->value = 1;
}

void timeline_locks_note_wait(Addr condition, Addr mutex)
{
    const Condition *known = tie(condition, keyed_find(&locks, &mutex));
    if (!known)
        return;
    Viewer *viewer = viewer_of(known);
    viewer->seen = known->signals;
    void_check(viewer, hold_of(held_locks(), mutex));
}

// A signal is sent under its mutex, or just after that has been unlocked.
void timeline_locks_note_signal(Addr condition)
{
    const struct HeldLocks *held = held_locks();
    Condition *known = tie(condition, held->count ? held->holds[held->count - 1].lock
                                                  : keyed_find(&locks, &held->last_released));
    if (known) {
        known->signals++;
        viewer_of(known)->seen++;
    }
}

void timeline_locks_settle(const TimelineThread *thread)
{
    for (UInt i = 0; thread->locks && i < thread->locks->count; i++) {
        Hold *hold = &thread->locks->holds[i];
        hold->lock->held += thread->clock - hold->since;
        hold->since = thread->clock;
    }
}

void timeline_locks_clear(void)
{
    for (Word i = 0; all && i < VG_(sizeXA)(all); i++) {
        Lock *lock = ELEMENT(Lock *, all, i);
        lock->held = lock->acquisitions = 0;
    }
}
