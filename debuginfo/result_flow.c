// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/result_flow.h"

#include <gelf.h>
#include <string.h>

enum { LONGEST_INSTRUCTION = 15, REGISTERS = 16, NO_REGISTER = REGISTERS };
enum { REX_B = 1, REX_X = 2, REX_R = 4, REX_W = 8 };
enum { STORE = 0x89, LOAD = 0x8B, RETURN = 0xC3 };

// What an opcode writes, of the general registers.
typedef enum { WRITES_NONE, WRITES_REG, WRITES_RM, WRITES_BY_OPCODE } Effect;

typedef struct {
    uint16_t first, last; // with 0x100 for those after 0F
    bool has_modrm;
    uint8_t immediate_size;
    Effect effect;
} Form;

typedef struct {
    unsigned size, opcode, rex;
    unsigned reg, rm, written; // each may be NO_REGISTER
    MemoryOperand memory;
} Decoded;

// A conditional jump is taken for a check that the call has succeeded, and is passed.
static const Form forms[] = {
    {0x01, 0x01, true, 0, WRITES_RM},         // add
    {0x29, 0x29, true, 0, WRITES_RM},         // sub
    {0x31, 0x31, true, 0, WRITES_RM},         // xor
    {0x38, 0x3B, true, 0, WRITES_NONE},       // cmp
    {0x58, 0x5F, false, 0, WRITES_BY_OPCODE}, // pop
    {0x63, 0x63, true, 0, WRITES_REG},        // movslq
    {0x70, 0x7F, false, 1, WRITES_NONE},      // jcc
    {0x81, 0x81, true, 4, WRITES_RM},         // arithmetic with a constant
    {0x83, 0x83, true, 1, WRITES_RM},         // the same
    {0x84, 0x85, true, 0, WRITES_NONE},       // test
    {STORE, STORE, true, 0, WRITES_RM},       // mov
    {LOAD, LOAD, true, 0, WRITES_REG},        // mov
    {0x8D, 0x8D, true, 0, WRITES_REG},        // lea
    {0xB8, 0xBF, false, 4, WRITES_BY_OPCODE}, // mov of a constant
    {0xC1, 0xC1, true, 1, WRITES_RM},         // shifts
    {0xC7, 0xC7, true, 4, WRITES_RM},         // mov of a constant
    {0xC9, 0xC9, false, 0, WRITES_NONE},      // leave, which comes just before a return
    {0x110, 0x111, true, 0, WRITES_NONE},     // movups, movsd
    {0x128, 0x129, true, 0, WRITES_NONE},     // movaps
    {0x157, 0x157, true, 0, WRITES_NONE},     // xorps
    {0x16F, 0x16F, true, 0, WRITES_NONE},     // movdqa
    {0x180, 0x18F, false, 4, WRITES_NONE},    // jcc
    {0x1EF, 0x1EF, true, 0, WRITES_NONE},     // pxor
};

static unsigned register_at(unsigned bits, bool is_extended)
{
    static const uint8_t numbers[] = {0, 2, 1, 3, 7, 6, 4, 5};
    return is_extended ? 8 + bits % 8 : numbers[bits % 8];
}

// An operand with an index is left as NO_OPERAND. Returns the end of the operand's bytes.
static const uint8_t *decode_operands(const uint8_t *code, Decoded *decoded)
{
    unsigned mode = *code >> 6, base = *code % 8;
    decoded->reg = register_at(*code++ >> 3, decoded->rex & REX_R);
    if (mode == 3) {
        decoded->rm = register_at(base, decoded->rex & REX_B);
        return code;
    }
    bool has_sib = base == 4;
    bool has_index = has_sib && ((*code >> 3) % 8 != 4 || (decoded->rex & REX_X));
    base = has_sib ? *code++ % 8 : base;
    bool lacks_base = mode == 0 && base == 5;
    int32_t offset = mode == 1 ? *code - 2 * (*code & 0x80) : 0;
    if (mode == 2 || lacks_base)
        memcpy(&offset, code, sizeof offset);
    if (!has_index && !(lacks_base && has_sib))
        decoded->memory = (MemoryOperand){lacks_base ? AT_ADDRESS : AT_REGISTER,
                                          register_at(base, decoded->rex & REX_B), offset};
    return code + (mode == 2 || lacks_base ? sizeof offset : mode);
}

