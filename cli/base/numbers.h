// SPDX-License-Identifier: GPL-2.0-or-later
// Reading, adding, comparing and printing 64-bit counts.
#ifndef ARCGRIND_BASE_NUMBERS_H
#define ARCGRIND_BASE_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

// Text returned by value, for use within one expression: printf("%s", number_grouped(n).text).
typedef struct {
    char text[48];
} Number;

// A percentage in millionths of a percent, so that a limit such as 0.1% is held exactly.
typedef uint64_t Percent;
#define PERCENT_UNIT UINT64_C(1000000)

// JavaScript's numbers are exact up to here.
#define MAX_EXACT_IN_SCRIPTS (UINT64_C(1) << 53)

Number number_plain(uint64_t count);                // 1234
Number number_grouped(uint64_t count);              // 1,234
Number number_share(uint64_t part, uint64_t whole); // 12.3%
Number number_change(uint64_t old, uint64_t new);   // +1,234
Number number_growth(uint64_t old, uint64_t new);   // +12.34%
Number number_percent(Percent percent);             // 0.5%

// Compares part/whole with a percentage, in the manner of strcmp.
int compare_share(uint64_t part, uint64_t whole, Percent percent);

static inline int compare_counts(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t distance(uint64_t a, uint64_t b)
{
    return larger(a, b) - smaller(a, b);
}

static inline uint64_t saturating_add(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline const char *skip_blanks(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

bool scan_hexadecimal(const char **cursor, uint64_t *value);

// Reads a decimal or 0x number and moves the cursor past it. Fails, leaving the cursor, if there is
// none or it needs more than 64 bits. Inline, since reading a profile is mostly this loop.
static inline bool scan_number(const char **cursor, uint64_t *value)
{
    const char *next = *cursor;
    if (next[0] == '0' && next[1] == 'x')
        return scan_hexadecimal(cursor, value);
    if (!is_digit(*next))
        return false;
    uint64_t sum = 0;
    for (; is_digit(*next); next++) {
        if (__builtin_mul_overflow(sum, 10, &sum) || __builtin_add_overflow(sum, *next - '0', &sum))
            return false;
    }
    *cursor = next;
    *value = sum;
    return true;
}

// Reads a text that is one number and nothing else.
bool parse_number(const char *text, uint64_t *value);

#endif
