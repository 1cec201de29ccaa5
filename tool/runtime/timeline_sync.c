// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/timeline_sync.h"

#include "callstack.h"
#include "pub_tool_machine.h"
#include "tool/base/arch.h"
#include "tool/runtime/timeline_locks.h"

typedef struct {
    const SyncFunction *function;
    UWord key, other; // its object, and a second one
    // The thread's state before the call.
    UWord team;
    Bool was_idle;
} OpenSync;

struct SyncState {
    XArray *open;       // of OpenSync
    UWord team;         // the key of the OpenMP region that it works in
    ULong tasks_seen;   // `tasks_done` when it last ran a task or began to wait for some
    Addr scope;         // of Rust's, in which it has started threads; or 0
    XArray *scoped;     // those threads, or NULL
    Bool starts_scoped; // the next thread that it starts is one of them
};

typedef struct {
    KeyedHeader header;
    UWord key, value;
} Entry;

// The number of the thread that a pthread_t stands for, and how many threads of a scope still run.
static KeyedTable handles = KEYED_TABLE(UWord), scopes = KEYED_TABLE(UWord);

static ULong tasks_done;

static UWord *value_in(KeyedTable *table, UWord key)
{
    Entry *entry = keyed_find(table, &key);
    return &(entry ? entry : (Entry *)keyed_add(table, &key, sizeof *entry))->value;
}

static struct SyncState *state_of(TimelineThread *thread)
{
    if (!thread->sync) {
        thread->sync = allocate_forever(sizeof *thread->sync);
        thread->sync->open = NEW_ARRAY(OpenSync);
    }
    return thread->sync;
}

static UWord guest_word(PtrdiffT offset)
{
    UWord word;
    VG_(get_shadow_regs_area)(timeline.running->tid, (UChar *)&word, 0, offset, sizeof word);
    return word;
}

static UWord memory_word(Addr address)
{
    return arch_read_word(address, &(Range){0, 0});
}

// From 1 on.
static UWord argument(UInt number)
{
#if defined(VGA_x86)
    return memory_word(VG_(get_SP)(timeline.running->tid) + number * sizeof(UWord));
#else
    return guest_word(arch_argument_offset(number - 1));
#endif
}

static void order(OrderKind kind, UWord key, UInt value)
{
    timeline_add_ordering(timeline.running, kind, key, value);
}

static void set_idle(Bool is_idle)
{
    callstack_note_times();
    timeline.running->is_idle = is_idle;
}

// Where it is first mentioned, the code has not run yet, so no call of it has become fast.
static void mark_outlined(Addr code, const SyncFunction *role)
{
    functions_called_at(code)->symbol->options.sync = role;
}

// glibc has the count in the first word, which on 32 bits also holds a flag.
static UInt semaphore_value(Addr semaphore)
{
    return (UInt)memory_word(semaphore) >> (VG_WORDSIZE == 4);
}

static void enter_for_threads(OpenSync *call)
{
    switch (call->function->kind) {
    case SYNC_JOIN:
        call->key = *value_in(&handles, call->key);
        break;
    case SYNC_BARRIER:
        order(ORDER_ARRIVE, call->key, 0);
        break;
    case SYNC_WAIT:
        call->other = argument(2);
        timeline_locks_note_wait(call->key, call->other);
        timeline_locks_release(call->other);
        order(ORDER_WAIT, call->key, 0);
        break;
    case SYNC_SIGNAL:
    case SYNC_BROADCAST:
        if (!timeline_has_threads())
            break;
        timeline_locks_note_signal(call->key);
        order(ORDER_WAKE, call->key, call->function->kind == SYNC_SIGNAL ? 1 : WAKES_ALL);
        break;
    case SYNC_POST:
        if (timeline_has_threads())
            order(ORDER_POST, call->key, 0);
        break;
    case SYNC_SCOPE_SPAWN:
        state_of(timeline.running)->scope = call->key;
        state_of(timeline.running)->starts_scoped = True;
        ++*value_in(&scopes, call->key);
        break;
    case SYNC_SCOPE_FINISH:
        --*value_in(&scopes, call->key);
        order(ORDER_DONE, call->key, 0);
        break;
    default:
        break;
    }
}

// A region and a task go by their code. Between them a thread is idle, however long it spins.
static void enter_for_openmp(const OpenSync *call, struct SyncState *state)
{
    Addr code = frame_function(callstack_running_top())->range.start;
    switch (call->function->kind) {
    case SYNC_OMP_PARALLEL:
        mark_outlined(call->key, &sync_omp_body);
        order(ORDER_OPEN, call->key, 0);
        set_idle(True);
        break;
    case SYNC_OMP_BARRIER:
        if (state->team) {
            order(ORDER_ARRIVE, state->team, 0);
            set_idle(True);
        }
        break;
    case SYNC_OMP_TASK_WAIT:
        state->tasks_seen = tasks_done;
        set_idle(True);
        break;
    case SYNC_OMP_SPAWN:
        mark_outlined(call->key, &sync_omp_task);
        order(ORDER_POST, call->key, 0);
        break;
    case SYNC_OMP_BODY:
        order(ORDER_ENTER, state->team = code, 0);
        set_idle(False);
        break;
    default:
        order(ORDER_TAKE, code, 0);
        set_idle(False);
    }
}

static Bool is_openmp(const SyncFunction *function)
{
    return function->kind >= SYNC_OMP_PARALLEL && function->kind <= SYNC_OMP_TASK;
}

// What the runtime itself does to keep a thread waiting is left out.
static Bool is_ignored(const OpenSync *call)
{
    SyncKind kind = call->function->kind;
    return call->was_idle && kind != SYNC_OMP_BODY && kind != SYNC_OMP_TASK;
}

