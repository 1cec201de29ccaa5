// SPDX-License-Identifier: GPL-2.0-or-later
// Building blocks for programs whose right profile is known.
#ifndef KNOWN_H
#define KNOWN_H

#include <stdio.h>
#include <stdlib.h>

// A function that the compiler neither inlines, clones nor reasons about.
#ifdef __clang__
#define FN __attribute__((noinline, optnone))
#else
#define FN __attribute__((noipa))
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNUSED __attribute__((unused))

// A function with a source line, whose body is exactly these instructions.
#define NAKED(name, body)                                                                          \
    FN __attribute__((naked)) void name(void)                                                      \
    {                                                                                              \
        __asm__(body);                                                                             \
    }

// A function that executes exactly `cost` instructions, an even number from 4 up.
#define LEAF(name, cost) NAKED(name, "mov $" #cost "/2-1,%ecx; 1: dec %ecx; jnz 1b; ret")

// A function without debug information, placed right after the previous one.
#define ASM_FN(name, body)                                                                         \
    __asm__(".pushsection .text; .globl " #name "; .type " #name ",@function; " #name ": " body    \
            "; .size " #name ",.-" #name "; .popsection")

#define REPEAT(times) for (volatile long left = (times); left > 0; left = left - 1)

// Ends the program when it cannot set up what it is meant to test.
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), exit(99)))

#endif
