// SPDX-License-Identifier: GPL-2.0-or-later
// The profile of one process image, as a series of parts. Costs leave memory only once they have
// been written: after a failure they stay for the next part, and the run ends with status 1.
#ifndef ARCGRIND_CONTROL_PARTS_H
#define ARCGRIND_CONTROL_PARTS_H

#include "tool/control/next_image.h"
#include "tool/model/contexts.h"

// It comes after destinations_init().
void parts_init(void);
// `only` is one thread's profile, or NULL for all.
// For a benchmark's profile, the trigger may be NULL.
void parts_dump(ThreadProfile *only, const HChar *trigger);
void parts_dump_labelled(ThreadProfile *only, Name *label);
// Hears of each file of a dump. `failure` is NULL, or the reason why the file was not written.
typedef void PartListener(const HChar *path, const HChar *failure);
// A dump of all threads.
void parts_dump_and_tell(const HChar *trigger, PartListener *listener);
void parts_zero(ThreadProfile *only);

// The core's count of blocks run, for the parts' time ranges and --dump-every-bb.
void parts_note_blocks(ULong blocks);
ULong parts_blocks(void);
UInt parts_next_number(void);

// After a fork, in the parent.
void parts_note_child(ThreadId tid);
// In a forked child, whose parent writes all that has run so far.
void parts_restart(void);
// Writes everything, and notes what the next image must know. No failure keeps the exec from going
// ahead: a traced image inherits it, and ends with status 1.
void parts_before_exec(Inheritance *inheritance, NextImage next);
// Writes everything.
void parts_finish(void);
// Ends the process with status 1 if any write has failed, and otherwise prints the summary.
void parts_conclude(void);

#endif
