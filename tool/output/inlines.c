// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/inlines.h"

#include "tool/model/block_index.h"
#include "tool/output/row_table.h"

typedef struct {
    Scope *scope;
    Addr lowest_address;
    Long entries_by_flow, entries_at_entry;
    UInt instructions_run;   // different ones
    Bool has_left_block;     // one of them branches or calls
    const Block *last_block; // that has been counted in `entries_by_flow`
    ULong cost[MAX_EVENTS];
} Total;

typedef struct {
    const void *owner; // the context, or its path, which outlives it
    Addr target;
} DebtKey;

typedef struct {
    KeyedHeader header;
    DebtKey key;
    Edge edge;
} Debt;

static XArray *totals;
static XArray *total_indexes; // by a scope's serial: where its Total is, if it has one
static KeyedTable debts = KEYED_TABLE(DebtKey);

static Debt *debt_at(const Context *context, Addr target, Bool creates)
{
    DebtKey key = {context->path ? (const void *)context->path : context, target};
    Debt *debt = keyed_find(&debts, &key);
    return debt || !creates ? debt : keyed_add(&debts, &key, sizeof *debt);
}

static Total *total_of(Scope *scope)
{
    while (VG_(sizeXA)(total_indexes) <= (Word)scope->serial)
        VG_(addToXA)(total_indexes, &(UInt){0});
    UInt *index = VG_(indexXA)(total_indexes, (Word)scope->serial);
    if ((Word)*index >= VG_(sizeXA)(totals) || ELEMENT(Total, totals, *index).scope != scope)
        *index = VG_(addToXA)(totals, &(Total){.scope = scope, .lowest_address = ~(Addr)0});
    return VG_(indexXA)(totals, *index);
}

static Scope *scope_of(const Instruction *instruction)
{
    return position_place(instruction->position)->scope;
}

static Bool is_within(const Instruction *instruction, const Scope *outer)
{
    for (const Scope *scope = scope_of(instruction); scope; scope = scope_parent(scope))
        if (scope == outer)
            return True;
    return False;
}

static Bool has_part_in(const Block *block, const Scope *scope)
{
    for (UInt i = 0; i < block->instruction_count; i++)
        if (is_within(&block->instructions[i], scope))
            return True;
    return False;
}

static Bool goes_back(const Edge *edge)
{
    return edge->target <= block_last_address(edge->from);
}

// The compiler interleaves a call's instructions with its caller's, so control that moves on to
// more of the same call has not left it. Going back is a new entry, unless the loop is the call's.
static Bool continues_call(const Edge *edge, const Scope *scope)
{
    if (!goes_back(edge))
        return has_part_in(edge->from, scope);
    return is_within(block_last(edge->from), scope) && is_within(edge->to->instructions, scope);
}

// Adds `amount` once for each inlined call with a part in the block, or that the edge continues.
static void count_by_flow(const Block *block, const Edge *edge, Long amount)
{
    for (UInt i = 0; i < block->instruction_count; i++) {
        if (!block->instructions[i].counts[IR_INDEX])
            continue;
        for (Scope *scope = scope_of(&block->instructions[i]); scope; scope = scope_parent(scope)) {
            Total *total = total_of(scope);
            if (total->last_block == block)
                break;
            total->last_block = block;
            total->entries_by_flow += !edge || continues_call(edge, scope) ? amount : 0;
        }
    }
    for (UInt i = 0; i < block->instruction_count; i++)
        for (Scope *scope = scope_of(&block->instructions[i]); scope && total_of(scope)->last_block;
             scope = scope_parent(scope))
            total_of(scope)->last_block = NULL;
}

// Adds `amount` for each call whose entry is in the block, or whose own loop the edge closes there.
static void count_at_entries(const Block *block, const Edge *edge, Long amount)
{
    Addr address = block->code.start;
    for (UInt i = 0; i < block->instruction_count; address += block->instructions[i++].length)
        for (Scope *scope = scope_of(&block->instructions[i]); scope; scope = scope_parent(scope))
            if (scope->entry == address && block->instructions[i].counts[IR_INDEX] &&
                (!edge || (goes_back(edge) && continues_call(edge, scope))))
                total_of(scope)->entries_at_entry += amount;
}

static void count_entries(const Block *block, const Edge *edge, Long amount)
{
    count_by_flow(block, edge, amount);
    count_at_entries(block, edge, amount);
}

static void note_instructions(const Block *block)
{
    Bool leaves = (block->flags & (BLOCK_HAS_SIDE_EXIT | BLOCK_CALLS)) != 0;
    for (UInt i = 0; i < block->instruction_count; i++) {
        for (Scope *scope = scope_of(&block->instructions[i]); scope; scope = scope_parent(scope)) {
            Total *total = total_of(scope);
            total->instructions_run++;
            total->has_left_block |= leaves && i + 1 == block->instruction_count;
        }
    }
}

