// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/strings.h"

#include "tool/direct/clocks.h"
#include "tool/direct/faults.h"
#include "tool/direct/instructions.h"

void strings_emit_turn(const Step *step)
{
    enum { REPEAT_IF_UNEQUAL = 0xF2, REPEAT = 0xF3 };
    instructions_may_fault(step, NO_REG);
    for (const UChar *byte = (const UChar *)step->address; (Addr)byte < step_end(step); byte++)
        if (*byte != REPEAT && *byte != REPEAT_IF_UNEQUAL)
            code_byte(*byte);
    load_address(RCX, at(RCX, -1));
}

Bool strings_run_in_bulk(const Original *original)
{
    const Portion *portion = original->portions;
    const Decoded *decoded = &portion->steps->decoded;
    return decoded->repeats && !clocks_have_lanes() && portion->is_last &&
           portion->side_address == original->code.end &&
           portion->next_address == original->code.start && !portion->block->probe_count;
}

static void add_turns(UInt slot)
{
    mmx_load(MMX_SCRATCH, counter(slot));
    mmx_arithmetic(MMX_ADD, MMX_SCRATCH, variable(&machine.repeats));
    mmx_store(counter(slot), MMX_SCRATCH);
}

//     mov [repeats], rcx;  rep ...;  paddq mm0, [repeats];  add [repeats] to the counters
void strings_emit_bulk(const Portion *portion)
{
    const Block *block = portion->block;
    store(variable(&machine.repeats), RCX);
    faults_note(block, block->code.start, (FaultState){.is_in_bulk = True, .borrowed = NO_REG});
    code_append((const void *)block->code.start, block->code.end - block->code.start);
    mmx_arithmetic(MMX_ADD, MM0, variable(&machine.repeats));
    add_turns(block->slot);
    if (block->flags & BLOCK_COUNTS_PASSES)
        add_turns(block->slot + 1);
}
