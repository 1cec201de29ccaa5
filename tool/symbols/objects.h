// SPDX-License-Identifier: GPL-2.0-or-later
// The executables and libraries that are loaded. An Object is one file at one address, and
// outlives its mapping: if the same file comes back to the same place, so does the Object.
#ifndef ARCGRIND_SYMBOLS_OBJECTS_H
#define ARCGRIND_SYMBOLS_OBJECTS_H

#include "pub_tool_debuginfo.h"
#include "tool/base/names.h"
#include "tool/symbols/elffile.h"

typedef struct {
    Name *path;
    PtrdiffT bias;         // loaded address minus address in the file
    const DebugInfo *info; // NULL unless it is loaded
    ElfLayout layout;
    Name *build_id;   // in hexadecimal, or NULL
    ULong file_id;    // by which the helper knows the file
    Bool lacks_lines; // the helper has none for it, so there is no need to ask
} Object;

// For each new mapping. If it has made the core read a file's symbols, the file is read now too,
// since its path may name another, or none, by the time that its code runs.
void objects_note_mapping(Addr address, Bool has_symbols);

// Never NULL: code outside all objects belongs to objects_anonymous().
Object *objects_at(Addr address);
Object *objects_anonymous(void);

// Whether the address is in the section .text of the object, which must be loaded.
Bool object_has_in_text(const Object *object, Addr address);

// Unloads one object with code in the range and returns it, or returns NULL if there is none.
Object *objects_unload_one(Range range);

#endif
