// SPDX-License-Identifier: GPL-2.0-or-later
// Where this process's profile and stacks go: to files that no other process of the run has
// written, or to a stream that all of them share.
#ifndef ARCGRIND_OUTPUT_DESTINATIONS_H
#define ARCGRIND_OUTPUT_DESTINATIONS_H

#include "tool/base/inheritance.h"
#include "tool/output/writer.h"

// Before the program runs, this refuses what cannot be written. After an exec the program is under
// way, so nothing is refused, and a failure is reported when it happens.
void destinations_init(void);
void destinations_enter_child(void);
void destinations_hand_over(Inheritance *inheritance, Bool is_traced);

// The name of one of this process's files, which the caller frees.
HChar *destination_path(OutputKind kind, UInt part, UInt thread);
// See filenames.h. It is empty if there is no such output.
const HChar *destination_pattern(OutputKind kind);
// Whether the name has a %p, so that no other process's names start with it.
Bool destination_is_per_process(OutputKind kind);
// Whether the process wrote to the same place before its last exec.
Bool destination_is_inherited(OutputKind kind);
Bool destination_is_stream(OutputKind kind);
// Whether there is something to append to. A log rotation may have removed or emptied the file.
Bool destination_has_data(OutputKind kind);

// A run that begins with another file may never write the one without a suffix. If an earlier run
// has left that, it would stand for this one.
void destination_remove_earlier_profile(void);

// A stream ignores the part and the thread.
Writer *destination_open(OutputKind kind, UInt part, UInt thread);
Writer *destination_open_to_append(OutputKind kind);

#endif
