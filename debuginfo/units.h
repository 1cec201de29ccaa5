// SPDX-License-Identifier: GPL-2.0-or-later
// An object's compilation units. Each part of a unit is read when it is first needed.
#ifndef ARCGRIND_DEBUGINFO_UNITS_H
#define ARCGRIND_DEBUGINFO_UNITS_H

#include "debuginfo/extents.h"
#include "debuginfo/objects.h"
#include "debuginfo/paths.h"

typedef struct {
    Object *object;
    Dwarf_Die die; // in the object itself, even if the rest is in a .dwo file

    bool has_read_lines, has_read_functions, has_sought_types, has_types;
    Dwarf_Lines *lines;
    size_t line_count;
    Map paths[SPELLINGS]; // by the address of libdw's name for the file
    Array functions;      // of Extent, whose owners are the addresses of subprograms' entries
    Dwarf_CU *contents;   // libdw's record of the unit that holds those entries
    Map copies;           // of the same owners, by the address of their abstract origin
    Map origins;          // for origins.c, by the address of the entry
    Map inlined_names;    // how many inlined functions have a name, by its address
} Unit;

// Like extents_find, among the ranges of the object's units.
const Extent *units_find(Object *object, uint64_t start, uint64_t end);
Unit *units_of(Object *object, Dwarf_CU *record);

void unit_read_lines(Unit *unit);
void unit_read_functions(Unit *unit);
// False after -g1 or -gline-tables-only, which describe neither parameters nor classes.
bool unit_has_types(Unit *unit);
// For such a unit: whether several of its inlined functions have this name, which is libdw's.
bool unit_inlines_namesakes(Unit *unit, const char *name);

static inline Dwarf_Die unit_function(const Unit *unit, void *owner)
{
    return (Dwarf_Die){.addr = owner, .cu = unit->contents};
}

// Takes libdw's name for a file of this unit. The result lasts, and is NULL if the name is.
const char *unit_path(Unit *unit, const char *name, Spelling spelling);
// The file that DW_AT_decl_file or DW_AT_call_file names, in its plain spelling; or NULL.
const char *units_file_of(Object *object, Dwarf_Die *die, unsigned attribute);

#endif
