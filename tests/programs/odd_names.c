// SPDX-License-Identifier: GPL-2.0-or-later
// Functions whose names hold characters that mean something in a profile or in folded stacks.
#include "known.h"

#ifdef __clang__
#define NAMED(text) __asm__(text)
#else
#define NAMED(text) __asm__("\"" text "\"")
#endif

void spaced(void) NAMED("two words (and more)");
void hashed(void) NAMED("lambda#1 a=b");
void numbered(void) NAMED("(7) seven");
void array(void) NAMED("sum<[u8; 4]>");
LEAF(spaced, 100)
LEAF(hashed, 200)
LEAF(numbered, 400)
LEAF(array, 800)

int main(void)
{
    spaced();
    hashed();
    numbered();
    array();
}
