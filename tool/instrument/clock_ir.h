// SPDX-License-Identifier: GPL-2.0-or-later
// The IR of --fixed-clock, which takes over rdtsc and looks at each system call first.
#ifndef ARCGRIND_INSTRUMENT_CLOCK_IR_H
#define ARCGRIND_INSTRUMENT_CLOCK_IR_H

#include "global.h"
#include "pub_tool_tooliface.h"

// Does nothing without the option.
void clock_ir_rewrite(IRSB *block);

#endif
