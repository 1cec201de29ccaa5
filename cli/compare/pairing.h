// SPDX-License-Identifier: GPL-2.0-or-later
// The pairs found so far among the functions of two builds. matching.c and likeness.c add to them.
#ifndef ARCGRIND_COMPARE_PAIRING_H
#define ARCGRIND_COMPARE_PAIRING_H

#include "model/graph.h"

enum { OLD, NEW, SIDES };

typedef struct {
    const Graph *graphs[SIDES];
    uint32_t *partners[SIDES]; // For each function, its number on the other side, or NO_FUNCTION.
    // For each function, whether its object is the very same file in both runs. Then its name has
    // not changed, and nothing else can be its partner.
    bool *is_same_build[SIDES];
} Pairing;

static inline bool pairing_has(const Pairing *pairing, int side, size_t function)
{
    return pairing->partners[side][function] != NO_FUNCTION;
}

static inline void pairing_add(Pairing *pairing, uint32_t old, uint32_t new)
{
    pairing->partners[OLD][old] = new;
    pairing->partners[NEW][new] = old;
}

#endif
