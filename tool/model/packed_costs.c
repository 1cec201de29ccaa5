// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/packed_costs.h"

// The bytes hold numbers, seven bits at a time with the lowest first. Each list ends in NULL.
//
//     contexts: (context, blocks, arcs, jumps)...
//     blocks:   (block, count, [passes], has dynamic counts, [those])...
//     arcs:     (arc, calls, cost)...
//     jumps:    (jump, count)...
//     paths:    (node, calls, has inlined calls, cost)...
enum { MORE = 0x80 };

// A pointer is kept as its distance from the one before, since neighbours lie close together.
typedef struct {
    XArray *bytes;
    UWord last_pointer;
} Packer;

typedef struct {
    const UChar *next;
    UWord last_pointer;
} Unpacker;

static void put(Packer *packer, ULong number)
{
    for (; number >= MORE; number /= MORE)
        VG_(addToXA)(packer->bytes, &(UChar){number | MORE});
    VG_(addToXA)(packer->bytes, &(UChar){number});
}

static ULong take(Unpacker *unpacker)
{
    ULong number = 0, scale = 1;
    for (; *unpacker->next >= MORE; scale *= MORE)
        number += (*unpacker->next++ - MORE) * scale;
    return number + *unpacker->next++ * scale;
}

static void put_pointer(Packer *packer, const void *pointer)
{
    UWord address = (UWord)pointer, last = packer->last_pointer;
    put(packer, !pointer          ? 0
                : address >= last ? 2ULL * (address - last) + 1
                                  : 2ULL * (last - address));
    packer->last_pointer = pointer ? address : last;
}

static void *take_pointer(Unpacker *unpacker)
{
    ULong number = take(unpacker);
    unpacker->last_pointer += number % 2 ? (UWord)(number / 2) : -(UWord)(number / 2);
    return number ? (void *)unpacker->last_pointer : NULL;
}

static void pack_context(Packer *packer, const Context *context)
{
    const Counter *slots = context->counters.slots;
    for (const Block *block = context->key.function->blocks; block; block = block->sibling) {
        const ULong *dynamic = context_dynamic_counts_if_any(context, block);
        if (!slots[block->slot].count && !dynamic)
            continue;
        put_pointer(packer, block);
        for (UInt slot = block->slot; slot < block->arc_slot; slot++)
            put(packer, slots[slot].count);
        put(packer, dynamic != NULL);
        for (UInt i = 0; dynamic && i < block->dynamic_size; i++)
            put(packer, dynamic[i]);
    }
    put_pointer(packer, NULL);
    for (const Arc *arc = context->arcs; arc; arc = arc->next_used) {
        put_pointer(packer, arc);
        put(packer, arc->calls);
        for (UInt i = 0; i < events.count; i++)
            put(packer, arc->cost[i]);
    }
    put_pointer(packer, NULL);
    for (const Jump *jump = context->jumps; jump; jump = jump->next_used) {
        put_pointer(packer, jump);
        put(packer, jump->count);
    }
    put_pointer(packer, NULL);
}

static void unpack_context(Unpacker *unpacker, Context *context)
{
    context_touch(context);
    for (const Block *block; (block = take_pointer(unpacker));) {
        for (UInt slot = block->slot; slot < block->arc_slot; slot++)
            context->counters.slots[slot].count += take(unpacker);
        ULong *dynamic = take(unpacker) ? context_dynamic_counts(context, block) : NULL;
        for (UInt i = 0; dynamic && i < block->dynamic_size; i++)
            dynamic[i] += take(unpacker);
    }
    for (Arc *arc; (arc = take_pointer(unpacker));) {
        ULong calls = take(unpacker), cost[MAX_EVENTS];
        for (UInt i = 0; i < events.count; i++)
            cost[i] = take(unpacker);
        arc_add(arc, calls, cost);
    }
    for (const Jump *jump; (jump = take_pointer(unpacker));)
        jumps_add(jump->key, take(unpacker));
}

static void pack_paths(Packer *packer, const PathNode *node)
{
    for (UInt depth = 0; node && (node = call_tree_next(node, &depth, USED_NODES));) {
        put_pointer(packer, node);
        put(packer, node->calls);
        put(packer, node->has_inlined_calls);
        for (UInt i = 0; i < events.count; i++)
            put(packer, node->cost[i]);
    }
    put_pointer(packer, NULL);
}

static void unpack_paths(Unpacker *unpacker)
{
    for (PathNode *node; (node = take_pointer(unpacker));) {
        ULong calls = take(unpacker), cost[MAX_EVENTS];
        Bool are_inlined = take(unpacker) != 0;
        for (UInt i = 0; i < events.count; i++)
            cost[i] = take(unpacker);
        call_tree_add(node, calls, are_inlined, cost);
    }
}

PackedCosts *costs_pack(const ThreadProfile *profile)
{
    Packer packer = {NEW_ARRAY(UChar), 0};
    for (Context *context = profile->used; context; context = context->next_used) {
        put_pointer(&packer, context);
        pack_context(&packer, context);
    }
    put_pointer(&packer, NULL);
    pack_paths(&packer, profile->paths);
    SizeT size = VG_(sizeXA)(packer.bytes);
    PackedCosts *packed =
        VG_(memcpy)(VG_(malloc)("arcgrind.packed", size), VG_(indexXA)(packer.bytes, 0), size);
    VG_(deleteXA)(packer.bytes);
    return packed;
}

void costs_unpack(PackedCosts *packed)
{
    Unpacker unpacker = {(const UChar *)packed, 0};
    for (Context *context; (context = take_pointer(&unpacker));)
        unpack_context(&unpacker, context);
    unpack_paths(&unpacker);
    VG_(free)(packed);
}
