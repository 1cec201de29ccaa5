// SPDX-License-Identifier: GPL-2.0-or-later
// C++ names of over 1,024 bytes, which the core leaves mangled for fear of its small stack.
#ifndef ARCGRIND_CORE_LONG_NAMES_H
#define ARCGRIND_CORE_LONG_NAMES_H

#include "global.h"

// Any other name is returned as it is. One that is too large to spell out, with a thousand template
// arguments or a megabyte of text, becomes "ns::f<#HASH>(...)". The result lasts until the next
// call.
const HChar *core_demangle_long(const HChar *name);

#endif
