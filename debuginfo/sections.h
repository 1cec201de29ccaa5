// SPDX-License-Identifier: GPL-2.0-or-later
// The sections of an ELF file that hold DWARF. A name here is what follows ".debug_".
#ifndef ARCGRIND_DEBUGINFO_SECTIONS_H
#define ARCGRIND_DEBUGINFO_SECTIONS_H

#include <libelf.h>
#include <stdbool.h>

bool sections_has(Elf *elf, const char *name);
// Saves libdw the time of decompressing them. The file must be mapped privately.
void sections_prepare(Elf *elf);
// NULL if there is no such section.
const Elf_Data *sections_data(Elf *elf, const char *full_name);

#endif
