// SPDX-License-Identifier: GPL-2.0-or-later
// Gets Sources from the helper, with one question for each stretch of code that is about to run.
//
// Inlined calls decide how code is translated, so with --inline-frames the tool waits for each
// answer. Lines are needed only in the profile. Without that option the helper reads them while
// the program runs on, and they arrive in sources_wait().
#ifndef ARCGRIND_SYMBOLS_SOURCES_H
#define ARCGRIND_SYMBOLS_SOURCES_H

#include "tool/symbols/objects.h"
#include "tool/symbols/positions.h"

// The object must be loaded. Returns NULL if it is known to have no debug information.
Source *sources_find(Object *object, Range code);
void sources_wait(void);

// Without --inline-frames: shows the rules the functions that are inlined in the code that ran.
void sources_match_inlined_functions(void);

// A function, and the line that it is running.
typedef struct {
    Name *function;
    SourceLine line; // with no file if it is unknown
} SourceFrame;

// Asks which of the functions that run at the address, inlined or not, is the innermost that no
// standard library has. `outermost` is the symbol's name. The function is NULL if there is none.
SourceFrame sources_own_frame_at(Object *object, Addr address, Name *outermost);

#endif