static Bool has_run(const Context *context, Addr address)
{
    for (const Block *const *block = block_index_run_in(context); *block; block++)
        if (address >= (*block)->code.start && address < (*block)->code.end &&
            context->counters.slots[(*block)->slot].count)
            return True;
    return False;
}

// The compiler hoists a load or two out of a call, to where they run whether or not it happens.
// More code than that, with an entry that did not run, is a second copy of the call.
static Bool is_only_hoisted(const Context *context, const Total *total)
{
    enum { MOST_HOISTED = 3 };
    return total->scope->entry && total->instructions_run <= MOST_HOISTED &&
           !total->has_left_block && !has_run(context, total->scope->entry);
}

// An entry that the compiler names is the better guide, unless it did not run. The call's lowest
// address would be worse than the flow.
static ULong entries_of(const Context *context, const Total *total)
{
    if (total->entries_at_entry > 0)
        return total->entries_at_entry;
    return is_only_hoisted(context, total) ? 0 : MAX(total->entries_by_flow, 0);
}

// A dump can fall between a block and its successor: during a call, say. The rest of such an
// edge is owed to the part in which the successor runs.
static void discount_edge(void *closure, const Edge *edge)
{
    const Context *context = closure;
    if (!block_has_inlined_code(edge->from))
        return;
    ULong arrived = edge->to ? MIN(edge->count, context->counters.slots[edge->to->slot].count) : 0;
    if (arrived)
        count_entries(edge->to, edge, -(Long)arrived);
    if (arrived < edge->count) {
        Edge *owed = &debt_at(context, edge->target, True)->edge;
        *owed = (Edge){edge->from, NULL, edge->target, owed->count + edge->count - arrived, False};
    }
}

static void count_block(const Context *context, const Block *block)
{
    ULong count = context->counters.slots[block->slot].count;
    if (!count)
        return;
    note_instructions(block);
    count_entries(block, NULL, (Long)count);
    Debt *debt = debt_at(context, block->code.start, False);
    if (debt && debt->edge.count) {
        ULong paid = MIN(debt->edge.count, count);
        debt->edge.to = block;
        debt->edge.count -= paid;
        count_entries(block, &debt->edge, -(Long)paid);
    }
}

static void add_call(const Context *context, const Total *total)
{
    const Scope *scope = total->scope;
    Spot target =
        spot_on(NULL, (SourceLine){scope->symbol->file, scope->first_line}, total->lowest_address);
    Row *row =
        row_table_add(&(Row){.at = spot_on(scope->parent, scope->call, total->lowest_address),
                             .target = target,
                             .kind = ROW_CALL,
                             .is_inlined = True,
                             .callee = inlines_function_name(context, scope),
                             .callee_object = context->key.function->object->path,
                             .count = entries_of(context, total)});
    cost_copy(row->cost, total->cost);
}

static void clear_totals(void)
{
    if (!totals) {
        totals = NEW_ARRAY(Total);
        total_indexes = NEW_ARRAY(UInt);
    }
    VG_(dropTailXA)(totals, VG_(sizeXA)(totals));
}

static void count_all_entries(const Context *context)
{
    for (const Block *const *block = block_index_run_in(context); *block; block++)
        count_block(context, *block);
    block_flow_visit(context, discount_edge, (void *)context);
}

void inlines_visit_entries(const Context *context, EntryVisitor *visit)
{
    clear_totals();
    count_all_entries(context);
    for (Word i = 0; i < VG_(sizeXA)(totals); i++) {
        const Total *total = VG_(indexXA)(totals, i);
        visit(context, total->scope, entries_of(context, total));
    }
}

void inlines_add_calls(const Context *context)
{
    clear_totals();
    for (Word i = 0; i < row_table_count(); i++) {
        const Row *row = row_table_at(i);
        for (Scope *scope = row->at.scope; scope; scope = scope_parent(scope)) {
            Total *total = total_of(scope);
            total->lowest_address = MIN(total->lowest_address, row->at.address);
            cost_add(total->cost, row->cost);
        }
    }
    Word with_cost = VG_(sizeXA)(totals);
    if (!with_cost)
        return;

    count_all_entries(context);
    for (Word i = 0; i < with_cost; i++)
        add_call(context, VG_(indexXA)(totals, i));
}

static UWord recursion_level(const Context *context, const Scope *scope)
{
    const Function *host = context->key.function;
    const Symbol *symbol = scope->symbol;
    UWord level = nesting_level_of(host, context->key.inlined_levels, symbol);
    level += host->symbol == symbol;
    for (const Scope *outer = scope->parent; outer; outer = outer->parent)
        level += outer->symbol == symbol;
    return MIN(level, symbol->options.recursion_levels - 1);
}

Name *inlines_function_name(const Context *context, const Scope *scope)
{
    if (scope)
        return context_name(context, scope->symbol->name, recursion_level(context, scope));
    return context_name(context, context->key.function->symbol->name, context->key.level);
}
