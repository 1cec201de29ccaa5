// SPDX-License-Identifier: GPL-2.0-or-later
// An exception passes through three frames that each hold an object with a destructor.
#include "known.h"

extern "C" {
LEAF(cleanup, 100)
LEAF(after, 1000000)

struct Guard {
    __attribute__((always_inline)) ~Guard()
    {
        cleanup();
    }
};

FN void level3()
{
    Guard guard;
    throw 1;
}

FN void level2()
{
    Guard guard;
    level3();
}

FN void level1()
{
    Guard guard;
    level2();
}

FN void catcher()
{
    try {
        level1();
    } catch (int) {
    }
    after();
}
}

int main()
{
    REPEAT(50) catcher();
}
