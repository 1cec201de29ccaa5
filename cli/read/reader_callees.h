// SPDX-License-Identifier: GPL-2.0-or-later
// Finds the callee of a call that leaves out its file or its object. The format says that they are
// then the caller's, but early Xdebug never gives the file, and pprof never the object. So unless
// the caller's place has such a function, the callee is the one function that fits what was given.
#ifndef ARCGRIND_READ_READER_CALLEES_H
#define ARCGRIND_READ_READER_CALLEES_H

#include "read/reader_state.h"

// Notes that the file has a cost or a call in this function.
void reader_define_function(Reader *reader, const Symbol *function);

// Adds a call to the scope's last callee, at once or when the part ends. Sets the key's target.
void reader_add_call(Reader *reader, LinkKey *key, uint64_t count, const uint64_t *costs);

// Adds the calls that have waited, now that the part's functions are known.
void reader_add_waiting_calls(Reader *reader);

#endif
