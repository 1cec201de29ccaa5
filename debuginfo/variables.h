// SPDX-License-Identifier: GPL-2.0-or-later
// The global and static variables of an object, by their address.
#ifndef ARCGRIND_DEBUGINFO_VARIABLES_H
#define ARCGRIND_DEBUGINFO_VARIABLES_H

#include "debuginfo/reply.h"
#include "debuginfo/units.h"

typedef struct {
    uint64_t start;
    const char *symbol; // NULL if DWARF describes it
    Dwarf_Die die;
} Variable;

// The one that DWARF has at the address, or NULL.
Variable *variables_typed_at(Object *object, uint64_t address);
// Without types, the object's DWARF is not needed.
void variables_describe(Object *object, Reply *reply, bool has_types);

#endif
