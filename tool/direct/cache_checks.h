// SPDX-License-Identifier: GPL-2.0-or-later
// The cache simulator's part of a copy. As in a translation, a block's accesses are simulated only
// once all of them have succeeded, and hits need no C.
#ifndef ARCGRIND_DIRECT_CACHE_CHECKS_H
#define ARCGRIND_DIRECT_CACHE_CHECKS_H

#include "tool/direct/gates.h"
#include "tool/direct/steps.h"

typedef struct CacheChecks CacheChecks;

// Returns NULL if there is nothing to check. The other two then do nothing.
CacheChecks *cache_checks_plan(const Portion *portion);
// Called before each of the portion's steps is copied, and after the last has made its accesses.
void cache_checks_before(CacheChecks *checks, const Step *step);
// If the caller would save the flags next, they may be left saved.
FlagsPlace cache_checks_finish(CacheChecks *checks, FlagsPlace wanted);

#endif
