// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/decode.h"

// What follows each opcode, sixteen to a row:
//
//     .  not copied                           n  nothing
//     m  a ModRM operand                      r  nothing, and the opcode names a register
//     b  a byte                               q  as r, and a byte
//     z  two or four bytes                    Q  as r, and two, four or eight bytes
//     B  a ModRM operand and a byte           Z  a ModRM operand and two or four bytes
//     x  as m, but MMX unless it has a prefix X  as B, but MMX unless it has a prefix
//     s  as m, but MMX without F2 or F3       p  as m, but MMX without 66
//     j  a branch with a byte of distance     J  a branch with four
//     g  see special_form()                   S  a string instruction
//     v  as m, but not copied                 w  two bytes
static const HChar one_byte[] = "mmmmbz..mmmmbz.."
                                "mmmmbz..mmmmbz.."
                                "mmmmbz..mmmmbz.."
                                "mmmmbz..mmmmbz.."
                                "................"
                                "rrrrrrrrrrrrrrrr"
                                "...m....zZbB...."
                                "jjjjjjjjjjjjjjjj"
                                "BZ.Bmmmmmmmm.m.."
                                "grrrrrrrnn....nn"
                                "....SSSSbzSSSSSS"
                                "qqqqqqqqQQQQQQQQ"
                                "BBgg..gg.n......"
                                "mmmm....vvvvvvvv"
                                "jjjj....gg.g...."
                                ".....nggnn....mg";

static const HChar after_0f[] = ".............m.."
                                "mmmmmmmmm.....mm"
                                "........mmsmssmm"
                                "................"
                                "mmmmmmmmmmmmmmmm"
                                "mmmmmmmmmmmmmmmm"
                                "xxxxxxxxxxxxxxxx"
                                "XXXXxxx.....xxxx"
                                "JJJJJJJJJJJJJJJJ"
                                "mmmmmmmmmmmmmmmm"
                                "...mBm.....mBmgm"
                                "mm.m..mmm.Bmmmmm"
                                "mmBmXXBgrrrrrrrr"
                                "xxxxxxpxxxxxxxxx"
                                "xxxxxxxxxxxxxxxx"
                                "xxxxxxx.xxxxxxx.";

// The same opcodes after a VEX prefix.
static const HChar vex_0f[] = "................"
                              "mmmmmmmm........"
                              "........mmmmmmmm"
                              "................"
                              "................"
                              "mmmmmmmmmmmmmmmm"
                              "mmmmmmmmmmmmmmmm"
                              "BBBBmmmn....mmmm"
                              "................"
                              "................"
                              "..............g."
                              "................"
                              "..B.BBB........."
                              "mmmmmmmmmmmmmmmm"
                              "mmmmmmmmmmmmmmmm"
                              "mmmmmmm.mmmmmmm.";

typedef enum { MAP_ONE_BYTE, MAP_0F, MAP_0F38, MAP_0F3A } Map;
enum { REX_B = 1, REX_X = 2, REX_R = 4, REX_W = 8 };

typedef struct {
    const UChar *start, *next;
    Decoded *decoded;
    Map map;
    UChar opcode;
    Bool is_vex, is_long_vector, has_66, has_f2, has_f3;
} Decoder;

static void read_prefixes(Decoder *decoder)
{
    for (; decoder->next < decoder->start + LONGEST_INSTRUCTION; decoder->next++) {
        UChar byte = *decoder->next;
        decoder->has_66 |= byte == 0x66;
        decoder->has_f2 |= byte == 0xF2;
        decoder->has_f3 |= byte == 0xF3;
        decoder->decoded->uses_fs |= byte == 0x64;
        decoder->decoded->has_short_address |= byte == 0x67;
        // The others are LOCK and the segments that have no effect.
        if (!byte || !VG_(strchr)("\x66\xF2\xF3\x64\x67\xF0\x26\x2E\x36\x3E", (HChar)byte))
            break;
    }
    decoder->decoded->rex_at = decoder->next - decoder->start;
    if ((*decoder->next & 0xF0) == 0x40)
        decoder->decoded->rex = *decoder->next++ & 0xF;
}

