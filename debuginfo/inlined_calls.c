// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/inlined_calls.h"

#include "debuginfo/origins.h"

#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    uint32_t call, origin; // numbers in the reply
} Instance;

// A walk through the entries of one function, for its code from `start` to `end`.
typedef struct {
    Reply *reply;
    Unit *unit;
    uint64_t start, end;
    uint32_t *innermost;            // the call at each byte; NULL until there is one
    Instance around[MAX_DEPTH + 2]; // by depth: what an entry at that depth lies in
} Walk;

// Marks the entry's bytes as the call's, and returns the lowest address among them, or 0.
static uint64_t mark_code(Walk *walk, Dwarf_Die *die, uint32_t call)
{
    uint64_t lowest = 0;
    Dwarf_Addr base, start, end;
    ptrdiff_t next = 0;
    while ((next = dwarf_ranges(die, next, &base, &start, &end)) > 0) {
        start = MAX(start, walk->start);
        end = MIN(end, walk->end);
        if (start >= end)
            continue;
        if (!walk->innermost)
            walk->innermost = allocate((walk->end - walk->start) * sizeof *walk->innermost);
        for (uint64_t address = start; address < end; address++)
            walk->innermost[address - walk->start] = call;
        lowest = lowest ? MIN(lowest, start) : start;
    }
    if (next < 0)
        object_note_damage(walk->unit->object);
    return lowest;
}

// Of the range that is listed first, which for a function is not its cold part.
static uint64_t first_address(Dwarf_Die *die)
{
    Dwarf_Addr base, start = 0, end;
    dwarf_ranges(die, 0, &base, &start, &end);
    return start;
}

// Gives 0 if the compiler names none. DWARF 5 also allows an offset from the first range.
static uint64_t named_entry_of(Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Addr start = 0;
    Dwarf_Word offset = 0;
    if (!dwarf_attr(die, DW_AT_entry_pc, &attribute) || dwarf_formaddr(&attribute, &start) == 0)
        return start;
    dwarf_formudata(&attribute, &offset);
    return first_address(die) + offset;
}

// An entry outside the call's own code says nothing of how often the call happened.
static uint64_t entry_of(Dwarf_Die *die)
{
    uint64_t entry = named_entry_of(die);
    return entry && dwarf_haspc(die, entry) > 0 ? entry : 0;
}

// GCC splits a function in two to inline the first half, and often inlines the second half back
// into it. That is described as a call to itself from the very place where it is declared.
static bool is_rejoined_half(Dwarf_Die *die)
{
    return die_number(die, DW_AT_call_column) != 0 &&
           die_number(die, DW_AT_call_column) == die_number(die, DW_AT_decl_column) &&
           die_number(die, DW_AT_call_line) == die_number(die, DW_AT_decl_line);
}

static Instance add_call(Walk *walk, Dwarf_Die *die, Instance caller)
{
    Array *calls = &walk->reply->parts[PART_CALLS];
    uint32_t number = ARRAY_COUNT(InlinedCall, calls) + 1;
    uint64_t address = mark_code(walk, die, number);
    if (!address)
        return caller;
    uint32_t origin = origins_add(walk->reply, walk->unit, die, address);
    if (!origin || (origin == caller.origin && is_rejoined_half(die))) {
        mark_code(walk, die, caller.call);
        return caller;
    }
    const char *file = units_file_of(walk->unit->object, die, DW_AT_call_file);
    ARRAY_ADD(InlinedCall, calls, .entry = entry_of(die), .parent = caller.call, .origin = origin,
              .file = reply_add_file(walk->reply, file), .line = die_number(die, DW_AT_call_line));
    return (Instance){number, origin};
}

static bool visit(void *closure, Dwarf_Die *die, unsigned depth)
{
    Walk *walk = closure;
    int tag = dwarf_tag(die);
    bool is_call = tag == DW_TAG_inlined_subroutine;
    walk->around[depth + 1] =
        is_call ? add_call(walk, die, walk->around[depth]) : walk->around[depth];
    return is_call || tag == DW_TAG_lexical_block || tag == DW_TAG_try_block ||
           tag == DW_TAG_catch_block;
}

static void add_spans(const Walk *walk)
{
    uint32_t last = 0;
    for (uint64_t address = walk->start; address <= walk->end; address++) {
        uint32_t call = address < walk->end ? walk->innermost[address - walk->start] : 0;
        if (call != last)
            ARRAY_ADD(CallSpan, &walk->reply->parts[PART_SPANS], address - walk->reply->query.start,
                      call);
        last = call;
    }
}

static void describe_function(Reply *reply, Unit *unit, const Extent *extent)
{
    Dwarf_Die function = unit_function(unit, extent->owner);
    Walk walk = {.reply = reply,
                 .unit = unit,
                 .start = MAX(extent->start, reply->query.start),
                 .end = MIN(extent->end, reply->query.end)};
    walk.around[0].origin = origins_add(reply, unit, &function, extent->start);
    if (extent->start <= reply->query.start && !extent->is_shared) {
        reply->answer.origin = walk.around[0].origin;
        reply->answer.is_entry = first_address(&function) == reply->query.start;
    }
    if (!die_walk(&function, visit, &walk))
        object_note_damage(unit->object);
    if (walk.innermost)
        add_spans(&walk);
    free(walk.innermost);
}

void inlined_calls_describe(Object *object, Reply *reply)
{
    if (object->has_supplement) {
        object_note_problem(object, format("libdw cannot read inlined calls after dwz --dwarf-5"));
        return;
    }
    uint64_t address = reply->query.start, end = reply->query.end;
    for (const Extent *range; (range = units_find(object, address, end));) {
        Unit *unit = range->owner;
        unit_read_functions(unit);
        for (const Extent *function;
             (function = extents_find(&unit->functions, address, MIN(range->end, end)));
             address = function->end)
            describe_function(reply, unit, function);
        address = MAX(address, range->end);
    }
}
