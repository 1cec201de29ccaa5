// SPDX-License-Identifier: GPL-2.0-or-later
#include "source/disassembly.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <capstone/capstone.h>
#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if CS_API_MAJOR >= 6
#define CAPSTONE_ARM64 CS_ARCH_AARCH64
#else
#define CAPSTONE_ARM64 CS_ARCH_ARM64
#endif

typedef struct {
    Name path;
    bool was_tried;
    char *refusal;
    Elf *elf;
    csh decoder; // Or 0.
} Binary;

Disassembler disassembly_new(const Profile *profile)
{
    elf_version(EV_CURRENT);
    return (Disassembler){profile, map_new(sizeof(Name), sizeof(Binary))};
}

void disassembly_free(Disassembler *disassembler)
{
    for (size_t i = 0; i < disassembler->binaries.count; i++) {
        Binary *binary = map_at(&disassembler->binaries, i);
        if (binary->decoder)
            cs_close(&binary->decoder);
        elf_end(binary->elf);
        free(binary->refusal);
    }
    map_clear(&disassembler->binaries);
}

static Name build_id_of(Elf *elf)
{
    const void *bytes = NULL;
    ssize_t length = dwelf_elf_gnu_build_id(elf, &bytes);
    if (length <= 0)
        return name_of(NO_BUILD_ID);
    char *text = allocate((size_t)length * 2 + 1, 1);
    for (ssize_t i = 0; i < length; i++)
        sprintf(text + 2 * i, "%02x", ((const unsigned char *)bytes)[i]);
    Name id = name_of(text);
    free(text);
    return id;
}

static char *check_build_id(const Profile *profile, const Binary *binary)
{
    Name id = build_id_of(binary->elf);
    bool is_checked = false;
    for (size_t i = 0; i < profile->build_ids.count; i++) {
        const BuildId *ran = map_at(&profile->build_ids, i);
        if (ran->object == binary->path && ran->id != id)
            return string_format("%s is not the build that ran: its build id is %s, not %s",
                                 binary->path, id, ran->id);
        is_checked |= ran->object == binary->path && strcmp(id, NO_BUILD_ID) != 0;
    }
    if (!is_checked)
        message("warning: the profile has no build id for %s, so it may not be the build that ran",
                binary->path);
    return NULL;
}

static bool start_decoder(Binary *binary, unsigned machine)
{
    if (machine == EM_AARCH64)
        return cs_open(CAPSTONE_ARM64, CS_MODE_ARM, &binary->decoder) == CS_ERR_OK;
    cs_mode mode = machine == EM_386 ? CS_MODE_32 : CS_MODE_64;
    return (machine == EM_386 || machine == EM_X86_64) &&
           cs_open(CS_ARCH_X86, mode, &binary->decoder) == CS_ERR_OK &&
           cs_option(binary->decoder, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT) == CS_ERR_OK;
}

// Returns why it has failed, or NULL. A profile may name a pipe, which must not block.
static char *open_binary(const Profile *profile, Binary *binary)
{
    if (strcmp(binary->path, UNKNOWN_NAME) == 0)
        return string_format("the code was made at run time, and is in no file");
    int file = open(binary->path, O_RDONLY | O_NONBLOCK);
    if (file < 0)
        return string_format("cannot read %s: %s", binary->path, strerror(errno));
    binary->elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    GElf_Ehdr header;
    bool is_elf = gelf_getehdr(binary->elf, &header) && elf_cntl(binary->elf, ELF_C_FDREAD) == 0;
    close(file);
    if (!is_elf || !start_decoder(binary, header.e_machine))
        return string_format("%s is no ELF file for amd64, x86 or arm64", binary->path);
    cs_option(binary->decoder, CS_OPT_DETAIL, CS_OPT_ON);
    return check_build_id(profile, binary);
}

static const Binary *binary_of(Disassembler *disassembler, Name object)
{
    Binary *binary = map_get(&disassembler->binaries, &object);
    if (!binary->was_tried)
        binary->refusal = open_binary(disassembler->profile, binary);
    binary->was_tried = true;
    return binary;
}

const char *disassembly_refusal(Disassembler *disassembler, Name object)
{
    return binary_of(disassembler, object)->refusal;
}

// The file's bytes from the address to the end of its segment, or NULL.
static const uint8_t *bytes_at(Elf *elf, uint64_t address, size_t *length)
{
    size_t size = 0;
    const uint8_t *file = (const uint8_t *)elf_rawfile(elf, &size);
    GElf_Phdr segment;
    for (int i = 0; file && gelf_getphdr(elf, i, &segment); i++) {
        uint64_t within = address - segment.p_vaddr;
        if (segment.p_type == PT_LOAD && within < segment.p_filesz &&
            saturating_add(segment.p_offset, segment.p_filesz) <= size) {
            *length = segment.p_filesz - within;
            return file + segment.p_offset + within;
        }
    }
    return NULL;
}

// The target is the last operand, unless that is in a register or in memory.
static uint64_t target_of(const char *operands)
{
    const char *last = strrchr(operands, ' ');
    last = last ? last + 1 : operands;
    uint64_t target = 0;
    return parse_number(last + (*last == '#'), &target) ? target : 0;
}

Decoded disassembly_decode(Disassembler *disassembler, CodePlace place)
{
    const Binary *binary = binary_of(disassembler, place.object);
    Decoded decoded = {0};
    size_t length = 0;
    const uint8_t *bytes = binary->refusal ? NULL : bytes_at(binary->elf, place.address, &length);
    cs_insn *instruction = NULL;
    if (!bytes || cs_disasm(binary->decoder, bytes, length, place.address, 1, &instruction) != 1)
        return decoded;
    snprintf(decoded.text, sizeof decoded.text, *instruction->op_str ? "%-7s %s" : "%s%s",
             instruction->mnemonic, instruction->op_str);
    decoded.length = instruction->size;
    decoded.is_jump = cs_insn_group(binary->decoder, instruction, CS_GRP_JUMP) &&
                      !cs_insn_group(binary->decoder, instruction, CS_GRP_CALL);
    decoded.target = decoded.is_jump ? target_of(instruction->op_str) : 0;
    cs_free(instruction, 1);
    return decoded;
}