// Most fields of a VEX prefix are inverted.
static void read_vex_prefix(Decoder *decoder, Bool is_long)
{
    UInt first = *decoder->next++, last = is_long ? *decoder->next++ : first;
    decoder->is_vex = True;
    decoder->is_long_vector = (last & 4) != 0;
    decoder->has_66 = (last & 3) == 1;
    decoder->has_f3 = (last & 3) == 2;
    decoder->has_f2 = (last & 3) == 3;
    decoder->map = is_long ? first & 0x1F : MAP_0F;
    decoder->decoded->rex = is_long ? (~first >> 5 & 7) | (last >> 4 & REX_W) : ~first >> 5 & REX_R;
    decoder->decoded->registers |= 1U << (~last >> 3 & 0xF);
}

static void read_opcode(Decoder *decoder)
{
    UChar first = *decoder->next;
    if (first == 0xC4 || first == 0xC5) {
        decoder->next++;
        read_vex_prefix(decoder, first == 0xC4);
    } else if (first == 0x0F) {
        UChar second = *++decoder->next;
        decoder->map = second == 0x38 ? MAP_0F38 : second == 0x3A ? MAP_0F3A : MAP_0F;
        decoder->next += decoder->map != MAP_0F;
    }
    decoder->opcode = *decoder->next++;
}

static HChar listed_form(const Decoder *decoder)
{
    UChar opcode = decoder->opcode;
    switch (decoder->map) {
    case MAP_ONE_BYTE:
        return decoder->is_vex ? '.' : one_byte[opcode];
    case MAP_0F:
        return (decoder->is_vex ? vex_0f : after_0f)[opcode];
    case MAP_0F38: // F0 and F1 are MOVBE and CRC32
        return decoder->is_vex || opcode == 0xF0 || opcode == 0xF1 ? 'm' : 'x';
    case MAP_0F3A:
        return decoder->is_vex ? 'B' : 'X';
    default:
        return '.';
    }
}

static HChar with_flow(const Decoder *decoder, Flow flow, HChar form)
{
    decoder->decoded->flow = flow;
    return form;
}

// For opcodes that change the flow, or whose meaning depends on the ModRM byte or on a prefix.
static HChar special_form(const Decoder *decoder)
{
    UInt extension = *decoder->next >> 3 & 7;
    Bool is_register = *decoder->next >= 0xC0;
    switch (decoder->map << 8 | decoder->opcode) {
    case 0x90: // PAUSE must yield to other threads
        return decoder->has_f3 ? '.' : 'r';
    case 0xC2:
        return with_flow(decoder, FLOW_RETURN, 'w');
    case 0xC3:
        return with_flow(decoder, FLOW_RETURN, 'n');
    case 0xC6: // MOV, and not XABORT or XBEGIN
        return extension ? '.' : 'B';
    case 0xC7:
        return extension ? '.' : 'Z';
    case 0xE8:
        return with_flow(decoder, FLOW_CALL, 'J');
    case 0xE9:
        return with_flow(decoder, FLOW_JUMP, 'J');
    case 0xEB:
        return with_flow(decoder, FLOW_JUMP, 'j');
    case 0xF6: // only TEST has an immediate
        return extension < 2 ? 'B' : 'm';
    case 0xF7:
        return extension < 2 ? 'Z' : 'm';
    case 0xFF: // INC, DEC, CALL, far CALL, JMP, far JMP and PUSH
        if (extension == 2 || extension == 4)
            return with_flow(decoder, extension == 2 ? FLOW_COMPUTED_CALL : FLOW_COMPUTED_JUMP,
                             'm');
        return "mm....m."[extension];
    case MAP_0F << 8 | 0xAE: // the fences, LDMXCSR and STMXCSR
        if (decoder->has_66 || decoder->has_f2 || decoder->has_f3)
            return '.';
        return (is_register ? ".....mmm" : "..mm...v")[extension];
    case MAP_0F << 8 | 0xC7: // CMPXCHG8B and CMPXCHG16B
        return !is_register && extension == 1 ? 'm' : '.';
    default:
        return '.';
    }
}

