// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/light_frames.h"

#include "tool/direct/clocks.h"
#include "tool/runtime/running.h"

enum { ROOM = 64 << 10 };

static UChar room[ROOM] __attribute__((aligned(64)));
static LightFrame *stand_in;

SizeT light_frame_size(void)
{
    return sizeof(LightFrame) + clocks_word_count() * sizeof(ULong);
}

Addr light_frames_end(void)
{
    return (Addr)room + ROOM - light_frame_size();
}

void light_frames_start(void)
{
    const Frame *top = running.top;
    machine.top = stand_in = running.limit ? (LightFrame *)room : (LightFrame *)light_frames_end();
    stand_in->sp = (top->sp - CALL_PUSH_SIZE) | 1UL << STAND_IN_BIT |
                   (Addr)((top->flags & FRAME_TAIL) != 0) << TAIL_BIT;
    machine.counters = frame_counting(top)->counters.slots;
}

Context *light_frames_counting(void)
{
    return machine.top == stand_in ? frame_counting(running.top)
                                   : shortcut_callee(machine.top->shortcut);
}

void light_frames_complete(void)
{
    for (const LightFrame *light = stand_in; light != machine.top;) {
        light = (const LightFrame *)((Addr)light + light_frame_size());
        Frame *frame =
            shortcut_push_frame(light->shortcut, light->sp + CALL_PUSH_SIZE, light->sp >> TAIL_BIT);
        clocks_read(light->entered, frame->entered);
    }
    machine.top = stand_in;
    machine.counters = frame_counting(running.top)->counters.slots;
    fastpath_registers(machine.guest)->counters = machine.counters;
    clocks_settle();
}
