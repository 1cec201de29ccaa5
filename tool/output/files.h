// SPDX-License-Identifier: GPL-2.0-or-later
// Reaches the output files by their paths, as those were meant when the run began.
//
// A process that has changed its root directory or its mounts asks the helper, which has not.
// So does one that is denied access, as after it has changed its user. A failure is returned as
// the negated error.
#ifndef ARCGRIND_OUTPUT_FILES_H
#define ARCGRIND_OUTPUT_FILES_H

#include "debuginfo/protocol.h"
#include "global.h"

// From now on, a path may lead elsewhere in this process and in its children.
void files_note_new_root(void);
Bool files_has_new_root(void);

Int files_status(const HChar *path, OutputStatus *status);
Int files_open(const HChar *path, Int flags);
Int files_remove(const HChar *path);
Int files_rename(const HChar *path, const HChar *new_path);

#endif
