// SPDX-License-Identifier: GPL-2.0-or-later
// The fields of a type, with those of the structs within it.
#ifndef ARCGRIND_DEBUGINFO_LAYOUTS_H
#define ARCGRIND_DEBUGINFO_LAYOUTS_H

#include "debuginfo/objects.h"
#include "debuginfo/reply.h"

// The entry's type, past typedefs and qualifiers. NULL for void.
Dwarf_Die *layouts_type_of(Dwarf_Die *die, Dwarf_Die *result);
// 0 if it is unknown.
uint64_t layouts_size_of(Dwarf_Die *type);
// The innermost member or element at an offset in a type, or NULL. `name` gets a member's.
Dwarf_Die *layouts_type_at(Dwarf_Die type, uint64_t offset, const char **name, Dwarf_Die *result);
// Describes the entry's type or, if that is an array, the type of its elements.
void layouts_describe(Object *object, Reply *reply, Dwarf_Die *typed, DataShape *shape);

#endif
