// SPDX-License-Identifier: GPL-2.0-or-later
// --trace-copies=yes, for those who work on this folder: prints code as it is emitted.
#ifndef ARCGRIND_DIRECT_LISTING_H
#define ARCGRIND_DIRECT_LISTING_H

#include "tool/direct/code_cache.h"

// Disassembles the program's code, and the hot code from `start` on. This frees all IR.
void listing_print(const HChar *what, Range original, const Code *start);

#endif
