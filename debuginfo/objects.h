// SPDX-License-Identifier: GPL-2.0-or-later
// The ELF files that the run has mapped. Each is read by one thread at a time, and what has been
// read is kept for as long as the helper runs.
#ifndef ARCGRIND_DEBUGINFO_OBJECTS_H
#define ARCGRIND_DEBUGINFO_OBJECTS_H

#include "debuginfo/cache.h"
#include "debuginfo/dies.h"

typedef struct {
    Dwarf *dwarf;        // NULL if it has none, and before object_open_dwarf()
    Cache *cache;        // or NULL
    Elf *image;          // the file that was mapped, which may lack the DWARF; or NULL
    Array variables[2];  // for variables.c: of Extent, without types and with them
    Array unit_ranges;   // of Extent, whose owners are Units
    Map units;           // by libdw's record of the unit
    Map children;        // for die_parent
    Map class_names;     // for cxx_function_name
    Map ambiguous_paths; // for path_tidy
    char *problem;       // the first thing that was found to be wrong, or NULL
    bool has_listed_units, has_told_problem;
    bool has_split_units; // that have been read, from files that the cache does not know of
    bool has_supplement;  // a shared part in the way of dwz --dwarf-5, which libdw cannot follow
} Object;

// Takes over the descriptor, and starts to read the file in a thread of its own.
void objects_add(uint64_t id, int descriptor);
// Waits until the file has been added and its debug files found, and is free.
Object *objects_lock(uint64_t id);
void objects_unlock(Object *object);
// Does nothing the second time.
void object_open_dwarf(Object *object);

// Takes over the text.
void object_note_problem(Object *object, char *problem);
// Notes libdw's last error.
void object_note_damage(Object *object);

#endif
