// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/computed.h"

#include "tool/direct/frames.h"
#include "tool/direct/ways.h"
#include "tool/runtime/recent.h"
#include "tool/runtime/running.h"

enum { LOW_VALUES = 1 << 16, MOST_SALTS = 1 << 18, CALL_SALT = 0 };

typedef struct {
    Range region;
    const Block *counted_site; // NULL for the jumps that are not counted
} GroupKey;

// The jumps that share a salt.
typedef struct {
    KeyedHeader header;
    GroupKey key;
    UInt salt, generation;
} Group;

typedef struct {
    KeyedHeader header;
    const Block *site;
    const Group *group;
} Member;

// The slot holds the Jump that counts for a context, once C has found that.
typedef struct {
    Exit exit;
    UInt slot;
} CountedJump;

static const Code *table[LOW_VALUES + MOST_SALTS]; // filled as far as the last salt reaches
static const Code *not_found;
static KeyedTable groups = KEYED_TABLE(GroupKey), members = KEYED_TABLE(const Block *);
static UInt last_salt, generation;

void computed_init(void)
{
    const Exit *exit = code_add_data(&(Exit){.kind = EXIT_NOT_FOUND}, sizeof *exit);
    not_found = code_here();
    restore_register(RCX);
    gates_emit_exit(exit, FLAGS_IN_PROCESSOR);
    computed_forget_all();
}

void computed_forget_all(void)
{
    for (UInt i = 0; i < LOW_VALUES; i++)
        table[i] = not_found;
    last_salt = CALL_SALT;
    generation++;
}

// One exit to C makes far fewer copies than the margin.
Bool computed_is_full(void)
{
    return last_salt >= MOST_SALTS - LOW_VALUES;
}

static const Group *join_group(const Block *site, Range region)
{
    GroupKey key = {region, block_counts_computed_jumps(site) ? site : NULL};
    Group *group = keyed_find(&groups, &key);
    if (!group)
        group = keyed_add(&groups, &key, sizeof *group);
    if (group->generation != generation) {
        group->generation = generation;
        group->salt = ++last_salt;
        table[last_salt + LOW_VALUES - 1] = not_found;
    }
    Member *member = keyed_find(&members, &site);
    if (!member)
        member = keyed_add(&members, &site, sizeof *member);
    return member->group = group;
}

static const Group *group_of(const Block *site)
{
    return ((const Member *)keyed_find(&members, &site))->group;
}

//     mov [own.rcx], rcx;  movzx ecx, TARGET;  lea r10, [r11 + S]
void computed_emit_lookup(const Block *site, Bool is_in_r10)
{
    save_register(RCX);
    load_low_16(RCX, is_in_r10 ? in(R10) : variable(&machine.target));
    frames_emit_site(site);
}

void computed_emit_call(void)
{
    call_through(indexed(variable(&table[CALL_SALT]), RCX, 3));
}

void computed_emit_jump(const Block *site, Range region)
{
    jump_through(indexed(variable(&table[join_group(site, region)->salt]), RCX, 3));
}

Bool computed_stays_in_function(const Block *site, Addr target)
{
    return !(site->flags & BLOCK_CALLS) && range_holds(group_of(site)->key.region, target);
}

//     mov rcx, [r11 + SLOT];  jrcxz unknown;  mov r10, rcx;  mov rcx, [r10 + count];  jrcxz unknown
//     lea rcx, [rcx + 1];  mov [r10 + count], rcx;  go on
//     unknown:  mov rcx, [own.rcx];  turn to C
static void emit_counted_jump(const Block *site, Addr target, const Code *yield)
{
    CountedJump counted = {{EXIT_COUNT_JUMP, .target = target, .site = site},
                           counters_reserve(site->function, 1)};
    const Exit *exit = code_add_data(&counted, sizeof counted);
    load(RCX, counter(counted.slot));
    Code *if_unknown = skip_if_rcx_is_zero();
    load(SCRATCH, in(RCX));
    load(RCX, FIELD_AT(SCRATCH, Jump, count));
    Code *if_unlisted = skip_if_rcx_is_zero();
    load_address(RCX, at(RCX, 1));
    store(FIELD_AT(SCRATCH, Jump, count), RCX);
    ways_emit_loop_with_rcx(target, yield);
    skip_ends(if_unknown);
    skip_ends(if_unlisted);
    restore_register(RCX);
    gates_emit_exit(exit, FLAGS_IN_PROCESSOR);
}

void computed_count_jump(const Exit *exit)
{
    static Jump of_idle_contexts = {.count = 1};
    Context *context = frame_counting(running.top);
    context->counters.slots[((const CountedJump *)exit)->slot].jump =
        context->key.profile ? jumps_add((JumpKey){context, exit->site, exit->target}, 1)
                             : &of_idle_contexts;
}

//     mov rcx, [target];  lea rcx, [rcx - TARGET];  jrcxz 1f;  jmp NEXT_CHECK;  1:
void computed_emit_check(const Block *site, Addr target)
{
    UInt salt = site->flags & BLOCK_CALLS ? CALL_SALT : group_of(site)->salt;
    const Code **first = &table[target % LOW_VALUES + salt], *next_check = *first;
    *first = code_here();
    if (is_low(target)) {
        load(RCX, variable(&machine.target));
        load_address(RCX, at(RCX, -(Word)target));
    } else {
        mmx_load(MMX_SCRATCH, variable(&machine.target));
        mmx_arithmetic(MMX_XOR, MMX_SCRATCH, nearby(code_add_data(&target, sizeof target)));
        mmx_store(in(RCX), MMX_SCRATCH);
    }
    Code *if_equal = skip_if_rcx_is_zero();
    jump(next_check);
    Bool stays = computed_stays_in_function(site, target);
    const Code *yield = stays ? ways_emit_yield_with_rcx(target) : NULL;
    skip_ends(if_equal);

    if (!stays)
        restore_register(RCX);
    else if (block_counts_computed_jumps(site))
        emit_counted_jump(site, target, yield);
    else
        ways_emit_loop_with_rcx(target, yield);
}
