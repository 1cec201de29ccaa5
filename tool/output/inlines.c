// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/inlines.h"

#include "tool/model/block_index.h"
#include "tool/model/block_scopes.h"
#include "tool/output/row_table.h"

typedef struct {
    Scope *scope;
    Addr lowest_address;
    Long entries_by_flow, entries_at_entry;
    UInt instructions_run; // different ones
    Bool has_left_block;   // one of them branches or calls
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

// Not the core's array, which costs a call for each access.
static Total *totals;
static UInt total_count, total_capacity;
static KeyedTable debts = KEYED_TABLE(DebtKey);

static Debt *debt_at(const Context *context, Addr target, Bool creates)
{
    DebtKey key = {context->path ? (const void *)context->path : context, target};
    context->key.function->has_debts |= creates;
    Debt *debt = context->key.function->has_debts ? keyed_find(&debts, &key) : NULL;
    return debt || !creates ? debt : keyed_add(&debts, &key, sizeof *debt);
}

static Total *total_of(Scope *scope)
{
    if (scope->total < total_count && totals[scope->total].scope == scope)
        return &totals[scope->total];
    if (total_count == total_capacity) {
        total_capacity = 2 * total_capacity + 1;
        totals = VG_(realloc)("arcgrind.totals", totals, total_capacity * sizeof *totals);
    }
    Total *total = &totals[scope->total = total_count++];
    total->scope = scope;
    total->lowest_address = ~(Addr)0;
    total->entries_by_flow = total->entries_at_entry = total->instructions_run = 0;
    total->has_left_block = False;
    cost_clear(total->cost);
    return total;
}

// The compiler interleaves a call's instructions with its caller's, so control that moves on to
// more of the same call has not left it. Going back is a new entry, unless the loop is the call's.
// These arrivals at the block are therefore no entries.
static void discount_arrivals(const Edge *edge, const Block *block, Long count)
{
    Bool goes_back = edge->target <= block_last_address(edge->from);
    const ScopePart *parts_before = block_scopes(edge->from);
    for (const ScopePart *part = block_scopes(block); part->scope; part++) {
        const ScopePart *before = parts_before;
        while (before->scope && before->scope != part->scope)
            before++;
        if (!before->scope || (goes_back && !(before->has_last && part->has_first)))
            continue;
        Total *total = total_of(part->scope);
        total->entries_by_flow -= part->starts_instruction ? count : 0;
        total->entries_at_entry -= part->has_entry && goes_back ? count : 0;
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
    if (!edge->count || !block_scopes(edge->from)->scope)
        return;
    const Block *to = block_index_find(context->key.function, edge->target);
    ULong arrived = to ? MIN(edge->count, context->counters.slots[to->slot].count) : 0;
    if (arrived)
        discount_arrivals(edge, to, (Long)arrived);
    if (arrived < edge->count) {
        Edge *owed = &debt_at(context, edge->target, True)->edge;
        *owed = (Edge){edge->from, edge->target, owed->count + edge->count - arrived, False};
    }
}

// Each run counts as an entry into every inlined call that has a part in the block.
static void count_block(const Context *context, const Block *block)
{
    Long count = (Long)context->counters.slots[block->slot].count;
    if (!count)
        return;
    Bool leaves = (block->flags & (BLOCK_HAS_SIDE_EXIT | BLOCK_CALLS)) != 0;
    for (const ScopePart *part = block_scopes(block); part->scope; part++) {
        Total *total = total_of(part->scope);
        total->instructions_run += part->instructions;
        total->has_left_block |= leaves && part->has_last;
        total->entries_by_flow += part->starts_instruction ? count : 0;
        total->entries_at_entry += part->has_entry ? count : 0;
    }
    Debt *debt = debt_at(context, block->code.start, False);
    if (debt && debt->edge.count) {
        ULong paid = MIN(debt->edge.count, (ULong)count);
        debt->edge.count -= paid;
        discount_arrivals(&debt->edge, block, (Long)paid);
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

static void count_all_entries(const Context *context, const Block *const *blocks_run)
{
    for (const Block *const *block = blocks_run; *block; block++)
        count_block(context, *block);
    block_flow_visit(context, blocks_run, discount_edge, (void *)context);
}

static void add_self_costs(const Context *context, const Block *block)
{
    ULong count = context->counters.slots[block->slot].count;
    for (const ScopePart *part = block_scopes(block); count && part->scope; part++) {
        ULong *cost = total_of(part->scope)->cost;
        for (UInt i = 0; i < events.static_count; i++)
            cost[i] += count * part->own_cost[i];
    }
    const ULong *counts = context_dynamic_counts_if_any(context, block);
    for (const Probe *probe = block->probes; counts && probe < block->probes + block->probe_count;
         probe++) {
        Scope *scope = position_place(block->instructions[probe->instruction].position)->scope;
        if (scope)
            cost_add_set(total_of(scope)->cost, probe->events, counts + probe->first_count);
    }
}

void inlines_visit(const Context *context, const Block *const *blocks_run, InlinedVisitor *visit,
                   void *closure)
{
    total_count = 0;
    count_all_entries(context, blocks_run);
    for (const Block *const *block = blocks_run; *block; block++)
        add_self_costs(context, *block);
    for (const Total *total = totals; total < totals + total_count; total++)
        visit(closure, total->scope, entries_of(context, total), total->cost);
}

void inlines_add_calls(const Context *context)
{
    total_count = 0;
    for (Word i = 0; i < row_table_count(); i++) {
        const Row *row = row_table_at(i);
        for (Scope *scope = row->at.scope; scope; scope = scope->parent) {
            Total *total = total_of(scope);
            total->lowest_address = MIN(total->lowest_address, row->at.address);
            cost_add(total->cost, row->cost);
        }
    }
    UInt with_cost = total_count;
    if (!with_cost)
        return;

    count_all_entries(context, block_index_run_in(context));
    for (UInt i = 0; i < with_cost; i++)
        add_call(context, &totals[i]);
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
