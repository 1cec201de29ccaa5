// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/clocks.h"

#include "tool/runtime/running.h"

// A sum of differences is handed in when its first word turns negative, at 2^17 instructions. One
// more difference has up to LONGEST_STRETCH and two pages of them, and an instruction has at most
// nine of any other event. That is less than 2^21 in all.
enum { LANE_BITS = 21, LANES_PER_WORD = 3, INSTRUCTION_SHIFT = 46, LONGEST_STRETCH = 1 << 16 };

typedef struct {
    UInt index; // in a cost
    UInt word, shift;
    ULong mask, one;
} Lane;

static Lane lanes[MOST_CLOCK_WORDS * LANES_PER_WORD]; // instructions come first
static const Lane *lane_of[MAX_EVENTS];               // by index in a cost
static UInt lane_count, word_count;
// The MMX registers between the words and MMX_NOW hold 1, 2, 3 and so on.
static UInt small_constant_count;
static const ULong small_constants[] = {1, 2, 3, 4, 5};
static ULong first_word_at_start, instructions_run;
static Long instructions_left;

Bool clocks_have_lanes(void)
{
    return options.cache_sim || options.branch_sim;
}

static void add_lane(Event event)
{
    if (!events_enabled(event))
        return;
    Lane *lane = &lanes[lane_count];
    UInt place = lane_count % LANES_PER_WORD;
    *lane = (Lane){events.index[event], lane_count, 0, ~0ULL, 1};
    if (clocks_have_lanes()) {
        lane->word = lane_count / LANES_PER_WORD;
        lane->shift = event == EV_IR ? INSTRUCTION_SHIFT : (LANES_PER_WORD - 1 - place) * LANE_BITS;
        lane->mask = (1 << LANE_BITS) - 1;
        lane->one <<= lane->shift;
    }
    lane_of[lane->index] = lane;
    lane_count++;
    word_count = lane->word + 1;
}

void clocks_init(void)
{
    // From the most frequent to the rarest. Generated code counts the first eight.
    static const Event counted[] = {EV_IR,  EV_DR,   EV_DW,   EV_BC,   EV_BI,   EV_GE,   EV_BCM,
                                    EV_BIM, EV_I1MR, EV_D1MR, EV_D1MW, EV_DLMR, EV_DLMW, EV_ILMR};
    for (UInt i = 0; i < COUNT_OF(counted) && lane_count < COUNT_OF(lanes); i++)
        add_lane(counted[i]);
    small_constant_count = MMX_NOW - word_count + !options.cache_sim;
    tl_assert(word_count <= MOST_CLOCK_WORDS && small_constant_count >= 1);
}

UInt clocks_word_count(void)
{
    return word_count;
}

static void restart_words(void)
{
    Long budget = MAX(instructions_left, 0);
    budget = clocks_have_lanes() ? MIN(budget, LONGEST_STRETCH) : budget;
    machine.clocks[0] = first_word_at_start = (ULong)-budget << lanes[0].shift;
    for (UInt i = 1; i < word_count; i++)
        machine.clocks[i] = 0;
}

void clocks_start(Long instructions)
{
    instructions_left = instructions;
    restart_words();
}

Long clocks_instructions_left(void)
{
    return instructions_left;
}

ULong clocks_instructions_run(void)
{
    return instructions_run;
}

static ULong *clock_of(UInt index)
{
    return index < events.static_count ? &fastpath_registers(machine.guest)->clock[index]
                                       : &running.clock[index];
}

static ULong since_start(const ULong *words, const Lane *lane)
{
    return (words[lane->word] - (lane->word ? 0 : first_word_at_start)) >> lane->shift & lane->mask;
}

void clocks_settle(void)
{
    ULong instructions = since_start(machine.clocks, &lanes[0]);
    for (UInt i = 0; i < lane_count; i++)
        *clock_of(lanes[i].index) += since_start(machine.clocks, &lanes[i]);
    instructions_left -= (Long)instructions;
    instructions_run += instructions;
    restart_words();
}

void clocks_read(const ULong *words, ULong *clock)
{
    for (UInt i = 0; i < events.count; i++)
        clock[i] = *clock_of(i) + (lane_of[i] ? since_start(words, lane_of[i]) : 0);
}

