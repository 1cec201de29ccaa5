// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/blocks.h"

#include "tool/model/counters.h"

typedef struct {
    Function *function;
    Addr address;
} SiteKey;

typedef struct {
    KeyedHeader header;
    SiteKey key;
    Block *block;
} SiteRecord;

static VgHashTable *blocks;
static KeyedTable sites = KEYED_TABLE(SiteKey);

static Word differs(const void *left, const void *right)
{
    const Block *a = left, *b = right;
    if (a->function != b->function || a->code.start != b->code.start || a->flags != b->flags ||
        a->side_target != b->side_target || a->next_target != b->next_target ||
        a->instruction_count != b->instruction_count || a->probe_count != b->probe_count)
        return 1;
    for (UInt i = 0; i < a->probe_count; i++) {
        const Probe *p = &a->probes[i], *q = &b->probes[i];
        if (p->kind != q->kind || p->size != q->size || p->offset != q->offset ||
            p->base != q->base || p->instruction != q->instruction)
            return 1;
    }
    return VG_(memcmp)(a->instructions, b->instructions,
                       a->instruction_count * sizeof(Instruction));
}

// Generated code can be rewritten at one address without end, so the address is not enough.
static UWord hash_of(const Block *block)
{
    UWord hash = hash_mix(block->code.start, (UWord)block->function);
    hash = hash_mix(hash, block->side_target + block->next_target);
    for (UInt i = 0; i < block->instruction_count; i++)
        hash = hash * 17 + block->instructions[i].length;
    for (UInt i = 0; i < block->probe_count; i++)
        hash = hash_mix(hash, block->probes[i].offset);
    return hash;
}

static void reserve_slots(Block *block)
{
    UInt for_arc = block->flags & BLOCK_TRANSFERS ? 1 + counters_slots_per_record() : 0;
    UInt counts = block->flags & BLOCK_COUNTS_PASSES ? 2 : 1;
    block->slot = counters_reserve(block->function, counts + for_arc + (block->probe_count > 0));
    block->arc_slot = block->slot + counts;
    block->dynamic_slot = block->arc_slot + for_arc;
}

const Block *blocks_intern(Block *draft)
{
    if (!blocks)
        blocks = VG_(HT_construct)("arcgrind.blocks");
    draft->node.key = hash_of(draft);
    Block *block = VG_(HT_gen_lookup)(blocks, draft, differs);
    if (block)
        return block;

    SizeT size = block_size(draft->instruction_count);
    block = VG_(memcpy)(allocate_forever(size + draft->probe_count * sizeof(Probe)), draft, size);
    block->probes = (Probe *)&block->instructions[block->instruction_count];
    block->dynamic_size = 0;
    for (UInt i = 0; i < block->probe_count; i++) {
        Probe *probe = &block->probes[i];
        *probe = draft->probes[i];
        probe->block = block;
        probe->ordinal = i;
        probe->first_count = block->dynamic_size;
        block->dynamic_size += probe->events->size;
    }
    reserve_slots(block);
    block->sibling = block->function->blocks;
    block->function->blocks = block;
    VG_(HT_add_node)(blocks, block);
    return block;
}

const Block *blocks_site(Function *function, Addr address)
{
    SiteKey key = {function, address};
    SiteRecord *record = keyed_find(&sites, &key);
    if (!record) {
        record = keyed_add(&sites, &key, sizeof *record);
        record->block = allocate_forever(block_size(1));
        *record->block =
            (Block){.function = function, .code = {address, address}, .instruction_count = 1};
        record->block->instructions[0].position = position_at(address);
    }
    return record->block;
}

UInt blocks_count(void)
{
    return blocks ? VG_(HT_count_nodes)(blocks) : 0;
}
