// SPDX-License-Identifier: GPL-2.0-or-later
#include "rows.h"

#include "inlines.h"
#include "ledgers.h"

static XArray *gathered; // of Row, with its cost
static XArray *ordered;  // of Row *

static Int compare_names(const Name *a, const Name *b)
{
    return a && b ? ORDER(a->serial, b->serial) : ORDER(a != NULL, b != NULL);
}

static Int compare_spots(const Spot *a, const Spot *b)
{
    if (a->scope != b->scope)
        return ORDER(a->scope ? a->scope->serial : 0, b->scope ? b->scope->serial : 0);
    if (a->file != b->file)
        return compare_names(a->file, b->file);
    return a->address != b->address ? ORDER(a->address, b->address) : ORDER(a->line, b->line);
}

static Int compare_rows(const Row *a, const Row *b)
{
    Int order = compare_spots(&a->at, &b->at);
    if (order || a->kind != b->kind)
        return order ? order : ORDER(a->kind, b->kind);
    if (a->callee != b->callee)
        return compare_names(a->callee, b->callee);
    if (a->callee_object != b->callee_object)
        return compare_names(a->callee_object, b->callee_object);
    return compare_spots(&a->target, &b->target);
}

static Int compare_row_pointers(const void *a, const void *b)
{
    return compare_rows(*(const Row *const *)a, *(const Row *const *)b);
}

Word rows_count(void)
{
    return VG_(sizeXA)(gathered);
}

const Row *rows_at(Word index)
{
    return VG_(indexXA)(gathered, index);
}

Row *rows_add(const Row *identity)
{
    static struct {
        ULong words[sizeof(Row) / sizeof(ULong) + 1 + MAX_EVENTS];
    } blank;
    Row *row = VG_(indexXA)(gathered, VG_(addToXA)(gathered, &blank));
    *row = *identity;
    return row;
}

Spot rows_spot(Position position, Addr address_in_file)
{
    const Place *place = position_place(position);
    return (Spot){place->scope, place->file, options.dump_instr ? address_in_file : 0,
                  options.dump_line ? position.line : 0};
}

static Spot spot_in(const Function *function, Position position, Addr address)
{
    return rows_spot(position, address - function->object->bias);
}

static Spot spot_of_site(const Block *site)
{
    return spot_in(site->function, block_last(site)->position, block_last_address(site));
}

// Neighbouring instructions mostly share a line, and merging those early leaves less to sort.
static void add_self(Spot at, const ULong *cost)
{
    Row *last = rows_count() ? VG_(indexXA)(gathered, rows_count() - 1) : NULL;
    if (!last || last->kind != ROW_SELF || compare_spots(&last->at, &at))
        last = rows_add(&(Row){.at = at, .kind = ROW_SELF});
    cost_add(last->cost, cost);
}

static void add_instruction(void *closure, Position position, Addr address, const ULong *cost)
{
    const Context *context = closure;
    add_self(context->key.host_site ? spot_of_site(context->key.host_site)
                                    : spot_in(context->key.function, position, address),
             cost);
}

static Row *add_jump(const Context *context, const Block *site, Spot target, ULong count)
{
    return rows_add(&(Row){.at = spot_of_site(site),
                           .target = target,
                           .kind = site->flags & BLOCK_HAS_SIDE_EXIT ? ROW_BRANCH : ROW_JUMP,
                           .count = count,
                           .executed = context->counters[site->slot].count});
}

// Callgrind knows no function without a symbol, so to its users such a tail call is a jump.
static Bool is_also_jump(const Arc *arc)
{
    const Function *callee = arc->key.callee->key.function;
    const Block *site = arc->key.site;
    return options.collect_jumps && arc->calls && !callee->has_name && !arc->key.caller->key.host &&
           site->function == arc->key.caller->key.function &&
           site->function->object == callee->object &&
           (site->flags & (BLOCK_TRANSFERS | BLOCK_CALLS)) == BLOCK_TRANSFERS;
}

static void add_calls(const Context *context)
{
    for (const Arc *arc = context->arcs; arc; arc = arc->next_used) {
        if (!arc_is_shown(arc) || (!arc->calls && cost_is_zero(arc->cost)))
            continue;
        const Context *callee = context_shown(arc->key.callee);
        Function *function = callee->key.function;
        function_name_late(function);
        Row call = {.at = spot_of_site(context_visible_site(context, arc->key.site)),
                    .target = spot_in(function, function->position, function->range.start),
                    .kind = ROW_CALL,
                    .callee = context_name(callee, function->symbol->name, callee->key.level),
                    .callee_object = function->object->path,
                    .count = arc->calls};
        cost_copy(rows_add(&call)->cost, arc->cost);
        if (is_also_jump(arc))
            add_jump(context, arc->key.site, call.target, arc->calls)->callee = call.callee;
    }
}

static void add_edge(void *context, const Edge *edge)
{
    if (edge->to && (edge->is_indirect || edge->target != edge->from->code.end))
        add_jump(context, edge->from,
                 spot_in(edge->to->function, edge->to->instructions[0].position, edge->target),
                 edge->count);
}

static void order_and_merge(void)
{
    for (Word i = 0; i < rows_count(); i++)
        VG_(addToXA)(ordered, &(const Row *){rows_at(i)});
    VG_(sortXA)(ordered);

    Word kept = 0;
    for (Word i = 0; i < VG_(sizeXA)(ordered); i++) {
        Row *row = ELEMENT(Row *, ordered, i),
            *last = kept ? ELEMENT(Row *, ordered, kept - 1) : NULL;
        if (last && compare_rows(last, row) == 0) {
            last->count += row->count;
            last->executed += row->executed;
            cost_add(last->cost, row->cost);
        } else {
            ELEMENT(Row *, ordered, kept++) = row;
        }
    }
    VG_(dropTailXA)(ordered, VG_(sizeXA)(ordered) - kept);
}

XArray *rows_of(const Context *context)
{
    if (!gathered) {
        gathered = VG_(newXA)(VG_(malloc), "arcgrind.rows", VG_(free),
                              (Word)(sizeof(Row) + events.count * sizeof(ULong)));
        ordered = NEW_ARRAY(Row *);
        VG_(setCmpFnXA)(ordered, compare_row_pointers);
    }
    VG_(dropTailXA)(gathered, rows_count());
    VG_(dropTailXA)(ordered, VG_(sizeXA)(ordered));

    for (const Context *part = context; part; part = part->next_guest) {
        context_visit_costs(part, add_instruction, (void *)part);
        add_calls(part);
    }
    if (options.inline_frames)
        inlines_add_calls(context);
    if (options.collect_jumps)
        edges_visit(context, add_edge, (void *)context);
    order_and_merge();
    return ordered;
}
