// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/block_scopes.h"

static ScopePart *part_for(XArray *parts, Scope *scope)
{
    for (Word i = VG_(sizeXA)(parts); i-- > 0;)
        if (ELEMENT(ScopePart, parts, i).scope == scope)
            return VG_(indexXA)(parts, i);
    return VG_(indexXA)(parts, VG_(addToXA)(parts, &(ScopePart){.scope = scope}));
}

static void add_instruction(XArray *parts, const Block *block, UInt index, Addr address)
{
    const Instruction *instruction = &block->instructions[index];
    Bool starts = instruction->counts[IR_INDEX] != 0;
    Scope *innermost = position_place(instruction->position)->scope;
    for (Scope *scope = innermost; scope; scope = scope->parent) {
        ScopePart *part = part_for(parts, scope);
        part->instructions++;
        part->starts_instruction |= starts;
        part->has_entry |= starts && scope->entry == address;
        part->has_first |= index == 0;
        part->has_last |= instruction == block_last(block);
        for (UInt i = 0; scope == innermost && i < events.static_count; i++)
            part->own_cost[i] += instruction->counts[i];
    }
}

static const ScopePart *find_parts(const Block *block)
{
    static const ScopePart none;
    static XArray *parts;
    if (!block_has_inlined_code(block))
        return &none;
    if (!parts)
        parts = NEW_ARRAY(ScopePart);
    VG_(dropTailXA)(parts, VG_(sizeXA)(parts));
    Addr address = block->code.start;
    for (UInt i = 0; i < block->instruction_count; address += block->instructions[i++].length)
        add_instruction(parts, block, i, address);
    SizeT size = VG_(sizeXA)(parts) * sizeof(ScopePart);
    // Of the part that ends the list, only the scope is ever read.
    return VG_(memcpy)(allocate_forever(size + sizeof(Addr)), VG_(indexXA)(parts, 0), size);
}

const ScopePart *block_scopes(const Block *block)
{
    if (!block->scopes)
        ((Block *)block)->scopes = find_parts(block);
    return block->scopes;
}
