// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/origins.h"

#include "debuginfo/cxx_names.h"
#include "debuginfo/lines.h"
#include "debuginfo/rust_names.h"

#include <stdlib.h>
#include <string.h>

// What one unit knows of a function. Nothing here depends on the instance that was seen first, so
// an answer is the same whichever others came before it, and can be cached.
typedef struct {
    Origin origin; // but for the name, the file and the line
    const char *name;
    bool needs_line; // to tell the name from its namesakes
    uint32_t number; // in the last reply that held it
} Record;

static bool is_mangled(const char *name)
{
    return name[0] == '_' && (name[1] == 'Z' || name[1] == 'R');
}

// Where the unit has an out-of-line copy whose symbol is its own; otherwise 0.
static uint64_t find_copy(Unit *unit, Dwarf_Die *origin)
{
    void *owner = *map_slot(&unit->copies, (uintptr_t)origin->addr);
    if (!owner)
        return 0;
    Dwarf_Die copy = unit_function(unit, owner);
    Dwarf_Addr base, start, end;
    const Extent *extent = dwarf_ranges(&copy, 0, &base, &start, &end) > 0
                               ? extents_find(&unit->functions, start, end)
                               : NULL;
    return extent && extent->owner == owner && !extent->is_shared ? start : 0;
}

// The units that dwz makes do not say what language they are in.
static bool is_cxx(Unit *unit, Dwarf_Die *origin)
{
    Dwarf_Die root;
    bool is_partial =
        dwarf_diecu(origin, &root, NULL, NULL) && dwarf_tag(&root) == DW_TAG_partial_unit;
    return die_is_in_cxx(is_partial ? &unit->die : origin);
}

// Where classes and scopes are not described, only its line tells a function from its namesakes.
static bool needs_line(Unit *home, const char *name)
{
    if (!name || unit_has_types(home))
        return false;
    bool is_lambda = name[0] == '{' || strncmp(name, "operator()", strlen("operator()")) == 0;
    return is_lambda || unit_inlines_namesakes(home, name);
}

static void choose_name(Record *record, Unit *unit, Dwarf_Die *origin)
{
    const char *linkage_name = die_linkage_name(origin);
    if (linkage_name && is_mangled(linkage_name)) {
        const char *numbered = rust_number_closures(&unit->object->children, origin, linkage_name);
        record->name = numbered ? numbered : linkage_name;
        record->origin.flags = numbered ? ORIGIN_NAMES_COPIES : 0;
        return;
    }
    record->origin.copy = find_copy(unit, origin);
    Unit *home = units_of(unit->object, origin->cu);
    if (!linkage_name && is_cxx(unit, origin) && unit_has_types(home)) {
        record->name = cxx_function_name(unit->object, origin);
        record->origin.flags = record->name ? ORIGIN_NAMES_COPIES : 0;
    }
    if (!record->name) {
        record->name = linkage_name ? linkage_name : die_text(origin, DW_AT_name);
        record->needs_line = !linkage_name && needs_line(home, record->name);
    }
}

// Go and the least levels of debug information do not say where a function is declared. The
// first call that is inlined in it tells, or else its code.
static SourcePlace find_place(Unit *unit, Dwarf_Die *instance, uint64_t address)
{
    const char *file = units_file_of(unit->object, instance, DW_AT_decl_file);
    if (file)
        return (SourcePlace){file, die_number(instance, DW_AT_decl_line)};
    FOR_EACH_CHILD (child, instance)
        if (dwarf_tag(&child) == DW_TAG_inlined_subroutine)
            return (SourcePlace){units_file_of(unit->object, &child, DW_AT_call_file),
                                 die_number(&child, DW_AT_call_line)};
    return lines_first_from(unit, address);
}

// Offsets repeat from run to run. Those of split units collide, but such answers are not cached.
static uint64_t id_of(const Object *object, Dwarf_Die *origin)
{
    enum { IN_MAIN_FILE, IN_SHARED_PART, IN_SPLIT_PART, PLACES };
    Dwarf *home = dwarf_cu_getdwarf(origin->cu);
    if (home == object->dwarf)
        return dwarf_dieoffset(origin) * PLACES + IN_MAIN_FILE;
    if (home == dwarf_getalt(object->dwarf))
        return dwarf_dieoffset(origin) * PLACES + IN_SHARED_PART;
    return (uint64_t)(uintptr_t)origin->addr * PLACES + IN_SPLIT_PART;
}

static Record *record_of(Unit *unit, Dwarf_Die *instance)
{
    Dwarf_Die origin = die_follow(*instance, DW_AT_abstract_origin);
    void **slot = map_slot(&unit->origins, (uintptr_t)origin.addr);
    if (!*slot) {
        Record *record = *slot = allocate(sizeof *record);
        record->origin.id = id_of(unit->object, &origin);
        choose_name(record, unit, &origin);
    }
    return *slot;
}

uint32_t origins_add(Reply *reply, Unit *unit, Dwarf_Die *instance, uint64_t address)
{
    Record *record = record_of(unit, instance);
    if (!record->name)
        return 0;
    Array *added = &reply->parts[PART_ORIGINS];
    if (record->number && record->number <= ARRAY_COUNT(Origin, added) &&
        ARRAY_AT(Origin, added, record->number - 1).id == record->origin.id)
        return record->number;

    SourcePlace place = find_place(unit, instance, address);
    char *with_line = record->needs_line ? format("%s(line %u)", record->name, place.line) : NULL;
    Origin origin = record->origin;
    origin.name = reply_add_text(reply, with_line ? with_line : record->name);
    origin.file = reply_add_file(reply, place.file);
    origin.line = place.line;
    free(with_line);
    array_append(added, &origin, sizeof origin);
    return record->number = ARRAY_COUNT(Origin, added);
}
