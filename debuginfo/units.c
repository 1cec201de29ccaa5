// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/units.h"

#include <elfutils/version.h>

Unit *units_of(Object *object, Dwarf_CU *record)
{
    void **slot = map_slot(&object->units, (uintptr_t)record);
    if (!*slot) {
        Unit *unit = *slot = allocate(sizeof *unit);
        unit->object = object;
        dwarf_cu_die(record, &unit->die, NULL, NULL, NULL, NULL, NULL, NULL);
    }
    return *slot;
}

// DWARF 2 cannot give a unit several ranges, except in .debug_aranges.
static void add_listed_ranges(Object *object)
{
    Dwarf_Aranges *list;
    size_t count = 0;
    dwarf_getaranges(object->dwarf, &list, &count);
    for (size_t i = 0; i < count; i++) {
        Dwarf_Addr start;
        Dwarf_Word size;
        Dwarf_Off offset;
        Dwarf_Die die;
        if (dwarf_getarangeinfo(dwarf_onearange(list, i), &start, &size, &offset) == 0 &&
            dwarf_offdie(object->dwarf, offset, &die) && !dwarf_hasattr(&die, DW_AT_ranges))
            extents_add_range(&object->unit_ranges, start, start + size, units_of(object, die.cu));
    }
}

// Clang and Go write no .debug_aranges, so this reads the first entry of every unit.
static void list_units(Object *object)
{
    Dwarf_CU *record = NULL;
    Dwarf_Half version;
    Dwarf_Die die;
    bool has_dwarf_2 = false;
    int status;
    while ((status = dwarf_get_units(object->dwarf, record, &record, &version, NULL, &die, NULL)) ==
           0) {
        has_dwarf_2 |= version == 2;
        if (dwarf_tag(&die) == DW_TAG_invalid ||
            extents_add(&object->unit_ranges, &die, units_of(object, record)) < 0)
            object_note_damage(object);
    }
    if (status < 0)
        object_note_damage(object);
    if (has_dwarf_2)
        add_listed_ranges(object);
    extents_finish(&object->unit_ranges);
}

const Extent *units_find(Object *object, uint64_t start, uint64_t end)
{
    if (object->dwarf && !object->has_listed_units)
        list_units(object);
    object->has_listed_units = true;
    return extents_find(&object->unit_ranges, start, end);
}

void unit_read_lines(Unit *unit)
{
    if (!unit->has_read_lines && dwarf_hasattr(&unit->die, DW_AT_stmt_list) &&
        dwarf_getsrclines(&unit->die, &unit->lines, &unit->line_count) != 0)
        object_note_damage(unit->object);
    unit->has_read_lines = true;
}

// The least levels of debug information have nothing but functions, directly in the unit.
static void seek_types(Unit *unit)
{
    Dwarf_Die root = unit->die;
    if (unit->contents)
        dwarf_cu_die(unit->contents, &root, NULL, NULL, NULL, NULL, NULL, NULL);
    FOR_EACH_CHILD (child, &root) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_base_type || tag == DW_TAG_imported_unit || die_is_class(&child) ||
            dwarf_hasattr(&child, DW_AT_type)) {
            unit->has_types = true;
            return;
        }
        if (dwarf_hasattr(&child, DW_AT_inline)) {
            void **slot = map_slot(&unit->inlined_names, (uintptr_t)dwarf_diename(&child));
            *slot = (void *)((uintptr_t)*slot + 1);
        }
    }
}

bool unit_has_types(Unit *unit)
{
    if (!unit->has_sought_types)
        seek_types(unit);
    unit->has_sought_types = true;
    return unit->has_types;
}

bool unit_inlines_namesakes(Unit *unit, const char *name)
{
    return !unit_has_types(unit) && (uintptr_t)*map_slot(&unit->inlined_names, (uintptr_t)name) > 1;
}

typedef struct {
    Unit *unit;
    bool is_cxx;
    unsigned function_depth; // of the outermost function around the walk, or MAX_DEPTH
} FunctionSearch;

static bool visit_for_functions(void *closure, Dwarf_Die *die, unsigned depth)
{
    FunctionSearch *search = closure;
    Unit *unit = search->unit;
    int tag = dwarf_tag(die);
    if (depth <= search->function_depth)
        search->function_depth = tag == DW_TAG_subprogram ? depth : MAX_DEPTH;
    if (tag == DW_TAG_subprogram) {
        int ranges = extents_add(&unit->functions, die, die->addr);
        if (ranges < 0)
            object_note_damage(unit->object);
        if (ranges > 0) {
            Dwarf_Die origin = die_follow(*die, DW_AT_abstract_origin);
            *map_slot(&unit->copies, (uintptr_t)origin.addr) = die->addr;
        }
        return true;
    }
    // C++ describes the code of a method inside its class only if the class is local.
    if (die_is_class(die))
        return !search->is_cxx || depth > search->function_depth;
    return tag == DW_TAG_namespace || tag == DW_TAG_module || tag == DW_TAG_lexical_block ||
           tag == DW_TAG_enumeration_type;
}

static char *missing_split_part(const char *name)
{
    return format("its split part %s is missing, or from another build%s", name,
                  _ELFUTILS_PREREQ(0, 191) ? "" : " (a .dwp file needs libdw 0.191)");
}

void unit_read_functions(Unit *unit)
{
    if (unit->has_read_functions)
        return;
    unit->has_read_functions = true;
    uint8_t type;
    Dwarf_Die root = unit->die, split;
    if (dwarf_cu_info(unit->die.cu, NULL, &type, NULL, &split, NULL, NULL, NULL) == 0 &&
        type == DW_UT_skeleton) {
        unit->object->has_split_units = true;
        const char *name = die_text(&root, DW_AT_dwo_name);
        name = name ? name : die_text(&root, DW_AT_GNU_dwo_name);
        if (split.addr) {
            root = split;
            *map_slot(&unit->object->units, (uintptr_t)split.cu) = unit;
        } else {
            object_note_problem(unit->object, missing_split_part(name ? name : "(a .dwo file)"));
        }
    }
    unit->contents = root.cu;
    FunctionSearch search = {unit, die_is_in_cxx(&root), MAX_DEPTH};
    if (!die_walk(&root, visit_for_functions, &search))
        object_note_damage(unit->object);
    extents_finish(&unit->functions);
}

static Dwarf_Half version_of(Unit *unit)
{
    Dwarf_Half version = 0;
    dwarf_cu_info(unit->die.cu, &version, NULL, NULL, NULL, NULL, NULL, NULL);
    return version;
}

const char *unit_path(Unit *unit, const char *name, Spelling spelling)
{
    if (!name)
        return NULL;
    void **slot = map_slot(&unit->paths[spelling], (uintptr_t)name);
    if (!*slot)
        *slot = path_spell(name, die_text(&unit->die, DW_AT_comp_dir), version_of(unit), spelling);
    return *slot;
}

// The number counts in the file table of the unit that holds the attribute. For a split unit,
// that is the table in the object itself. Files count from 1 before DWARF 5.
const char *units_file_of(Object *object, Dwarf_Die *die, unsigned attribute)
{
    Dwarf_Attribute found;
    Dwarf_Word number;
    if (dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), &number) != 0)
        return NULL;
    Unit *unit = units_of(object, found.cu);
    Dwarf_Files *files;
    if ((number == 0 && version_of(unit) < 5) || dwarf_getsrcfiles(&unit->die, &files, NULL) != 0)
        return NULL;
    return unit_path(unit, dwarf_filesrc(files, number, NULL, NULL), SPELLING_PLAIN);
}
