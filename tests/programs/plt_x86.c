// SPDX-License-Identifier: GPL-2.0-or-later
// A 32-bit program calls its library 100 times, and the library calls back through its own PLT.
// With -DLIBRARY this file is the library.
#include "known.h"

void work(void), library_call(void);

#ifdef LIBRARY
FN void library_call(void)
{
    work();
}
#else
LEAF(work, 1000)

int main(void)
{
    REPEAT(100) library_call();
}
#endif
