// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/elffile.h"

#include "pub_tool_aspacemgr.h"
#include "tool/base/syscalls.h"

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

static Bool read_at(Int file, SizeT offset, void *buffer, Int size)
{
    return syscalls_read_at(file, (Long)offset, buffer, size) == size;
}

static Bool read_header(Int file, FileHeader *header)
{
    return file >= 0 && read_at(file, 0, header, sizeof *header) &&
           VG_(memcmp)(header->e_ident, ELFMAG, SELFMAG) == 0 &&
           header->e_phentsize == sizeof(SegmentHeader);
}

static Bool read_segment(Int file, const FileHeader *header, UInt index, SegmentHeader *segment)
{
    return index < header->e_phnum &&
           read_at(file, header->e_phoff + index * sizeof *segment, segment, sizeof *segment);
}

const Range *elf_find_segment(const ElfLayout *layout, Range range)
{
    for (UInt i = 0; i < layout->segment_count; i++)
        if (ranges_overlap(layout->segments[i], range))
            return &layout->segments[i];
    return NULL;
}

static void add_segment(ElfLayout *layout, Range range)
{
    if (elf_find_segment(layout, range))
        return;
    layout->segments = VG_(realloc)("arcgrind.segments", layout->segments,
                                    (layout->segment_count + 1) * sizeof range);
    layout->segments[layout->segment_count++] = range;
}

static void read_segments(Int file, const FileHeader *header, PtrdiffT bias, ElfLayout *layout)
{
    SegmentHeader segment;
    for (UInt i = 0; read_segment(file, header, i, &segment); i++) {
        Addr start = segment.p_vaddr + bias;
        if (segment.p_type == PT_GNU_EH_FRAME)
            layout->frame_index = start;
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X))
            add_segment(layout, (Range){start, start + segment.p_memsz});
    }
}

static Name *read_build_id(Int file, const SegmentHeader *notes)
{
    enum { LONGEST_ID = 64 };
    struct {
        Elf32_Nhdr header; // the same in 64-bit files
        HChar owner[sizeof ELF_NOTE_GNU];
    } note;
    SizeT alignment = notes->p_align == 8 ? 8 : 4;
    for (ULong at = 0; at + sizeof note <= notes->p_filesz &&
                       read_at(file, notes->p_offset + at, &note, sizeof note);) {
        UChar id[LONGEST_ID];
        UInt size = note.header.n_descsz;
        if (note.header.n_type == NT_GNU_BUILD_ID && size > 0 && size <= LONGEST_ID &&
            VG_(memcmp)(note.owner, ELF_NOTE_GNU, sizeof note.owner) == 0 &&
            read_at(file, notes->p_offset + at + sizeof note, id, (Int)size)) {
            HChar digits[2 * LONGEST_ID + 1];
            for (UInt i = 0; i < size; i++)
                VG_(sprintf)(digits + 2 * i, "%02x", id[i]);
            return names_intern(digits);
        }
        at += sizeof note.header + (ULong)note.header.n_namesz;
        at += -at % alignment + size;
        at += -at % alignment;
    }
    return NULL;
}

Name *elf_read_build_id(Int file)
{
    FileHeader header;
    SegmentHeader segment;
    Name *id = NULL;
    if (!read_header(file, &header))
        return NULL;
    for (UInt i = 0; !id && read_segment(file, &header, i, &segment); i++)
        if (segment.p_type == PT_NOTE)
            id = read_build_id(file, &segment);
    return id;
}

SizeT elf_size_if_without_data(Int file)
{
    FileHeader header;
    SegmentHeader segment;
    SizeT size = 0;
    if (!read_header(file, &header))
        return 0;
    for (UInt i = 0; read_segment(file, &header, i, &segment); i++) {
        if (segment.p_type != PT_LOAD)
            continue;
        if ((segment.p_flags & (PF_W | PF_X)) == PF_W && segment.p_filesz)
            return 0;
        size = MAX(size, segment.p_offset + segment.p_filesz);
    }
    return size;
}

static Bool read_section(Int file, const FileHeader *header, UInt index, SectionHeader *section)
{
    return read_at(file, header->e_shoff + index * sizeof *section, section, sizeof *section);
}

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

static Range function_of(const FrameDescription *description)
{
    Addr start = (Addr)&description->function + description->function;
    return (Range){start, start + description->function_size};
}

static Int compare_ranges(const void *a, const void *b)
{
    return ORDER(((const Range *)a)->start, ((const Range *)b)->start);
}

