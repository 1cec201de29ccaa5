// SPDX-License-Identifier: GPL-2.0-or-later
// The memory that holds copies. It is taken in chunks as it is needed, from where the core takes
// its own, and is emptied as a whole when --direct-code-kb is reached.
//
// All of it lies within 1 GB of one origin, so any part can jump to any other.
#ifndef ARCGRIND_DIRECT_CODE_CACHE_H
#define ARCGRIND_DIRECT_CODE_CACHE_H

#include "tool/base/options.h"

typedef UChar Code;

// Code that rarely runs is kept apart, together with constants and the records of exits.
typedef enum { HOT, COLD } Area;

// What the inline functions below need.
extern struct CodeCursor {
    Code *next; // in the selected area
    const Code *origin;
} code_cursor;

// Returns False if the system refuses.
Bool code_cache_open(void);
// What has been emitted so far survives code_cache_empty().
void code_cache_keep(void);
void code_cache_empty(void);
Bool code_cache_is_full(void);
// Makes room for the longest superblock, or VEX's longest translation. That may move the area's
// end, unless code_cache_has_room() says that both have room already.
void code_cache_make_room(Area area);
Bool code_cache_has_room(void);
// A number that grows as hot code is emitted, or 0 for any other address.
UInt code_cache_position(Addr address);
UInt code_cache_position_here(void);
SizeT code_cache_used(void);

// Returns the area that was selected before.
Area code_select(Area area);

static inline Code *code_here(void)
{
    return code_cursor.next;
}

static inline void code_byte(UInt byte)
{
    *code_cursor.next++ = byte;
}

static inline void code_word(UInt word)
{
    __builtin_memcpy(code_cursor.next, &word, sizeof word);
    code_cursor.next += sizeof word;
}

static inline Code *code_append(const void *bytes, SizeT size)
{
    Code *start = code_cursor.next;
    for (SizeT i = 0; i < size; i++)
        start[i] = ((const UChar *)bytes)[i];
    code_cursor.next = start + size;
    return start;
}

// Frees all from `start` on.
static inline void code_take_back(Code *start)
{
    code_cursor.next = start;
}

// Copies a record or a constant into the cold area, where it is aligned for words.
void *code_add_data(const void *data, SizeT size);

// Whether all code can address this relative to itself.
static inline Bool code_reaches(const void *address)
{
    enum { REACH = 1 << 30 };
    return (Addr)address - (Addr)code_cursor.origin + REACH < 2 * (Addr)REACH;
}

// An address that code reaches, in half the room. No code is at the origin, so 0 stands for NULL.
typedef Int CodeOffset;

static inline CodeOffset code_offset(const void *address)
{
    return address ? (CodeOffset)((Addr)address - (Addr)code_cursor.origin) : 0;
}

static inline Code *code_at(CodeOffset offset)
{
    return offset ? (Code *)((Addr)code_cursor.origin + (Addr)(Word)offset) : NULL;
}

#endif
