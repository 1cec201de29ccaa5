// SPDX-License-Identifier: GPL-2.0-or-later
// Work of a known length, for the tests of the timeline.
#ifndef SPEND_H
#define SPEND_H

enum { UNIT = 100000 }; // instructions

__attribute__((noinline)) static void spend(long units)
{
    long turns = units * UNIT / 2;
#if defined(__aarch64__)
    __asm__ volatile("1: subs %0, %0, 1; b.ne 1b" : "+r"(turns));
#else
    __asm__ volatile("1: dec %0; jnz 1b" : "+r"(turns));
#endif
}

#endif