static HChar form_of(const Decoder *decoder)
{
    Bool has_repeat = decoder->has_f2 || decoder->has_f3;
    HChar form = listed_form(decoder);
    switch (form) {
    case 'g':
        return special_form(decoder);
    case 'j':
    case 'J':
        return with_flow(decoder, FLOW_BRANCH, form);
    case 'x':
        return decoder->has_66 || has_repeat ? 'm' : '.';
    case 'X':
        return decoder->has_66 || has_repeat ? 'B' : '.';
    case 's':
        return has_repeat ? 'm' : '.';
    case 'p':
        return decoder->has_66 && !has_repeat ? 'm' : '.';
    default:
        return form;
    }
}

// Returns its number.
static Int note_register(const Decoder *decoder, UInt field, UInt rex_bit)
{
    Int number = (Int)(field & 7) + (decoder->decoded->rex & rex_bit ? 8 : 0);
    decoder->decoded->registers |= 1U << number;
    return number;
}

static Int read_signed(Decoder *decoder, UInt size)
{
    Int value = *decoder->next < 0x80 ? *decoder->next : *decoder->next - 0x100;
    if (size == sizeof value)
        VG_(memcpy)(&value, decoder->next, sizeof value);
    decoder->next += size;
    return value;
}

static void read_operand(Decoder *decoder)
{
    enum { HAS_SIB = 4, NO_INDEX = 4, NO_BASE = 5, IS_REGISTER = 3 };
    Decoded *decoded = decoder->decoded;
    decoded->modrm_at = decoder->next - decoder->start;
    UInt modrm = *decoder->next++, mode = modrm >> 6, base = modrm & 7;
    note_register(decoder, modrm >> 3, REX_R);
    if (mode == IS_REGISTER)
        note_register(decoder, base, REX_B);
    decoded->has_memory_operand = mode != IS_REGISTER;
    decoded->is_rip_relative = mode == 0 && base == NO_BASE;
    decoded->has_plain_address =
        mode != IS_REGISTER && !decoded->is_rip_relative && !decoded->has_short_address;
    decoded->index = -1;
    if (mode != IS_REGISTER && base == HAS_SIB) {
        Int index = note_register(decoder, *decoder->next >> 3, REX_X);
        decoded->index = index == NO_INDEX ? -1 : index;
        decoded->scale_bits = *decoder->next >> 6;
        base = *decoder->next++ & 7;
    }
    Bool has_base = mode != 0 || base != NO_BASE;
    decoded->base = has_base ? note_register(decoder, base, REX_B) : -1;
    if (mode == 1 || mode == 2 || !has_base)
        decoded->distance = read_signed(decoder, mode == 1 ? 1 : 4);
    decoded->operand_end = decoder->next - decoder->start;
}

static FlagsUse flags_use_of(UInt opcode, UInt extension)
{
    enum { ADC = 2, SBB = 3, NEG = 3, RCL = 2, RCR = 3 };
    UInt operation = opcode < 0x40 ? opcode >> 3 : extension;
    switch (opcode) {
    case 0x00 ... 0x3F: // ADD, OR, ADC, SBB, AND, SUB, XOR and CMP
    case 0x80 ... 0x83:
        return operation == ADC || operation == SBB ? FLAGS_READ : FLAGS_REPLACED;
    case 0xC0 ... 0xC1:
    case 0xD0 ... 0xD3:
        return extension == RCL || extension == RCR ? FLAGS_READ : FLAGS_PASSED_ON;
    case 0xF6 ... 0xF7:
        return extension == NEG ? FLAGS_REPLACED : FLAGS_PASSED_ON;
    case 0x70 ... 0x7F: // the branches, LAHF and CMC
    case 0xE0 ... 0xE3:
    case 0x9F:
    case 0xF5:
        return FLAGS_READ;
    default:
        return FLAGS_PASSED_ON;
    }
}

