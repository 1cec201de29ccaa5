// SPDX-License-Identifier: GPL-2.0-or-later
// What an ELF file says about its code and the core does not tell: where all of it lies, where
// its PLT stubs are, and where functions start when they have no symbol.
#ifndef ARCGRIND_SYMBOLS_ELFFILE_H
#define ARCGRIND_SYMBOLS_ELFFILE_H

#include "tool/base/names.h"

enum { MAX_STUB_SECTIONS = 4 };

typedef struct {
    Range range;
    UInt stub_size;
} StubSection;

// All addresses are as loaded.
typedef struct {
    Range *segments; // the executable ones
    UInt segment_count;
    Addr frame_index;  // .eh_frame_hdr, or 0
    XArray *functions; // of Range, in order, from .eh_frame if it has no index; or NULL
    StubSection stubs[MAX_STUB_SECTIONS];
    UInt stub_sections;
} ElfLayout;

// Reads as much as it can. The file may be -1, and then `text` is all the code that is known.
ElfLayout elf_read_layout(Int file, PtrdiffT bias, Range text);
// In hexadecimal, or NULL.
Name *elf_read_build_id(Int file);
// How far into the file its segments reach, if it is an object and none of them is plain data:
// writable and not executable. Otherwise 0.
SizeT elf_size_if_without_data(Int file);

// One that overlaps the range, or NULL.
const Range *elf_find_segment(const ElfLayout *layout, Range range);

// If such a thing covers the address, these narrow `extent` to it and return True.
// Otherwise they narrow it to leave out the ones on either side.
Bool elf_find_stub(const ElfLayout *layout, Addr address, Range *extent);
Bool elf_find_frame(const ElfLayout *layout, Addr address, Range *extent);

#endif
