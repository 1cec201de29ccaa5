// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/variables.h"

#include "debuginfo/layouts.h"

#include <gelf.h>
#include <stdlib.h>
#include <sys/param.h>

enum { PAGE = 4096 };

static void add(Array *extents, Variable variable, uint64_t size)
{
    Variable *copy = allocate(sizeof *copy);
    *copy = variable;
    if (!size || !extents_add_range(extents, variable.start, variable.start + size, copy))
        free(copy);
}

// 0 unless it has one fixed address.
static uint64_t address_of(Dwarf_Die *variable)
{
    Dwarf_Attribute location, indexed;
    Dwarf_Op *steps;
    size_t count;
    Dwarf_Addr address = 0;
    if (!dwarf_attr(variable, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0 || count != 1)
        return 0;
    if ((steps->atom == DW_OP_addrx || steps->atom == DW_OP_GNU_addr_index) &&
        dwarf_getlocation_attr(&location, steps, &indexed) == 0)
        dwarf_formaddr(&indexed, &address);
    return steps->atom == DW_OP_addr ? steps->number : address;
}

static bool visit(void *extents, Dwarf_Die *die, unsigned depth)
{
    (void)depth;
    int tag = dwarf_tag(die);
    Dwarf_Die type;
    uint64_t address = tag == DW_TAG_variable ? address_of(die) : 0;
    if (address && die_text(die, DW_AT_name) && layouts_type_of(die, &type))
        add(extents, (Variable){address, NULL, *die}, layouts_size_of(&type));
    return tag == DW_TAG_namespace || tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block;
}

static void add_described(Object *object, Array *extents)
{
    Dwarf_CU *unit = NULL;
    Dwarf_Die root, split;
    uint8_t kind;
    while (dwarf_get_units(object->dwarf, unit, &unit, NULL, &kind, &root, &split) == 0) {
        object->has_split_units |= kind == DW_UT_skeleton;
        if (!die_walk(kind == DW_UT_skeleton && split.addr ? &split : &root, visit, extents))
            object_note_damage(object);
    }
}

static void add_symbols(Elf *elf, Array *extents)
{
    for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        GElf_Sym symbol;
        if (!gelf_getshdr(section, &header) ||
            (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_shndx != SHN_UNDEF &&
                name && *name)
                add(extents, (Variable){.start = symbol.st_value, .symbol = name}, symbol.st_size);
        }
    }
}

// One that is filled has a last extent far beyond all addresses.
static const Array *table_of(Object *object, bool has_types)
{
    Array *extents = &object->variables[has_types];
    if (extents->size)
        return extents;
    if (has_types && object->dwarf && !object->has_supplement)
        add_described(object, extents);
    add_symbols(object->image, extents);
    extents_finish(extents);
    ARRAY_ADD(Extent, extents, .start = UINT64_MAX, .end = UINT64_MAX);
    return extents;
}

Variable *variables_typed_at(Object *object, uint64_t address)
{
    const Extent *extent = extents_find(table_of(object, true), address, address + 1);
    Variable *variable = extent ? extent->owner : NULL;
    return variable && !variable->symbol ? variable : NULL;
}

static void describe(Object *object, Reply *reply, Variable *variable, DataShape *shape)
{
    if (variable->symbol) {
        shape->name = reply_add_text(reply, variable->symbol);
        return;
    }
    Dwarf_Die *die = &variable->die;
    const char *mangled = die_linkage_name(die),
               *file = units_file_of(object, die, DW_AT_decl_file);
    shape->name = reply_add_text(reply, mangled ? mangled : die_text(die, DW_AT_name));
    shape->file = file ? reply_add_text(reply, file) : 0;
    shape->line = die_number(die, DW_AT_decl_line);
    if (shape->start == variable->start)
        layouts_describe(object, reply, die, shape);
}

void variables_describe(Object *object, Reply *reply, bool has_types)
{
    const Array *table = table_of(object, has_types);
    uint64_t address = reply->query.start;
    size_t rank = MIN(array_rank(table, sizeof(Extent), address), ARRAY_COUNT(Extent, table) - 1);
    const Extent *next = &ARRAY_AT(Extent, table, rank), *last = rank ? next - 1 : NULL;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): table_of() leaves no table empty.
    DataShape shape = {.start = last ? last->end : 0, .end = next->start};
    if (last && address < last->end) {
        shape = (DataShape){.start = last->start, .end = last->end};
        describe(object, reply, last->owner, &shape);
    } else if (!next->owner) {
        // The last gap has no end, so it is given a page at a time.
        shape.start = MAX(shape.start, address - address % PAGE);
        shape.end = address - address % PAGE + PAGE;
    }
    array_append(&reply->parts[PART_SHAPE], &shape, sizeof shape);
}
