// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/code_cache.h"

#include "tool/core/memory.h"

// Huge pages make a large program faster, and would only add to a small one's memory.
enum { FIRST_CHUNK = 1 << 20, LATER_CHUNK = 6 << 20, HUGE_PAGE = 2 << 20, RESERVE = 96 << 10 };

typedef struct {
    XArray *chunks; // of Range, which are used in order
    Word chunk;
    Range current;
    Code *next, *kept; // `next` is in code_cursor while the area is selected
    SizeT used_before; // in its earlier chunks
} AreaState;

struct CodeCursor code_cursor;
static AreaState areas[2];
static Area selected;
static Bool is_out_of_reach;

static void use_chunk(AreaState *area, Word chunk)
{
    area->chunk = chunk;
    area->current = ELEMENT(Range, area->chunks, chunk);
}

static Code **next_in(Area area)
{
    return area == selected ? &code_cursor.next : &areas[area].next;
}

Area code_select(Area area)
{
    Area before = selected;
    areas[before].next = code_cursor.next;
    code_cursor.next = areas[selected = area].next;
    return before;
}

Bool code_cache_open(void)
{
    Code *memory = core_map_memory(2 * (SizeT)FIRST_CHUNK);
    code_cursor.origin = memory;
    for (Area area = HOT; memory && area <= COLD; area++, memory += FIRST_CHUNK) {
        areas[area].chunks = NEW_ARRAY(Range);
        VG_(addToXA)(areas[area].chunks, &(Range){(Addr)memory, (Addr)memory + FIRST_CHUNK});
        use_chunk(&areas[area], 0);
        *next_in(area) = memory + sizeof(Addr);
    }
    return memory != NULL;
}

void code_cache_keep(void)
{
    for (Area area = HOT; area <= COLD; area++)
        areas[area].kept = *next_in(area);
}

void code_cache_empty(void)
{
    for (Area area = HOT; area <= COLD; area++) {
        use_chunk(&areas[area], 0);
        areas[area].used_before = 0;
        *next_in(area) = areas[area].kept;
    }
}

static SizeT room_in(Area area)
{
    return areas[area].current.end - (Addr)*next_in(area);
}

static Bool has_another_chunk(const AreaState *area)
{
    return area->chunk + 1 < VG_(sizeXA)(area->chunks);
}

// The tool's other memory comes from the same place, so after 1 GB of it no chunk is in reach.
static void add_chunk(AreaState *area)
{
    Code *memory = is_out_of_reach ? NULL : core_map_memory(LATER_CHUNK);
    is_out_of_reach = !memory || !code_reaches(memory) || !code_reaches(memory + LATER_CHUNK);
    if (is_out_of_reach)
        return;
    Range chunk = {(Addr)memory, (Addr)memory + LATER_CHUNK};
    Addr first_huge = VG_ROUNDUP(chunk.start, HUGE_PAGE);
    core_prefer_huge_pages((void *)first_huge, VG_ROUNDDN(chunk.end, HUGE_PAGE) - first_huge);
    VG_(addToXA)(area->chunks, &chunk);
}

// It is full early enough for what retiring copies may add before it can be emptied.
Bool code_cache_is_full(void)
{
    for (Area area = HOT; area <= COLD; area++) {
        if (room_in(area) >= 4 * (SizeT)RESERVE || has_another_chunk(&areas[area]))
            continue;
        add_chunk(&areas[area]);
        if (is_out_of_reach)
            return True;
    }
    return code_cache_used() >= (SizeT)options.direct_code_kb << 10;
}

Bool code_cache_has_room(void)
{
    return room_in(HOT) >= RESERVE && room_in(COLD) >= RESERVE;
}

void code_cache_make_room(Area area)
{
    AreaState *state = &areas[area];
    if (room_in(area) >= RESERVE)
        return;
    if (!has_another_chunk(state))
        add_chunk(state);
    tl_assert2(has_another_chunk(state), "Arcgrind has no memory left for code.");
    state->used_before += (Addr)*next_in(area) - state->current.start;
    use_chunk(state, state->chunk + 1);
    *next_in(area) = (Code *)state->current.start;
}

static UInt position_in_chunk(Word index, Range chunk, Addr address)
{
    return index * LATER_CHUNK + (address - chunk.start);
}

UInt code_cache_position(Addr address)
{
    for (Word i = 0; i <= areas[HOT].chunk; i++) {
        Range chunk = ELEMENT(Range, areas[HOT].chunks, i);
        if (range_holds(chunk, address))
            return position_in_chunk(i, chunk, address);
    }
    return 0;
}

UInt code_cache_position_here(void)
{
    tl_assert(selected == HOT);
    return position_in_chunk(areas[HOT].chunk, areas[HOT].current, (Addr)code_here());
}

SizeT code_cache_used(void)
{
    SizeT used = 0;
    for (Area area = HOT; area <= COLD; area++)
        used += areas[area].used_before + ((Addr)*next_in(area) - areas[area].current.start);
    return used;
}

void *code_add_data(const void *data, SizeT size)
{
    Code **next = next_in(COLD), *start = (Code *)VG_ROUNDUP(*next, sizeof(Addr));
    *next = start + size;
    return VG_(memcpy)(start, data, size);
}
