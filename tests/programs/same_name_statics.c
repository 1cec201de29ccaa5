// SPDX-License-Identifier: GPL-2.0-or-later
// Two files (this one, with and without -DOTHER) each have a static function called step.
#include "known.h"

#ifdef OTHER
#line 1 "other.c"
static __attribute__((used)) LEAF(step, 1000) NAKED(bridge, "call step; ret")
#else
static NAKED(step, "call bridge; ret")

    int main(void)
{
    REPEAT(10) step();
}
#endif