// A static executable has frame descriptions and no index of them.
static void index_frames(Range frames, ElfLayout *layout)
{
    if (!is_readable(frames.start, frames.end - frames.start))
        return;
    layout->functions = NEW_ARRAY(Range);
    for (Addr at = frames.start; at + sizeof(FrameDescription) <= frames.end;) {
        const FrameDescription *description = (const FrameDescription *)at;
        Range function = function_of(description);
        if (!description->length || description->length > frames.end - at)
            break;
        if (description->common_entry && function.start < function.end &&
            elf_find_segment(layout, function))
            VG_(addToXA)(layout->functions, &function);
        at += sizeof description->length + description->length;
    }
    VG_(setCmpFnXA)(layout->functions, compare_ranges);
    VG_(sortXA)(layout->functions);
}

// GNU ld gives no entry size for a static executable's stubs. On x86 they take 8 bytes, unless
// they start with endbr.
static UInt stub_size(Int file, const SectionHeader *section)
{
    if (section->sh_entsize)
        return section->sh_entsize == 8 ? 8 : 16;
    UChar stub[8];
    Bool is_short = read_at(file, section->sh_offset, stub, sizeof stub) &&
                    VG_(memcmp)(stub, "\xFF\x25", 2) == 0 &&   // jmp *slot
                    VG_(memcmp)(stub + 6, "\x66\x90", 2) == 0; // nop
    return is_short ? 8 : 16;
}

static void read_sections(Int file, const FileHeader *header, PtrdiffT bias, ElfLayout *layout)
{
    SectionHeader names, section;
    if (!header->e_shnum || !read_section(file, header, header->e_shstrndx, &names))
        return;
    for (UInt i = 0; i < header->e_shnum && read_section(file, header, i, &section); i++) {
        HChar name[sizeof ".eh_frame_hdr"] = "";
        if (section.sh_flags & SHF_ALLOC)
            read_at(file, names.sh_offset + section.sh_name, name, sizeof name - 1);
        Range range = {section.sh_addr + bias, section.sh_addr + bias + section.sh_size};
        if (VG_STREQ(name, ".eh_frame") && !layout->frame_index && !layout->functions)
            index_frames(range, layout);
        if ((VG_STREQ(name, ".plt") || VG_STREQ(name, ".iplt") || VG_STREQN(5, name, ".plt.")) &&
            layout->stub_sections < MAX_STUB_SECTIONS)
            layout->stubs[layout->stub_sections++] =
                (StubSection){range, stub_size(file, &section)};
    }
}

ElfLayout elf_read_layout(Int file, PtrdiffT bias, Range text)
{
    ElfLayout layout = {0};
    FileHeader header;
    if (read_header(file, &header)) {
        read_segments(file, &header, bias, &layout);
        read_sections(file, &header, bias, &layout);
    }
    add_segment(&layout, text);
    return layout;
}

// Narrows the extent to the piece, or to the side of it on which the address lies.
static Bool narrow(Range *extent, Range piece, Addr address)
{
    if (address < piece.start)
        extent->end = MIN(extent->end, piece.start);
    else if (address >= piece.end)
        extent->start = MAX(extent->start, piece.end);
    else
        *extent = range_intersection(*extent, piece);
    return range_holds(piece, address);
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

// The functions that have a frame description, in order, from whichever table there is.
static Addr function_start(const ElfLayout *layout, const FrameIndex *index, Word rank)
{
    return index ? (Addr)index + index->table[rank].function
                 : ELEMENT(Range, layout->functions, rank).start;
}

// Where the description is in another encoding, the function reaches to the next one.
static Range function_at(const ElfLayout *layout, const FrameIndex *index, Word rank, Addr limit)
{
    if (!index)
        return ELEMENT(Range, layout->functions, rank);
    Addr start = function_start(layout, index, rank);
    const FrameDescription *description =
        (const FrameDescription *)((Addr)index + index->table[rank].description);
    if (is_readable((Addr)description, sizeof *description) &&
        function_of(description).start == start)
        return function_of(description);
    return (Range){start, limit};
}

Bool elf_find_frame(const ElfLayout *layout, Addr address, Range *extent)
{
    const FrameIndex *index = frame_index_at(layout->frame_index);
    if (!index && !layout->functions)
        return False;
    Word count = index ? (Word)index->count : VG_(sizeXA)(layout->functions), low = 0;
    for (Word high = count; low < high;) {
        Word middle = low + (high - low) / 2;
        if (function_start(layout, index, middle) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < count)
        extent->end = MIN(extent->end, function_start(layout, index, low));
    return low > 0 && narrow(extent, function_at(layout, index, low - 1, extent->end), address);
}
