// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/allocators.h"

#if VG_WORDSIZE == 8
#define SIZE_TYPE "unsigned long"
#else
#define SIZE_TYPE "unsigned int"
#endif

// Not the placement form, which allocates nothing.
#define NEW(name, more)                                                                            \
    {                                                                                              \
        name "(" SIZE_TYPE more ")",                                                               \
        {                                                                                          \
            .size = 1                                                                              \
        }                                                                                          \
    }
#define FORMS_OF_NEW(name)                                                                         \
    NEW(name, ""), NEW(name, ", std::nothrow_t const&"), NEW(name, ", std::align_val_t"),          \
        NEW(name, ", std::align_val_t, std::nothrow_t const&")

typedef struct {
    const HChar *name; // NULL ends a table
    Allocator allocator;
} Entry;

static const Entry standard[] = {
    {"malloc", {.size = 1}},
    {"calloc", {.size = 2, .count = 1}},
    {"realloc", {.size = 2, .block = 1}},
    {"reallocf", {.size = 2, .block = 1}},
    {"reallocarray", {.size = 3, .count = 2, .block = 1}},
    {"reallocarr", {.size = 3, .count = 2, .block = 1, .result = 1}},
    {"valloc", {.size = 1}},
    {"pvalloc", {.size = 1}},
    {"memalign", {.size = 2}},
    {"aligned_alloc", {.size = 2}},
    {"posix_memalign", {.size = 3, .result = 1}},
    {"mallocx", {.size = 1}}, // jemalloc's own
    {"rallocx", {.size = 2, .block = 1}},
    {.name = NULL},
};

// A program can replace these with its own, which the compiler may then inline.
static const Entry replaceable[] = {
    FORMS_OF_NEW("operator new"),
    FORMS_OF_NEW("operator new[]"),
    {"__rust_alloc", {.size = 1}},
    {"__rust_alloc_zeroed", {.size = 1}},
    {"__rust_realloc", {.size = 4, .block = 1}},
    {.name = NULL},
};

// These follow "mi_" or "mi_heap_".
static const Entry of_mimalloc[] = {
    {"zalloc", {.size = 1}},
    {"mallocn", {.size = 2, .count = 1}},
    {"rezalloc", {.size = 2, .block = 1}},
    {"reallocn", {.size = 3, .count = 2, .block = 1}},
    {"recalloc", {.size = 3, .count = 2, .block = 1}},
    {"aligned_recalloc", {.size = 3, .count = 2, .block = 1}},
    {"aligned_offset_recalloc", {.size = 3, .count = 2, .block = 1}},
    {"alloc_new", {.size = 1}},
    {"alloc_new_n", {.size = 2, .count = 1}},
    {"strdup", {.string = 1}},
    {"mbsdup", {.string = 1}},
    {"strndup", {.size = 2, .string = 1}},
    {.name = NULL},
};

// These follow "mi_" alone: mi_heap_new() makes a heap.
static const Entry new_of_mimalloc[] = {
    {"new", {.size = 1}},
    {"new_n", {.size = 2, .count = 1}},
    {"new_realloc", {.size = 2, .block = 1}},
    {"new_reallocn", {.size = 3, .count = 2, .block = 1}},
    {.name = NULL},
};

static const HChar *after(const HChar *name, const HChar *prefix)
{
    SizeT length = VG_(strlen)(prefix);
    return VG_STREQN(length, name, prefix) ? name + length : NULL;
}

// A symbol's version may follow its name. In mimalloc, so may words that move no argument.
static Bool is_end_of_name(const HChar *rest, Bool has_variants)
{
    static const HChar *const variants[] = {"_small", "_aligned", "_at", "_nothrow"};
    for (UInt i = 0; has_variants && i < COUNT_OF(variants); i++)
        rest = after(rest, variants[i]) ? after(rest, variants[i]) : rest;
    return !*rest || *rest == '@';
}

static const Allocator *find_in(const Entry *entry, const HChar *name, Bool has_variants)
{
    for (; entry->name; entry++)
        if (after(name, entry->name) && is_end_of_name(after(name, entry->name), has_variants))
            return &entry->allocator;
    return NULL;
}

// The heap is one more argument, in front.
static const Allocator *on_heap(const Allocator *plain)
{
    Allocator *moved = allocate_forever(sizeof *moved);
    *moved = (Allocator){plain->size + (plain->size > 0), plain->count + (plain->count > 0),
                         plain->block + (plain->block > 0), plain->string + (plain->string > 0),
                         plain->result + (plain->result > 0)};
    return moved;
}

static const Allocator *find_in_mimalloc(const HChar *name)
{
    const HChar *after_heap = after(name, "heap_");
    name = after_heap ? after_heap : name;
    const Allocator *found = find_in(standard, name, True);
    found = found ? found : find_in(of_mimalloc, name, True);
    if (after_heap)
        return found ? on_heap(found) : NULL;
    return found ? found : find_in(new_of_mimalloc, name, True);
}

static const Allocator *find_replaceable(const HChar *name)
{
    const HChar *in_rustc = after(name, "__rustc::");
    return find_in(replaceable, in_rustc ? in_rustc : name, False);
}

// Allocators that are linked beside the C library's put a prefix before their names.
const Allocator *allocators_find(const HChar *name)
{
    static const HChar *const prefixes[] = {"", "je_", "_rjem_", "tc_"};
    const Allocator *found =
        after(name, "mi_") ? find_in_mimalloc(after(name, "mi_")) : find_replaceable(name);
    for (UInt i = 0; !found && i < COUNT_OF(prefixes); i++)
        found =
            after(name, prefixes[i]) ? find_in(standard, after(name, prefixes[i]), False) : NULL;
    return found;
}

// The placement forms of `operator delete` free nothing.
const Allocator *allocators_find_freeing(const HChar *name)
{
    static const Allocator frees_first = {.block = 1};
    static const HChar *const prefixes[] = {"", "je_", "_rjem_", "tc_", "mi_", "__rustc::"};
    static const HChar *const names[] = {
        "free",     "cfree",     "free_sized",   "free_aligned_sized", "dallocx",
        "sdallocx", "free_size", "free_aligned", "free_size_aligned",  "__rust_dealloc"};
    if (after(name, "operator delete(") || after(name, "operator delete[]("))
        return VG_(strstr)(name, "(void*, void*)") || VG_(strstr)(name, "[clone .cold")
                   ? NULL
                   : &frees_first;
    for (UInt i = 0; i < COUNT_OF(prefixes); i++)
        for (UInt j = 0; after(name, prefixes[i]) && j < COUNT_OF(names); j++) {
            const HChar *rest = after(after(name, prefixes[i]), names[j]);
            if (rest && is_end_of_name(rest, False))
                return &frees_first;
        }
    return NULL;
}

Bool allocators_is_replaceable(const HChar *name)
{
    return find_replaceable(name) != NULL;
}
