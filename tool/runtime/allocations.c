// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/allocations.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_vki.h"
#include "tool/base/arch.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/runtime/heap.h"

UWord allocation_arguments[ALLOCATOR_ARGUMENTS];
static const Symbol *last_entered; // heads the list of the allocators that have been

// `operator new` calls malloc, and so may realloc, but the program has made one request.
static Bool is_nested(Symbol *allocator)
{
    UInt open_calls = 0;
    Bool is_listed = False;
    for (const Symbol *symbol = last_entered; symbol; symbol = symbol->earlier_allocator) {
        open_calls += symbol->active;
        is_listed |= symbol == allocator;
    }
    if (!is_listed) {
        allocator->earlier_allocator = last_entered;
        last_entered = allocator;
        open_calls += allocator->active;
    }
    return open_calls > 1;
}

static UWord argument(UInt number, UWord otherwise)
{
    return number ? allocation_arguments[number - 1] : otherwise;
}

static UWord length_of(Addr text, UWord most)
{
    UWord length = 0;
    for (; length < most; length++) {
        Bool starts_page = !length || VG_IS_PAGE_ALIGNED(text + length);
        if ((starts_page && !VG_(am_is_valid_for_client)(text + length, 1, VKI_PROT_READ)) ||
            !((const HChar *)text)[length])
            break;
    }
    return length;
}

static void add(const Probe *probe, UWord bytes)
{
    if (!options.collect_alloc)
        return;
    dynamic_events_add(probe, ALLOCATION_COUNT, 1);
    dynamic_events_add(probe, ALLOCATION_BYTES, bytes);
}

// An allocator that stores its result in memory has the old block there too.
static Addr old_block_of(const Allocator *allocator)
{
    Addr given = argument(allocator->block, 0);
    return given && allocator->result ? arch_read_word(given, &(Range){0, 0}) : given;
}

AllocatorCall allocations_read_request(const Probe *probe, HeapRequest *request)
{
    Symbol *symbol = probe->block->function->symbol;
    const Allocator *allocator = symbol->options.allocator;
    *request = (HeapRequest){probe, 0, old_block_of(allocator), argument(allocator->result, 0)};
    if (allocators_only_frees(allocator))
        return FREEING_CALL;
    UWord size = argument(allocator->size, ~0UL), bytes;
    if (allocator->string)
        size = length_of(argument(allocator->string, 0), size) + 1;
    Bool overflows = __builtin_mul_overflow(argument(allocator->count, 1), size, &bytes);
    Bool is_inner = is_nested(symbol);
    if (argument(allocator->block, 0) && !overflows && !bytes)
        return FREEING_CALL;
    // A request that no allocator can grant has no bytes, or one would outweigh all others.
    request->bytes = overflows || (Word)bytes < 0 ? 0 : bytes;
    return is_inner ? NESTED_CALL : REQUESTING_CALL;
}

static void take_request(const HeapRequest *request)
{
    const Probe *probe = request->probe;
    if (options.follows_heap) {
        callstack_running_top()->flags |= FRAME_ALLOCATING;
        heap_begin_request(request);
    }
    if (probe->block->function->symbol->options.triggers & ON_CALL_EXCLUDE)
        *callstack_excluded_request() = (ExcludedRequest){probe, request->bytes};
    else
        add(probe, request->bytes);
}

void allocations_count(const Probe *probe)
{
    HeapRequest request;
    AllocatorCall call = allocations_read_request(probe, &request);
    if (call == REQUESTING_CALL)
        take_request(&request);
    else if (call == FREEING_CALL && options.follows_heap)
        heap_free(request.old_block);
}

void allocations_count_excluded(void)
{
    ExcludedRequest request = *callstack_excluded_request();
    *callstack_excluded_request() = (ExcludedRequest){0};
    if (request.probe &&
        request.probe->block->function == frame_function(callstack_running_top())) {
        callstack_end_exclusion_of_top();
        add(request.probe, request.bytes);
    }
}

Bool allocations_note_return(Addr target, Addr sp, UWord result)
{
    const Frame *top = callstack_running_top();
    if ((top->flags & FRAME_TRIGGERED) && top->return_to == target)
        allocations_count_excluded();
    return heap_take_result(target, sp, result);
}

Bool allocations_were_seen(void)
{
    return last_entered != NULL;
}
