// SPDX-License-Identifier: GPL-2.0-or-later
// The calls that copies have opened since C last ran. They lie on top of the running stack's
// frames, for which the first one stands in. C turns them into full frames before it does anything
// else, so it never sees a light frame, and a copy never pops a full one.
//
// With stacks they are also a log. A frame then stays after its return, with what it has cost, and
// C finds the paths of all of them in one pass.
#ifndef ARCGRIND_DIRECT_LIGHT_FRAMES_H
#define ARCGRIND_DIRECT_LIGHT_FRAMES_H

#include "tool/direct/shortcuts.h"

typedef struct LightFrame {
    Addr sp; // at the entry, where it points to the return address; with the marks below
    Shortcut *shortcut;
    union {
        const void *landing; // where the site's copy goes on after the return
        PathNode *path;      // once C has found it
    };
    // The clocks' words, at the entry; in the log, what they had gained by the return.
    // With stacks, a LoggedLink follows.
    ULong entered[];
} LightFrame;

typedef union {
    LightFrame *below;
    PathNode *charged; // once C has found the path
} LoggedLink;

// No stack pointer has these bits, so a marked frame fails the test of a plain return.
enum { STAND_IN_BIT = 62, TAIL_BIT = 63 };

// A return that pops arguments skips this many bytes of its landing.
enum { FIRST_STEP_OF_LANDING = 9 };

// The frame that gets FRAME_ALLOCATING if it is made full; or NULL.
extern const LightFrame *light_frames_allocating;
extern HeapRequest light_frames_request; // what that frame was asked for

void light_frames_init(void);
SizeT light_frame_size(void);
// No frame lies here or beyond. The address is low.
Addr light_frames_end(void);

// Before copies go on. With a load of the stack pointer pending, they find no room for a call.
void light_frames_start(void);
// The context in which the running block counts.
Context *light_frames_counting(void);
// Makes them all full frames, and settles the clocks.
void light_frames_complete(void);
// Has that start with a call of the function.
void light_frames_call_first(void (*function)(void));

#endif
