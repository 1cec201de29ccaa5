// SPDX-License-Identifier: GPL-2.0-or-later
// The heap blocks that have been allocated and not freed, found by their start or by any byte.
#ifndef ARCGRIND_RUNTIME_LIVE_BLOCKS_H
#define ARCGRIND_RUNTIME_LIVE_BLOCKS_H

#include "global.h"

typedef struct LiveBlock {
    struct LiveBlock *next;
    Addr start;
    SizeT size : 8 * sizeof(SizeT) - 1;
    SizeT is_being_resized : 1;
    struct Holder *holder;
} LiveBlock;

void live_blocks_init(void);
// No other block may start there.
void live_blocks_add(Addr start, SizeT size, struct Holder *holder);
// Takes out the block that starts there, and returns its holder; or NULL if there is none.
struct Holder *live_blocks_take(Addr start, SizeT *size);
void live_blocks_take_all(void (*visit)(struct Holder *holder));
// These return NULL if there is no such block.
LiveBlock *live_blocks_starting_at(Addr start);
const LiveBlock *live_blocks_around(Addr address);
// Let the host fetch what a look-up will need. The second reads what the first has fetched.
void live_blocks_prefetch_list(Addr address);
void live_blocks_prefetch_blocks(Addr address);

#endif
