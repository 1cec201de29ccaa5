// SPDX-License-Identifier: GPL-2.0-or-later
// How tables show that a call count is an estimate, as it is wherever calls were inlined.
#ifndef ARCGRIND_TEXT_ESTIMATES_H
#define ARCGRIND_TEXT_ESTIMATES_H

#include "base/numbers.h"
#include "model/profile.h"

// The line that goes below a table with such a count.
#define ESTIMATES_LEGEND "A count with ~ includes inlined calls, and is an estimate.\n"

// The number, with ~ in front if it is an estimate.
Number estimates_calls(Calls calls);

#endif
