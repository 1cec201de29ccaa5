// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/heap.h"

#include "tool/base/arch.h"
#include "tool/runtime/heap_peaks.h"
#include "tool/runtime/live_blocks.h"
#include "tool/runtime/stacks.h"

void heap_begin_request(const HeapRequest *request)
{
    stacks_running()->calls.heap_request = *request;
    LiveBlock *old = request->old_block ? live_blocks_starting_at(request->old_block) : NULL;
    if (old)
        old->is_being_resized = True;
}

void heap_free(Addr start)
{
    SizeT size;
    Holder *holder = live_blocks_take(start, &size);
    if (!holder)
        return;
    holder->uses--;
    if (options.collect_heap)
        heap_peaks_free(holder, size);
}

void heap_allocate(Holder *holder, Addr start, SizeT bytes)
{
    // If a block is still known there, it was freed in a way that could not be seen.
    heap_free(start);
    holder->uses++;
    live_blocks_add(start, bytes, holder);
    if (options.collect_heap)
        heap_peaks_allocate(holder, bytes);
}

static void let_go(Holder *holder)
{
    holder->uses--;
}

void heap_forget_blocks(void)
{
    live_blocks_take_all(let_go);
    heap_peaks_restart_all();
}

// Another thread may have got the old address since the allocator let go of it.
static void finish_resizing(Addr old_start, Bool has_succeeded)
{
    LiveBlock *old = live_blocks_starting_at(old_start);
    if (old && old->is_being_resized && has_succeeded)
        heap_free(old_start);
    else if (old)
        old->is_being_resized = False;
}

static void end_request(Holder *holder, UWord result)
{
    const HeapRequest *request = &stacks_running()->calls.heap_request;
    if (request->result_at)
        result = (Int)result == 0 ? arch_read_word(request->result_at, &(Range){0, 0}) : 0;
    if (request->old_block)
        finish_resizing(request->old_block, result != 0);
    if (result)
        heap_allocate(holder, result, request->bytes);
}

Bool heap_take_result(Addr target, Addr sp, UWord result)
{
    Frame *frame = callstack_running_top();
    if (frame->return_to != target || frame->sp != sp)
        return False;
    while ((frame->flags & (FRAME_TAIL | FRAME_ALLOCATING)) == FRAME_TAIL)
        frame = frame_below(frame);
    if (!(frame->flags & FRAME_ALLOCATING))
        return False;
    frame->flags &= ~FRAME_ALLOCATING;
    if (UNLIKELY(holders_need_sweep())) {
        heap_peaks_prune();
        holders_sweep();
    }
    // The frame may have been moved here from another stack, without its request.
    const Probe *probe = stacks_running()->calls.heap_request.probe;
    if (probe && probe->block->function == frame_function(frame))
        end_request(
            holders_for(holders_call_of(frame), probe, options.has_paths ? frame->path : NULL),
            result);
    return True;
}