static bool decode(const uint8_t *start, uint64_t address, Decoded *decoded)
{
    bool has_prefix = *start == 0x66 || *start == 0xF2 || *start == 0xF3;
    const uint8_t *code = start + has_prefix;
    *decoded = (Decoded){.reg = NO_REGISTER, .rm = NO_REGISTER};
    decoded->rex = *code >> 4 == 4 ? *code++ : 0;
    decoded->opcode = *code == 0x0F ? 0x100 | *++code : *code;
    code++;
    const Form *form = forms, *end = forms + sizeof forms / sizeof *forms;
    while (form < end && form->last < decoded->opcode)
        form++;
    if (form == end || form->first > decoded->opcode || (has_prefix && decoded->opcode < 0x100))
        return false;
    code = form->has_modrm ? decode_operands(code, decoded) : code;
    bool is_wide = form->effect == WRITES_BY_OPCODE && (decoded->rex & REX_W);
    decoded->size = code - start + (form->immediate_size << is_wide);
    if (decoded->memory.kind == AT_ADDRESS)
        decoded->memory.offset += (int64_t)(address + decoded->size);
    const unsigned written[] = {NO_REGISTER, decoded->reg, decoded->rm,
                                register_at(decoded->opcode, decoded->rex & REX_B)};
    decoded->written = written[form->effect];
    return true;
}

// NULL unless the file has amd64's code there.
static const uint8_t *code_at(Elf *image, uint64_t address, size_t size)
{
    GElf_Ehdr header;
    GElf_Phdr segment;
    size_t file_size;
    const char *file = elf_rawfile(image, &file_size);
    if (!file || !gelf_getehdr(image, &header) || header.e_machine != EM_X86_64)
        return NULL;
    for (int i = 0; gelf_getphdr(image, i, &segment); i++) {
        uint64_t offset = segment.p_offset + address - segment.p_vaddr;
        if (segment.p_type == PT_LOAD && address - segment.p_vaddr < segment.p_filesz &&
            offset < file_size && size <= file_size - offset)
            return (const uint8_t *)file + offset;
    }
    return NULL;
}

unsigned result_flow_follow(Elf *image, uint64_t after_call, FlowStep steps[MOST_FLOW_STEPS])
{
    const uint8_t *code = code_at(image, after_call, (size_t)MOST_FLOW_STEPS * LONGEST_INSTRUCTION);
    MemoryOperand sources[REGISTERS + 1] = {0};
    FlowStep *step = steps;
    *step = (FlowStep){.address = after_call, .holders = 1};
    for (Decoded next; code && step->holders && step + 1 < steps + MOST_FLOW_STEPS &&
                       decode(code, step->address, &next);
         code += next.size, step++) {
        bool is_store = next.opcode == STORE && (next.rex & REX_W);
        bool is_load = next.opcode == LOAD && (next.rex & REX_W);
        unsigned source = is_store ? next.reg : is_load ? next.rm : NO_REGISTER;
        uint32_t moves_result = source != NO_REGISTER && (step->holders >> source & 1);
        if (is_store && moves_result) {
            step->store = next.memory;
            step->base_source =
                sources[next.memory.kind == AT_REGISTER ? next.memory.base : NO_REGISTER];
        }
        uint32_t holders = (step->holders & ~(1U << next.written)) | moves_result << next.written;
        step[1] = (FlowStep){.address = step->address + next.size,
                             .holders = holders % (1U << REGISTERS)};
        // A source is looked up as of the store, so it is void once its own base has changed.
        if (next.written != NO_REGISTER)
            sources[next.written] = is_load ? next.memory : (MemoryOperand){0};
        for (unsigned i = 0; i < REGISTERS; i++)
            if (sources[i].kind == AT_REGISTER && sources[i].base == next.written)
                sources[i].kind = NO_OPERAND;
    }
    step->returns_result = code && *code == RETURN && (step->holders & 1);
    return step - steps + 1;
}
