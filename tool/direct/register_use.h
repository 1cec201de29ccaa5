// SPDX-License-Identifier: GPL-2.0-or-later
// Which general registers an instruction uses, from the IR that VEX has decoded it into.
#ifndef ARCGRIND_DIRECT_REGISTER_USE_H
#define ARCGRIND_DIRECT_REGISTER_USE_H

#include "tool/direct/steps.h"

// Sets the step's `reads` and `writes` from the statements from `first` on.
void register_use_note(const IRSB *ir, Int first, Step *step);

#endif
