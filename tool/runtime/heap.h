// SPDX-License-Identifier: GPL-2.0-or-later
// Follows blocks from the allocator that returns them to the function that frees them, for
// --collect-heap and --collect-data. A pointer that starts no live block is ignored.
#ifndef ARCGRIND_RUNTIME_HEAP_H
#define ARCGRIND_RUNTIME_HEAP_H

#include "callstack.h"
#include "tool/runtime/holders.h"

// The running stack asks for a block.
void heap_begin_request(const HeapRequest *request);
// For a return that takes the slow path, before any frame is popped. If it is that of a frame with
// FRAME_ALLOCATING, this ends the request, takes the flag off and returns True.
Bool heap_take_result(Addr target, Addr sp, UWord result);

// The running stack has got a block, or gives one back.
void heap_allocate(Holder *holder, Addr start, SizeT bytes);
void heap_free(Addr start);
// For when frees can no longer be seen. Peaks are measured afresh from here on.
void heap_forget_blocks(void);

#endif
