// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/allocations.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_vki.h"
#include "tool/runtime/dynamic_events.h"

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
    dynamic_events_add(probe, ALLOCATION_COUNT, 1);
    dynamic_events_add(probe, ALLOCATION_BYTES, bytes);
}

void allocations_count(const Probe *probe)
{
    Symbol *symbol = probe->block->function->symbol;
    const Allocator *allocator = symbol->options.allocator;
    UWord size = argument(allocator->size, ~0UL), bytes;
    if (allocator->string)
        size = length_of(argument(allocator->string, 0), size) + 1;
    Bool overflows = __builtin_mul_overflow(argument(allocator->count, 1), size, &bytes);
    Bool only_frees = argument(allocator->block, 0) && !overflows && !bytes;
    if (is_nested(symbol) || only_frees)
        return;
    // A request that no allocator can grant has no bytes, or one would outweigh all others.
    bytes = overflows || (Word)bytes < 0 ? 0 : bytes;
    if (symbol->options.triggers & ON_CALL_EXCLUDE)
        *callstack_excluded_request() = (ExcludedRequest){probe, bytes};
    else
        add(probe, bytes);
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

Bool allocations_were_seen(void)
{
    return last_entered != NULL;
}
