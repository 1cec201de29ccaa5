// SPDX-License-Identifier: GPL-2.0-or-later
// A library with an array whose field is called FIELD.
#ifndef FIELD
#define FIELD bytes
#endif

struct __attribute__((aligned(64))) Row {
    char FIELD[64];
} table[100];