void clocks_unpack(const ULong *words, ULong *cost)
{
    for (const Lane *lane = lanes; lane < lanes + lane_count; lane++)
        cost[lane->index] += words[lane->word] >> lane->shift & lane->mask;
}

void clocks_move_cost(const ULong *words, ULong *from, ULong *to)
{
    for (const Lane *lane = lanes; lane < lanes + lane_count; lane++) {
        ULong amount = words[lane->word] >> lane->shift & lane->mask;
        to[lane->index] += amount;
        if (from)
            from[lane->index] -= amount;
    }
}

Bool clocks_add_one(ULong *words, UInt index)
{
    const Lane *lane = lane_of[index];
    if (lane)
        words[lane->word] += lane->one;
    return lane != NULL;
}

void clocks_emit_load(void)
{
    for (UInt i = 0; i < word_count; i++)
        mmx_load(i, variable(&machine.clocks[i]));
    for (UInt i = 0; i < small_constant_count; i++)
        mmx_load(word_count + i, variable(&small_constants[i]));
}

void clocks_emit_store(void)
{
    for (UInt i = 0; i < word_count; i++)
        mmx_store(variable(&machine.clocks[i]), i);
}

// MMX has no immediate operands. The constants lie close together, where copies have them at hand.
static Operand constant(ULong value)
{
    enum { MOST = 1 << 12, PLACES = 2 * MOST };
    static ULong values[MOST], *by_hash[PLACES];
    static UInt count;
    if (value <= small_constant_count)
        return in(word_count + value - 1);
    UWord place = hash_mix(0, value) >> 48;
    while (by_hash[place % PLACES] && *by_hash[place % PLACES] != value)
        place++;
    ULong **known = &by_hash[place % PLACES];
    if (!*known && count < MOST) {
        *known = &values[count++];
        **known = value;
    }
    return *known ? variable(*known) : nearby(code_add_data(&value, sizeof value));
}

Operand clocks_one(void)
{
    return constant(1);
}

//     paddq mm0, COST
void clocks_emit_advance(const Block *block)
{
    ULong cost[MAX_STATIC_EVENTS] = {0}, words[MOST_CLOCK_WORDS] = {0};
    block_add_cost(block, 1, cost);
    for (UInt i = 0; i < events.static_count; i++)
        words[lane_of[i]->word] += cost[i] << lane_of[i]->shift;
    for (UInt i = 0; i < word_count; i++)
        if (words[i])
            mmx_arithmetic(MMX_ADD, i, constant(words[i]));
}

// The first word has only events that are known when a block is copied.
void clocks_emit_add(Reg words)
{
    for (UInt i = 1; i < word_count; i++)
        mmx_arithmetic(MMX_ADD, i, at(words, i * (Word)sizeof(ULong)));
}

void clocks_emit_count(Event event)
{
    const Lane *lane = lane_of[events.index[event]];
    mmx_arithmetic(MMX_ADD, lane->word, variable(&lane->one));
}

//     movq mm7, mm0;  psubq mm7, FIRST_WORD;  with lanes: psrlq mm7, SHIFT;  movq to, mm7
void clocks_emit_elapsed(Reg to, Operand first_word)
{
    mmx_copy(MMX_SCRATCH, MM0);
    mmx_arithmetic(MMX_SUBTRACT, MMX_SCRATCH, first_word);
    if (lanes[0].shift)
        mmx_shift_right(MMX_SCRATCH, lanes[0].shift);
    mmx_store(in(to), MMX_SCRATCH);
}

// A word without lanes is never far from zero, so all of its top bits are its sign.
//
//     pextrw to, mm0, 3        or        movq mm7, mm0;  psrlq mm7, 63;  movq to, mm7
void clocks_emit_budget_left(Reg to)
{
    if (!clocks_have_lanes()) {
        mmx_top_16(to, MM0);
        return;
    }
    mmx_copy(MMX_SCRATCH, MM0);
    mmx_shift_right(MMX_SCRATCH, 63);
    mmx_store(in(to), MMX_SCRATCH);
}
