// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/sections.h"

#include "debuginfo/containers.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// "" for a section that has no contents.
static const char *full_name_of(Elf *elf, Elf_Scn *section, GElf_Shdr *header)
{
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0 || !gelf_getshdr(section, header) ||
        header->sh_type == SHT_NOBITS)
        return "";
    const char *name = elf_strptr(elf, names, header->sh_name);
    return name ? name : "";
}

// What follows ".debug_" or ".zdebug_" in the section's name; otherwise "".
static const char *name_of(Elf *elf, Elf_Scn *section, GElf_Shdr *header)
{
    const char *name = full_name_of(elf, section, header), *stem = strstr(name, "debug_");
    return stem && stem - name <= 2 ? stem + strlen("debug_") : "";
}

const Elf_Data *sections_data(Elf *elf, const char *full_name)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (strcmp(full_name_of(elf, section, &header), full_name) == 0)
            return elf_getdata(section, NULL);
    return NULL;
}

bool sections_has(Elf *elf, const char *name)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (strcmp(name_of(elf, section, &header), name) == 0)
            return true;
    return false;
}

// libdw decompresses all the sections that it knows. These are large, and of no use here. Lists of
// locations only help to find the type of a heap block, so they are kept if that is free.
static bool is_unused(const char *name, bool is_compressed)
{
    static const char *const unused[] = {"macro",    "macinfo",      "frame",        "pubnames",
                                         "pubtypes", "gnu_pubnames", "gnu_pubtypes", "names"};
    if (strcmp(name, "loc") == 0 || strcmp(name, "loclists") == 0)
        return is_compressed;
    for (size_t i = 0; i < COUNT_OF(unused); i++)
        if (strcmp(name, unused[i]) == 0)
            return true;
    return false;
}

#ifdef HAVE_LIBDEFLATE
#include <libdeflate.h>

static void release_pages(char *start, size_t size)
{
    size_t page = getpagesize(), skipped = -(uintptr_t)start % page;
    if (size > skipped)
        madvise(start + skipped, (size - skipped) / page * page, MADV_DONTNEED);
}

// Page faults took half as long as the decompression itself.
static void *allocate_in_huge_pages(size_t size)
{
    enum { HUGE_PAGE = 2 << 20 };
    void *bytes;
    if (size < HUGE_PAGE)
        return malloc(size);
    if (posix_memalign(&bytes, HUGE_PAGE, size) != 0)
        return NULL;
    madvise(bytes, size, MADV_HUGEPAGE);
    return bytes;
}

// libdeflate takes a third of the time of zlib, which libdw uses for whatever this leaves.
static void decompress(Elf *elf, Elf_Scn *section, GElf_Shdr *header)
{
    GElf_Chdr packing;
    if (!gelf_getchdr(section, &packing) || packing.ch_type != ELFCOMPRESS_ZLIB)
        return;
    Elf_Data *raw = elf_rawdata(section, NULL), *cooked = elf_getdata(section, NULL);
    size_t skipped = gelf_fsize(elf, ELF_T_CHDR, 1, EV_CURRENT);
    void *bytes = allocate_in_huge_pages(packing.ch_size);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (bytes && decompressor &&
        libdeflate_zlib_decompress(decompressor, (char *)raw->d_buf + skipped,
                                   raw->d_size - skipped, bytes, packing.ch_size,
                                   NULL) == LIBDEFLATE_SUCCESS) {
        release_pages(raw->d_buf, raw->d_size);
        *raw = *cooked = (Elf_Data){
            .d_buf = bytes, .d_version = EV_CURRENT, .d_size = packing.ch_size, .d_align = 1};
        header->sh_flags &= ~SHF_COMPRESSED;
        header->sh_size = packing.ch_size;
    } else {
        free(bytes);
    }
    libdeflate_free_decompressor(decompressor);
}
#endif

void sections_prepare(Elf *elf)
{
    GElf_Shdr header = {0};
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *name = name_of(elf, section, &header);
        if (!*name)
            continue;
        if (is_unused(name, (header.sh_flags & SHF_COMPRESSED) ||
                                full_name_of(elf, section, &header)[1] == 'z'))
            header.sh_type = SHT_NOBITS;
#ifdef HAVE_LIBDEFLATE
        else if (header.sh_flags & SHF_COMPRESSED)
            decompress(elf, section, &header);
#endif
        gelf_update_shdr(section, &header);
    }
}
