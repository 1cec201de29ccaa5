// SPDX-License-Identifier: GPL-2.0-or-later
// Gets the core to read the symbols of an object that has no segment of plain data, such as a
// freestanding program without variables, or one whose only segment holds both code and data.
#ifndef ARCGRIND_SYMBOLS_DATALESS_H
#define ARCGRIND_SYMBOLS_DATALESS_H

#include "global.h"

// For a new mapping that has not made the core read any. Returns whether it now has.
Bool dataless_read_symbols(Addr mapping);

#endif
