// SPDX-License-Identifier: GPL-2.0-or-later
// Zeroed arrays of counters, carved from large chunks. An array never moves, a pool takes no
// memory until its first array, and all of a pool's arrays are freed at once.
#ifndef ARCGRIND_COSTS_H
#define ARCGRIND_COSTS_H

#include "global.h"

typedef struct CostChunk CostChunk;

// Starts zeroed.
typedef struct {
    CostChunk *chunks;
    ULong *next, *end; // the unused part of the newest chunk
    SizeT capacity;    // of all chunks together
    ULong *recycled[32];
} CostPool;

ULong *costs_allocate(CostPool *pool, UInt count);
// Offers an outgrown array for reuse. Its count must be a power of two.
void costs_recycle(CostPool *pool, ULong *array, UInt count);
void costs_free_all(CostPool *pool);

#endif