// A pop into RSP, and one of 16 bits, are left out.
static void note_move(const Decoder *decoder, UInt extension)
{
    enum { STACK_POINTER = 4, ADD = 0, SUB = 5, WORD_SIZE = 8 };
    Decoded *decoded = decoder->decoded;
    UInt opcode = decoder->opcode;
    if (opcode >= 0x50 && opcode <= 0x5F && !decoder->has_66 &&
        !(decoded->registers & 1 << STACK_POINTER)) {
        decoded->moved = STACK_POINTER;
        decoded->moves_by = decoded->stack_use == STACK_PUSH ? -WORD_SIZE : WORD_SIZE;
    } else if (opcode == 0x83 && (decoded->rex & REX_W) && !decoded->has_memory_operand &&
               (extension == ADD || extension == SUB)) {
        Int amount = decoder->next[-1] < 0x80 ? decoder->next[-1] : decoder->next[-1] - 0x100;
        decoded->moved = decoded->base;
        decoded->moves_by = extension == ADD ? amount : -amount;
    }
}

static void describe_one_byte(const Decoder *decoder)
{
    Decoded *decoded = decoder->decoded;
    UInt opcode = decoder->opcode, extension = decoder->start[decoded->modrm_at] >> 3 & 7;
    if ((opcode >= 0x50 && opcode <= 0x57) || opcode == 0x68 || opcode == 0x6A || opcode == 0xE8 ||
        (opcode == 0xFF && (extension == 2 || extension == 6)))
        decoded->stack_use = STACK_PUSH;
    if ((opcode >= 0x58 && opcode <= 0x5F) || opcode == 0xC2 || opcode == 0xC3)
        decoded->stack_use = STACK_POP;
    if (opcode == 0xC9)
        decoded->stack_use = STACK_LEAVE;
    note_move(decoder, extension);
    Bool is_cmp =
        (opcode >= 0x38 && opcode <= 0x3D) || (opcode >= 0x80 && opcode <= 0x83 && extension == 7);
    Bool is_test = opcode == 0x84 || opcode == 0x85 || opcode == 0xA8 || opcode == 0xA9 ||
                   ((opcode == 0xF6 || opcode == 0xF7) && extension == 0);
    decoded->only_compares = is_cmp || is_test;
    decoded->flags_use = decoded->only_compares ? FLAGS_REPLACED : flags_use_of(opcode, extension);
    decoded->tests_rcx = opcode >= 0xE0 && opcode <= 0xE3;

    Bool divides = (opcode == 0xF6 || opcode == 0xF7) && extension >= 6;
    decoded->may_fault = (decoded->has_memory_operand && opcode != 0x8D) || divides ||
                         decoded->stack_use != STACK_UNUSED || decoded->string_use != NO_STRING;
}

static void describe_escaped(const Decoder *decoder)
{
    Decoded *decoded = decoder->decoded;
    UInt vector_size = decoder->is_long_vector ? 32 : 16;
    decoded->may_fault = True; // arithmetic can, if the program has unmasked its exceptions
    switch (decoder->map << 8 | decoder->opcode) {
    case MAP_0F << 8 | 0x40 ... MAP_0F << 8 | 0x4F: // CMOV, the branches, SET, ADCX and ADOX
    case MAP_0F << 8 | 0x80 ... MAP_0F << 8 | 0x9F:
    case MAP_0F38 << 8 | 0xF6:
        decoded->flags_use = FLAGS_READ;
        decoded->may_fault = decoded->has_memory_operand;
        break;
    case MAP_0F << 8 | 0x18 ... MAP_0F << 8 | 0x1F: // the hints
        decoded->may_fault = False;
        break;
    case MAP_0F << 8 | 0xAF: // IMUL, MOVZX and MOVSX
    case MAP_0F << 8 | 0xB6 ... MAP_0F << 8 | 0xB7:
    case MAP_0F << 8 | 0xBE ... MAP_0F << 8 | 0xBF:
        decoded->may_fault = decoded->has_memory_operand;
        break;
    case MAP_0F << 8 | 0xA3: // BT, BTS, BTR and BTC add a part of their bit number
    case MAP_0F << 8 | 0xAB:
    case MAP_0F << 8 | 0xB3:
    case MAP_0F << 8 | 0xBB:
        decoded->tests_register_bit = !decoded->has_memory_operand;
        decoded->has_plain_address = False;
        break;
    case MAP_0F38 << 8 | 0x90 ... MAP_0F38 << 8 | 0x93: // the gathers
        decoded->has_plain_address = False;
        break;
    case MAP_0F << 8 | 0x5A: // CVTPS2PD
        decoded->split_size =
            decoder->has_66 || decoder->has_f2 || decoder->has_f3 ? 0 : vector_size / 2;
        break;
    case MAP_0F << 8 | 0x12: // VMOVDDUP
        decoded->split_size = decoder->has_f2 && decoder->is_long_vector ? vector_size : 0;
        break;
    case MAP_0F38 << 8 | 0x96 ... MAP_0F38 << 8 | 0xBF: { // FMA, which is scalar from x9 on if odd
        Bool is_scalar = (decoder->opcode & 9) == 9;
        decoded->split_size = is_scalar ? 0 : vector_size;
        break;
    }
    case MAP_0F3A << 8 | 0x08: // ROUNDPS and ROUNDPD
    case MAP_0F3A << 8 | 0x09:
    case MAP_0F3A << 8 | 0x06: // VPERM2F128 and VPERM2I128
    case MAP_0F3A << 8 | 0x46:
        decoded->split_size = vector_size;
        break;
    default:
        break;
    }
}

