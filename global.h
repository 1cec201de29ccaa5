// SPDX-License-Identifier: GPL-2.0-or-later
// What every module of the tool needs: the core's basic types, strings, memory and assertions.
#ifndef ARCGRIND_GLOBAL_H
#define ARCGRIND_GLOBAL_H

#include "pub_tool_basics.h"
#include "pub_tool_libcassert.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_mallocfree.h"
#include "pub_tool_xarray.h"

// The core's own is no constant expression.
#undef offsetof
#define offsetof(type, field) __builtin_offsetof(type, field)

#define UNUSED __attribute__((unused))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
// -1, 0 or 1, as a comparison function returns it.
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
#define NEW_ARRAY(type) VG_(newXA)(VG_(malloc), "arcgrind.array", VG_(free), sizeof(type))
#define ELEMENT(type, array, index) (*(type *)VG_(indexXA)(array, index))

// The addresses from start up to, but not including, end.
typedef struct {
    Addr start, end;
} Range;

static inline Bool range_holds(Range range, Addr address)
{
    return address - range.start < range.end - range.start;
}

static inline Bool ranges_overlap(Range a, Range b)
{
    return a.start < b.end && b.start < a.end;
}

static inline Range range_intersection(Range a, Range b)
{
    return (Range){MAX(a.start, b.start), MIN(a.end, b.end)};
}

// Zeroed memory for a record that lives as long as the process.
static inline void *allocate_forever(SizeT size)
{
    return VG_(memset)(VG_(perm_malloc)(size, sizeof(ULong)), 0, size);
}

// The core measures a time slice in superblocks, and copies in instructions.
enum { INSTRUCTIONS_PER_BLOCK = 16 };

static inline UWord hash_mix(UWord hash, UWord value)
{
    hash = (hash ^ value) * (UWord)0x9E3779B97F4A7C15ULL;
    return hash ^ (hash >> (sizeof(UWord) * 4));
}

#endif
