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

static void note_place(LightFrame *light, PathPlace place)
{
    light->path = place.path;
    link_of(light)->charged = place.charged;
}

// A large program's shortcuts and nodes are seldom in the host's cache, and each leads to the next.
static void fetch_ahead_of(const LightFrame *light)
{
    enum { FRAMES_PER_STEP = 5 };
    const SizeT step = FRAMES_PER_STEP * size;
    if ((Addr)light + 3 * step > (Addr)machine.newest)
        return;
    __builtin_prefetch(&((const LightFrame *)((Addr)light + 3 * step))->shortcut->opening);
    shortcut_prefetch(((const LightFrame *)((Addr)light + 2 * step))->shortcut,
                      ((const LightFrame *)((Addr)light + step))->shortcut);
}

// The frames that are still open get no landing, by which the pass knows them.
static void replay_log(void)
{
    for (LightFrame *light = machine.top; light != stand_in; light = link_of(light)->below)
        light->landing = NULL;
    Bool is_collecting = running.top->context->key.profile != NULL;
    note_place(stand_in, is_collecting ? paths_place_of(running.top) : (PathPlace){0});
    for (LightFrame *light = stand_in; light != machine.newest;) {
        light = after(light);
        fetch_ahead_of(light);
        const LightFrame *below = link_of(light)->below;
        Bool is_open = !light->landing;
        note_place(light, shortcut_replay(light->shortcut,
                                          (PathPlace){below->path, link_of(below)->charged},
                                          is_open ? NULL : light->entered));
        if (is_open)
            make_full(light)->path = light->path;
    }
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