// A repeated comparison goes on while it finds equal values, or with F2 unequal ones.
static void describe_string(const Decoder *decoder)
{
    enum { IF_EQUAL = 4, IF_NOT_EQUAL = 5 };
    static const StringUse uses[] = {STRING_MOVE,  STRING_COMPARE, NO_STRING,
                                     STRING_STORE, STRING_LOAD,    STRING_SCAN};
    Decoded *decoded = decoder->decoded;
    decoded->string_use = uses[(decoder->opcode - 0xA4) / 2];
    decoded->repeats = decoder->has_f2 || decoder->has_f3;
    decoded->condition = decoder->has_f2 ? IF_NOT_EQUAL : IF_EQUAL;
}

// FCMOV and FCOMI are among the register forms of three opcodes.
static X87Use x87_use_of(const Decoder *decoder)
{
    enum { FWAIT = 0x9B, FIRST_REGISTER_FORM = 0xC0 };
    UInt opcode = decoder->opcode;
    if (decoder->map != MAP_ONE_BYTE || (opcode != FWAIT && (opcode < 0xD8 || opcode > 0xDF)))
        return NO_X87;
    Bool may_use_flags = opcode == 0xDA || opcode == 0xDB || opcode == 0xDF;
    return may_use_flags && *decoder->next >= FIRST_REGISTER_FORM ? X87_WITH_FLAGS
                                                                  : X87_WITHOUT_FLAGS;
}

void decode_instruction(const UChar *bytes, Decoded *decoded)
{
    Decoder decoder = {.start = bytes, .next = bytes, .decoded = decoded};
    *decoded = (Decoded){0};
    read_prefixes(&decoder);
    read_opcode(&decoder);
    decoded->x87_use = x87_use_of(&decoder);
    HChar form = form_of(&decoder);
    Bool is_wide = (decoded->rex & REX_W) != 0, is_narrow = decoder.has_66 && !is_wide;
    if (form == '.' || (decoded->flow != FLOW_ON && is_narrow) ||
        (form == 'S' && (decoded->has_short_address || decoded->uses_fs)))
        return;

    decoded->condition = decoder.opcode & 0xF;
    if (form == 'm' || form == 'B' || form == 'Z' || form == 'v')
        read_operand(&decoder);
    if (form == 'r' || form == 'q' || form == 'Q')
        note_register(&decoder, decoder.opcode, REX_B);
    if (form == 'b' || form == 'B' || form == 'q')
        decoder.next++;
    if (form == 'z' || form == 'Z' || form == 'Q')
        decoder.next += is_narrow ? 2 : form == 'Q' && is_wide ? 8 : 4;
    if (form == 'j' || form == 'J')
        decoded->distance = read_signed(&decoder, form == 'j' ? 1 : 4);
    if (form == 'w') {
        decoded->distance = decoder.next[0] | decoder.next[1] << 8;
        decoder.next += 2;
    }
    if (form == 'S')
        describe_string(&decoder);
    if (decoder.map == MAP_ONE_BYTE)
        describe_one_byte(&decoder);
    else
        describe_escaped(&decoder);
    decoded->length = decoder.next - bytes;
    decoded->can_be_copied =
        form != 'v' && !(decoded->is_rip_relative && decoded->has_short_address);
}
