// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/addresses.h"

#include "tool/direct/machine.h"
#include "tool/runtime/simulators.h"

static Bool fits_displacement(Word value)
{
    enum { FARTHEST = 1 << 29 }; // so that two of them and a size still fit
    return value > -FARTHEST && value < FARTHEST;
}

static Bool uses_stack(const Decoded *decoded, const Probe *probe)
{
    return decoded->stack_use == STACK_PUSH ? probe->kind == PROBE_WRITE
                                            : decoded->stack_use != STACK_UNUSED;
}

// VEX drops the load of a part that is never used, so an operand that it loads in parts is plain
// only if the probes reach from its start to its end.
static Bool covers_operand(const Probe *first, const Decoded *decoded, Addr *start)
{
    const Probe *end = first->block->probes + first->block->probe_count;
    Word low = 0, high = first->size;
    for (const Probe *probe = first; probe < end && probe->instruction == first->instruction;
         probe++) {
        if (probe->base == NO_BASE || uses_stack(decoded, probe))
            continue;
        Word distance = (Word)(probe->offset - first->offset);
        if (probe->base != first->base || (distance && !decoded->split_size))
            return False;
        low = MIN(low, distance);
        high = MAX(high, distance + probe->size);
    }
    *start = first->offset + low;
    return !decoded->split_size || high - low == decoded->split_size;
}

// A comparison of two strings reads the one at RDI first.
static Reg string_register(const Probe *probe, const Decoded *decoded)
{
    Bool is_second_read = probe->ordinal && probe[-1].kind == PROBE_READ &&
                          probe[-1].instruction == probe->instruction;
    if (decoded->string_use == STRING_COMPARE)
        return is_second_read ? RSI : RDI;
    return probe->kind == PROBE_READ && decoded->string_use != STRING_SCAN ? RSI : RDI;
}

static Bool find_source(const Probe *probe, const Step *step, BaseSource *source)
{
    // To test a register's bit, VEX stores the register here and loads one of its bytes.
    enum { PLACE_OF_TESTED_REGISTER = -288 };
    const Decoded *decoded = &step->decoded;
    Addr offset = probe->offset;
    *source = (BaseSource){.step = step};
    if (decoded->string_use != NO_STRING) {
        source->operand = at(string_register(probe, decoded), 0);
    } else if (decoded->tests_register_bit) {
        source->operand = at(RSP, PLACE_OF_TESTED_REGISTER);
    } else if (uses_stack(decoded, probe)) {
        source->operand = at(decoded->stack_use == STACK_LEAVE ? RBP : RSP,
                             decoded->stack_use == STACK_PUSH ? -(Word)probe->size : 0);
    } else {
        if (!decoded->has_plain_address || !covers_operand(probe, decoded, &offset))
            return False;
        source->operand =
            indexed(at(decoded->base, decoded->distance), decoded->index, decoded->scale_bits);
        source->adds_fs = decoded->uses_fs;
    }
    Word displacement = source->operand.offset - (Word)offset;
    source->operand.offset = (Int)displacement;
    return fits_displacement(displacement);
}

static Bool find_sources(const Portion *portion, BaseSources *bases)
{
    const Block *block = portion->block;
    bases->count = NO_BASE + 1;
    if (block->probe_count > MOST_COPIED_PROBES)
        return False;
    for (const Probe *probe = block->probes; probe < block->probes + block->probe_count; probe++) {
        const Step *step = &portion->steps[probe->instruction];
        if (!probe_is_data(probe))
            continue;
        // Only a string instruction is split before it has run.
        if (probe->kind > PROBE_WRITE ||
            (portion_continues_instruction(portion) && !step->decoded.repeats) ||
            (probe->base != NO_BASE && !fits_displacement((Word)probe->offset)))
            return False;
        if (probe->base == bases->count &&
            (bases->count == MOST_BASES ||
             !find_source(probe, step, &bases->sources[bases->count++])))
            return False;
    }
    return True;
}

Bool addresses_are_plain(const Portion *portion)
{
    static BaseSources unused;
    return find_sources(portion, &unused);
}

// A register that has only moved by a known distance still gives the address. An instruction that
// changes the flow comes after the checks.
static void follow_to(BaseSource *source, const Step *place)
{
    Operand later = source->operand;
    UInt used = operand_registers(later);
    source->lasts = !source->adds_fs && !(used & TAKEN_REGISTERS);
    for (const Step *step = source->step; step < place && source->lasts; step++) {
        const Decoded *decoded = &step->decoded;
        UInt changed = decoded->flow == FLOW_ON || decoded->tests_rcx ? step->writes : 0;
        if (decoded->can_be_copied && decoded->moves_by && (changed & 1 << decoded->moved)) {
            changed &= ~(1U << decoded->moved);
            later.offset -= later.base == decoded->moved ? decoded->moves_by : 0;
            later.offset -=
                later.index == decoded->moved ? decoded->moves_by * (1 << later.scale_bits) : 0;
        }
        source->lasts = !(changed & used) && fits_displacement(later.offset);
    }
    source->later = later;
}

// If VEX leaves the block early, C runs its probes, and needs all bases.
void addresses_find_bases(const Portion *portion, const Step *place, BaseSources *bases)
{
    find_sources(portion, bases);
    for (UInt i = NO_BASE + 1; i < bases->count; i++)
        if (portion->last->decoded.can_be_copied)
            follow_to(&bases->sources[i], place);
}
