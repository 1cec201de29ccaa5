// SPDX-License-Identifier: GPL-2.0-or-later
// A library for interpreted programs to call.
#include "known.h"

LEAF(work, 1000)
