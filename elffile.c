// SPDX-License-Identifier: GPL-2.0-or-later
#include "elffile.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcfile.h"

#include <elf.h>

#if VG_WORDSIZE == 8
typedef Elf64_Ehdr FileHeader;
typedef Elf64_Phdr SegmentHeader;
typedef Elf64_Shdr SectionHeader;
#else
typedef Elf32_Ehdr FileHeader;
typedef Elf32_Phdr SegmentHeader;
typedef Elf32_Shdr SectionHeader;
#endif

static Bool read_at(Int file, Off64T offset, void *buffer, Int size)
{
    return VG_(lseek)(file, offset, VKI_SEEK_SET) == offset &&
           VG_(read)(file, buffer, size) == size;
}

static void read_segments(Int file, const FileHeader *header, PtrdiffT bias, ElfLayout *layout)
{
    SegmentHeader segment;
    for (UInt i = 0; i < header->e_phnum; i++) {
        if (!read_at(file, (Off64T)(header->e_phoff + i * sizeof segment), &segment,
                     sizeof segment))
            return;
        Addr start = segment.p_vaddr + bias;
        if (segment.p_type == PT_GNU_EH_FRAME)
            layout->frame_index = start;
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X)) {
            layout->code.start = MIN(layout->code.start, start);
            layout->code.end = MAX(layout->code.end, start + segment.p_memsz);
        }
    }
}

static Bool read_section(Int file, const FileHeader *header, UInt index, SectionHeader *section)
{
    return read_at(file, (Off64T)(header->e_shoff + index * sizeof *section), section,
                   sizeof *section);
}

static Bool holds_stubs(Int file, const SectionHeader *names, const SectionHeader *section)
{
    HChar name[sizeof ".plt.sec"] = "";
    if (!(section->sh_flags & SHF_EXECINSTR) ||
        VG_(lseek)(file, (Off64T)names->sh_offset + section->sh_name, VKI_SEEK_SET) < 0 ||
        VG_(read)(file, name, sizeof name - 1) < 0)
        return False;
    return VG_STREQ(name, ".plt") || VG_STREQ(name, ".iplt") || VG_STREQN(5, name, ".plt.");
}

static void read_stub_sections(Int file, const FileHeader *header, PtrdiffT bias, ElfLayout *layout)
{
    SectionHeader names, section;
    if (!header->e_shnum || !read_section(file, header, header->e_shstrndx, &names))
        return;
    for (UInt i = 0; i < header->e_shnum && layout->stub_sections < MAX_STUB_SECTIONS; i++) {
        if (!read_section(file, header, i, &section) || !holds_stubs(file, &names, &section))
            continue;
        Addr start = section.sh_addr + bias;
        layout->stubs[layout->stub_sections++] =
            (StubSection){{start, start + section.sh_size}, section.sh_entsize == 8 ? 8 : 16};
    }
}

void elf_read_layout(const HChar *path, PtrdiffT bias, ElfLayout *layout)
{
    Int file = VG_(fd_open)(path, VKI_O_RDONLY, 0);
    if (file < 0)
        return;
    FileHeader header;
    if (read_at(file, 0, &header, sizeof header) &&
        VG_(memcmp)(header.e_ident, ELFMAG, SELFMAG) == 0 &&
        header.e_phentsize == sizeof(SegmentHeader)) {
        read_segments(file, &header, bias, layout);
        read_stub_sections(file, &header, bias, layout);
    }
    VG_(close)(file);
}

// Narrows the extent to the piece, or to the side of it on which the address lies.
static Bool narrow(Range *extent, Range piece, Addr address)
{
    if (address < piece.start)
        piece = (Range){extent->start, piece.start};
    else if (address >= piece.end)
        piece = (Range){piece.end, extent->end};
    else {
        *extent = (Range){MAX(extent->start, piece.start), MIN(extent->end, piece.end)};
        return True;
    }
    *extent = (Range){MAX(extent->start, piece.start), MIN(extent->end, piece.end)};
    return False;
}

Bool elf_find_stub(const ElfLayout *layout, Addr address, Range *extent)
{
    for (UInt i = 0; i < layout->stub_sections; i++) {
        const StubSection *section = &layout->stubs[i];
        if (narrow(extent, section->range, address)) {
            Addr start = address - (address - section->range.start) % section->stub_size;
            return narrow(extent, (Range){start, start + section->stub_size}, address);
        }
    }
    return False;
}

// .eh_frame_hdr as every linker writes it: 32-bit numbers, offsets from the index's own start.
typedef struct {
    UChar version, frames_encoding, count_encoding, table_encoding;
    Int frames;
    UInt count;
    struct {
        Int function, description;
    } table[];
} FrameIndex;

// The start of a frame description, whose function is given relative to that field.
typedef struct {
    UInt length, common_entry;
    Int function;
    UInt function_size;
} FrameDescription;

static Bool is_readable(Addr start, SizeT size)
{
    return VG_(am_is_valid_for_client)(start, size, VKI_PROT_READ);
}

static const FrameIndex *frame_index_at(Addr address)
{
    enum { UNSIGNED_4 = 0x03, SIGNED_4 = 0x0B, FROM_INDEX = 0x30, FORMAT_BITS = 0x0F };
    const FrameIndex *index = (const FrameIndex *)address;
    if (!address || !is_readable(address, sizeof *index) || index->version != 1 ||
        (index->frames_encoding & FORMAT_BITS) != SIGNED_4 || index->count_encoding != UNSIGNED_4 ||
        index->table_encoding != (FROM_INDEX | SIGNED_4))
        return NULL;
    return is_readable((Addr)index->table, index->count * sizeof index->table[0]) ? index : NULL;
}

// Where the description is in another encoding, the function reaches to the next one.
static Addr function_end(Addr start, Addr description_address, Addr next_start)
{
    const FrameDescription *description = (const FrameDescription *)description_address;
    if (is_readable(description_address, sizeof *description) &&
        (Addr)&description->function + description->function == start)
        return start + description->function_size;
    return next_start;
}

Bool elf_find_frame(const ElfLayout *layout, Addr address, Range *extent)
{
    Addr base = layout->frame_index;
    const FrameIndex *index = frame_index_at(base);
    if (!index)
        return False;

    UInt low = 0, high = index->count;
    while (low < high) {
        UInt middle = low + (high - low) / 2;
        if (base + index->table[middle].function <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < index->count)
        extent->end = MIN(extent->end, base + index->table[low].function);
    if (low == 0)
        return False;
    Addr start = base + index->table[low - 1].function;
    Addr end = function_end(start, base + index->table[low - 1].description, extent->end);
    return narrow(extent, (Range){start, end}, address);
}
