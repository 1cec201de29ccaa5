// SPDX-License-Identifier: GPL-2.0-or-later
// Finds the DWARF of an ELF file: in it, or in a separate file that a build id, a debug link or
// debuginfod leads to. It looks wherever Valgrind's core looks for symbols.
#ifndef ARCGRIND_DEBUGINFO_DEBUG_FILES_H
#define ARCGRIND_DEBUGINFO_DEBUG_FILES_H

#include <elfutils/libdw.h>
#include <stdbool.h>

// `extra_path` may be NULL.
void debug_files_configure(const char *extra_path, bool uses_debuginfod);

typedef struct {
    Elf *elf; // NULL if there is no such file
    int descriptor;
} ElfFile;

typedef struct {
    ElfFile main;
    ElfFile shared; // where dwz has moved what several files have in common
} DebugFiles;

// These two set `problem` if there should be DWARF and it is missing, wholly or in part.
// Finding the files reads only their headers. It takes over the object's descriptor.
DebugFiles debug_files_find(int descriptor, char **problem);
// Returns NULL if there is no DWARF.
Dwarf *debug_files_read(DebugFiles files, char **problem);

#endif
