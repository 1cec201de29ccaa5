// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/faulted_blocks.h"

// `times` is 1, or -1 to take a run back.
static void count_run(const Block *block, Long times)
{
    frame_counting(callstack_running_top())->counters.slots[block->slot].count += times;
    callstack_add_to_clock(block, times);
}

// Only an appended PLT stub lies outside its block, and that counts as part of the last
// instruction.
void faulted_count_until(const Block *block, Addr address)
{
    Addr end = range_holds(block->code, address) ? address : block_last_address(block);
    if (end == block->code.start)
        return;
    Block *draft = VG_(calloc)("arcgrind.part", 1, block_size(block->instruction_count));
    draft->function = block->function;
    draft->code = (Range){block->code.start, block->code.start};
    for (UInt i = 0; draft->code.end < end; draft->code.end += block->instructions[i++].length)
        draft->instructions[draft->instruction_count++] = block->instructions[i];
    count_run(blocks_intern(draft), 1);
    VG_(free)(draft);
}

void faulted_recount(const Block *block, Addr address)
{
    count_run(block, -1);
    faulted_count_until(block, address);
}
