// SPDX-License-Identifier: GPL-2.0-or-later
// Writes one part of a profile in the callgrind format, as the chapter "Callgrind Format
// Specification" of Valgrind's manual describes it. It adds no key of its own, since some readers
// stop at one.
#ifndef ARCGRIND_DUMP_H
#define ARCGRIND_DUMP_H

#include "tool/output/part.h"
#include "tool/output/writer.h"

// The profile must be folded, and `total` must be its sum.
void dump_part(Writer *writer, const ThreadProfile *profile, const Part *part, const ULong *total);

#endif
