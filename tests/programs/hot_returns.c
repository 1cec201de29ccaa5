// SPDX-License-Identifier: GPL-2.0-or-later
// leaf returns 100,000 times to one place, then as often to each of six others in turn, and then
// to the first again.
#include "known.h"

#define ROUNDS(body) "mov $100000,%ecx; 1:" body "; dec %ecx; jnz 1b; ret"

NAKED(leaf, "ret")
NAKED(one_place, ROUNDS("call leaf"))
NAKED(six_places, ROUNDS(".rept 6; call leaf; .endr"))

int main(void)
{
    one_place();
    six_places();
    one_place();
}
