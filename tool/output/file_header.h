// SPDX-License-Identifier: GPL-2.0-or-later
// The lines that start a profile's file, and the command that they name.
//
// KCachegrind opens all files whose names start alike as one profile, and complains unless they
// have the same `cmd:`. With a %p in the name those are the files of one process, and they name
// the last program that it ran. Otherwise they are all files of the run, and name the first.
#ifndef ARCGRIND_OUTPUT_FILE_HEADER_H
#define ARCGRIND_OUTPUT_FILE_HEADER_H

#include "tool/base/inheritance.h"
#include "tool/output/writer.h"

// After an exec, this brings the `cmd:` of the process's earlier files up to date.
void file_header_init(void);
void file_header_hand_over(Inheritance *inheritance);
// It ends without a line break, since a part starts with one.
void file_header_write(Writer *writer, Bool is_main_file);
// The program that runs now, with its arguments, on one line.
const HChar *file_header_own_command(void);

#endif
