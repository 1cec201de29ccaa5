// SPDX-License-Identifier: GPL-2.0-or-later
// Lines up two stretches of text, as diff does. Blanks do not count, so code that was only indented
// anew stays the same.
#ifndef ARCGRIND_COMPARE_ALIGNMENT_H
#define ARCGRIND_COMPARE_ALIGNMENT_H

#include <stddef.h>
#include <stdint.h>

#define NO_LINE UINT32_MAX

typedef struct {
    char *const *lines;
    size_t count;
} Text;

// For each old line, the index of the new line that it became, or NO_LINE. Where as many lines were
// put in as were taken out, those count as edited and are partners too. Free the array.
uint32_t *alignment_find(Text old, Text new);

uint64_t alignment_hash(const char *line);

#endif
