// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/light_frames.h"

#include "tool/direct/clocks.h"
#include "tool/runtime/heap.h"
#include "tool/runtime/running.h"

enum { ROOM = 64 << 10 };

static UChar room[ROOM] __attribute__((aligned(64)));
static LightFrame *stand_in;
static SizeT size;
const LightFrame *light_frames_allocating;
HeapRequest light_frames_request;
static void (*before_completing)(void);

void light_frames_init(void)
{
    size = sizeof(LightFrame) + clocks_word_count() * sizeof(ULong) +
           (options.has_paths ? sizeof(LoggedLink) : 0);
}

void light_frames_call_first(void (*function)(void))
{
    before_completing = function;
}

SizeT light_frame_size(void)
{
    return size;
}

Addr light_frames_end(void)
{
    return (Addr)room + ROOM - light_frame_size();
}

void light_frames_start(void)
{
    const Frame *top = running.top;
    machine.top = stand_in = running.limit ? (LightFrame *)room : (LightFrame *)light_frames_end();
    machine.newest = stand_in;
    stand_in->shortcut = NULL;
    stand_in->sp = (top->sp - CALL_PUSH_SIZE) | 1UL << STAND_IN_BIT |
                   (Addr)((top->flags & FRAME_TAIL) != 0) << TAIL_BIT;
    machine.counters = frame_counting(top)->counters.slots;
}

Context *light_frames_counting(void)
{
    return machine.top == stand_in ? frame_counting(running.top)
                                   : shortcut_callee(machine.top->shortcut);
}

static LightFrame *after(const LightFrame *light)
{
    return (LightFrame *)((Addr)light + size);
}

static LoggedLink *link_of(const LightFrame *light)
{
    return (LoggedLink *)after(light) - 1;
}

static Frame *make_full(const LightFrame *light)
{
    Frame *frame =
        shortcut_push_frame(light->shortcut, light->sp + CALL_PUSH_SIZE, light->sp >> TAIL_BIT);
    clocks_read(light->entered, frame->entered);
    if (UNLIKELY(light == light_frames_allocating)) {
        frame->flags |= FRAME_ALLOCATING;
        heap_begin_request(&light_frames_request);
        light_frames_allocating = NULL;
    }
    return frame;
}

ALWAYS_INLINE LoggedLink *link_with(const LightFrame *light, UInt words)
{
    return (LoggedLink *)&light->entered[words];
}

// A large program's shortcuts are seldom in the host's cache, and each leads to its last path.
ALWAYS_INLINE void fetch_ahead_of(const LightFrame *light, const LightFrame *newest, UInt words)
{
    enum { FRAMES_PER_STEP = 8 };
    const SizeT step = FRAMES_PER_STEP * ((Addr)(link_with(light, words) + 1) - (Addr)light);
    if ((Addr)light + 2 * step > (Addr)newest)
        return;
    __builtin_prefetch(&((const LightFrame *)((Addr)light + 2 * step))->shortcut->opening);
    __builtin_prefetch(shortcut_last_path(((const LightFrame *)((Addr)light + step))->shortcut), 1);
}

// A sum is settled before a lane can overflow, and often enough for a path to be known as busy.
ALWAYS_INLINE Bool repeat_path(LastPath *last, const LightFrame *light, const PathNode *caller_path,
                               UInt words)
{
    enum { MOST_REPEATS = 255 };
    if (UNLIKELY(last->caller_path != caller_path || !light->landing ||
                 last->calls == MOST_REPEATS || (Long)last->cost[0] < 0))
        return False;
    last->calls++;
    for (UInt i = 0; i < words; i++)
        last->cost[i] += light->entered[i];
    return True;
}

ALWAYS_INLINE void replay_frames(UInt words)
{
    const LightFrame *newest = machine.newest;
    for (LightFrame *light = stand_in; light != newest;) {
        light = (LightFrame *)(link_with(light, words) + 1);
        fetch_ahead_of(light, newest, words);
        const LightFrame *below = link_with(light, words)->below;
        LastPath *last = shortcut_last_path(light->shortcut);
        if (!repeat_path(last, light, below->path, words)) {
            shortcut_replay(light->shortcut, (PathPlace){below->path, link_of(below)->charged},
                            light->landing ? light->entered : NULL);
            if (!light->landing)
                make_full(light)->path = last->place.path;
        }
        light->path = last->place.path;
        link_with(light, words)->charged = last->place.charged;
    }
}

// The frames that are still open get no landing, by which the pass knows them.
static void replay_log(void)
{
    for (LightFrame *light = machine.top; light != stand_in; light = link_of(light)->below)
        light->landing = NULL;
    Bool is_collecting = running.top->context->key.profile != NULL;
    PathPlace first = is_collecting ? paths_place_of(running.top) : (PathPlace){0};
    stand_in->path = first.path;
    link_of(stand_in)->charged = first.charged;
    if (clocks_word_count() == 1)
        replay_frames(1);
    else
        replay_frames(clocks_word_count());
}

void light_frames_complete(void)
{
    if (before_completing)
        before_completing();
    if (machine.newest != stand_in)
        replay_log();
    else
        for (const LightFrame *light = stand_in; light != machine.top;)
            make_full(light = after(light));
    machine.top = machine.newest = stand_in;
    machine.counters = frame_counting(running.top)->counters.slots;
    fastpath_registers(machine.guest)->counters = machine.counters;
    clocks_settle();
}
