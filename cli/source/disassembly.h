// SPDX-License-Identifier: GPL-2.0-or-later
// The text of instructions, from the executables and libraries that a profile names. A file is used
// only if it has the build id of the one that ran.
#ifndef ARCGRIND_SOURCE_DISASSEMBLY_H
#define ARCGRIND_SOURCE_DISASSEMBLY_H

#include "model/code.h"

typedef struct {
    const Profile *profile;
    Map binaries;
} Disassembler;

typedef struct {
    char text[200]; // Empty if it cannot be read.
    size_t length;  // In bytes.
    bool is_jump;
    uint64_t target; // Of a jump that names one, and otherwise 0.
} Decoded;

Disassembler disassembly_new(const Profile *profile);
void disassembly_free(Disassembler *disassembler);

// Why the object cannot be used, or NULL if it can. It warns once if the file cannot be checked.
const char *disassembly_refusal(Disassembler *disassembler, Name object);

Decoded disassembly_decode(Disassembler *disassembler, CodePlace place);

#endif