void timeline_sync_enter(void)
{
    callstack_update_timeline();
    struct SyncState *state = state_of(timeline.running);
    const SyncFunction *function = frame_function(callstack_running_top())->symbol->options.sync;
    OpenSync call = {function, function->argument ? argument(function->argument) : 0,
                     .team = state->team, .was_idle = timeline.running->is_idle};
    if (!is_ignored(&call) && is_openmp(function))
        enter_for_openmp(&call, state);
    else if (!is_ignored(&call))
        enter_for_threads(&call);
    VG_(addToXA)(state->open, &call);
}

static void note_created(UWord handle, TimelineThread *child)
{
    struct SyncState *state = state_of(timeline.running);
    *value_in(&handles, handle) = child->number;
    if (state->starts_scoped) {
        state->scoped = state->scoped ? state->scoped : NEW_ARRAY(TimelineThread *);
        VG_(addToXA)(state->scoped, &child);
    }
    state->starts_scoped = False;
}

// A thread that ends before its handle is dropped does not count itself off, so all are named here.
void timeline_sync_close_scope(TimelineThread *thread)
{
    struct SyncState *state = state_of(thread);
    if (!state->scope || *value_in(&scopes, state->scope))
        return;
    for (Word i = 0; state->scoped && i < VG_(sizeXA)(state->scoped); i++)
        timeline_add_ordering(ELEMENT(TimelineThread *, state->scoped, i), ORDER_DONE, state->scope,
                              0);
    timeline_add_ordering(thread, ORDER_CLOSE, state->scope, 0);
    if (state->scoped)
        VG_(dropTailXA)(state->scoped, VG_(sizeXA)(state->scoped));
    state->scope = 0;
}

static void leave_for_threads(const OpenSync *call, Int result)
{
    switch (call->function->kind) {
    case SYNC_TRY_LOCK:
    case SYNC_TRY_OMP_LOCK:
        if ((result == 0) == (call->function->kind == SYNC_TRY_LOCK))
            timeline_locks_take(call->key);
        break;
    case SYNC_CREATE:
        if (result == 0 && timeline.running->last_child)
            note_created(memory_word(call->key), timeline.running->last_child);
        break;
    case SYNC_JOIN:
        if (result == 0 && call->key)
            order(ORDER_JOIN, call->key, 0);
        break;
    case SYNC_BARRIER:
        order(ORDER_LEAVE, call->key, 0);
        break;
    case SYNC_WAIT:
        order(result == 0 ? ORDER_WOKEN : ORDER_GIVE_UP, call->key, 0);
        timeline_locks_take(call->other);
        break;
    case SYNC_TAKE:
        if (result == 0 && timeline_has_threads())
            order(ORDER_TAKE, call->key, semaphore_value(call->key));
        break;
    case SYNC_SCOPE:
        timeline_sync_close_scope(timeline.running);
        break;
    default:
        break;
    }
}

static Bool is_in_barrier(const struct SyncState *state)
{
    Word count = VG_(sizeXA)(state->open);
    return count && ELEMENT(OpenSync, state->open, count - 1).function->kind == SYNC_OMP_BARRIER;
}

// A worker keeps its team after the body, since it may still run tasks for the region.
static void leave_for_openmp(const OpenSync *call, struct SyncState *state)
{
    switch (call->function->kind) {
    case SYNC_OMP_PARALLEL:
        order(ORDER_CLOSE, call->key, 0);
        state->team = call->team;
        break;
    case SYNC_OMP_BARRIER:
        if (state->team)
            order(ORDER_LEAVE, state->team, 0);
        break;
    case SYNC_OMP_TASK_WAIT:
        // Which tasks are its own is not known, so it has waited for the last that ended meanwhile.
        if (state->tasks_seen != tasks_done) {
            order(ORDER_WAIT, state->team, 0);
            order(ORDER_WOKEN, state->team, 0);
        }
        break;
    case SYNC_OMP_BODY:
        order(ORDER_DONE, state->team, 0);
        break;
    case SYNC_OMP_TASK:
        if (!call->was_idle)
            break;
        order(is_in_barrier(state) ? ORDER_ARRIVE : ORDER_DONE, state->team, 0);
        order(ORDER_WAKE, state->team, WAKES_ALL);
        state->tasks_seen = ++tasks_done;
        break;
    default:
        break;
    }
    set_idle(call->was_idle);
}

// A call that is unwound, or whose thread is ended, has not done its job.
void timeline_sync_leave(void)
{
    callstack_update_timeline();
    struct SyncState *state = state_of(timeline.running);
    const Frame *top = callstack_running_top();
    const SyncFunction *function = frame_function(top)->symbol->options.sync;
    Word index = VG_(sizeXA)(state->open) - 1;
    while (index >= 0 && ELEMENT(OpenSync, state->open, index).function != function)
        index--;
    if (index < 0)
        return;
    OpenSync call = ELEMENT(OpenSync, state->open, index);
    VG_(removeIndexXA)(state->open, index);
    if (is_ignored(&call) || VG_(get_SP)(timeline.running->tid) != top->sp)
        return;
    if (is_openmp(function))
        leave_for_openmp(&call, state);
    else
        leave_for_threads(&call, (Int)guest_word(offsetof(VexGuestArchState, GUEST_RESULT)));
}

const SyncFunction *timeline_sync_enclosing(void)
{
    enum { DEEPEST = 10 };
    const SyncFunction *found = NULL;
    const Frame *frame = callstack_running_top();
    for (UInt i = 0; frame && frame->arc && i < DEEPEST; i++, frame = frame_below(frame)) {
        const SyncFunction *sync = frame_function(frame)->symbol->options.sync;
        if (sync && sync->kind >= SYNC_OMP_BODY)
            break;
        found = sync ? sync : found;
    }
    return found;
}
