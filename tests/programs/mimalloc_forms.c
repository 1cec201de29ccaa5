// SPDX-License-Identifier: GPL-2.0-or-later
// Each function asks mimalloc for memory in one of its own ways.
#include <mimalloc.h>
#include <stdlib.h>

#include "known.h"

static void *volatile kept;

FN void by_arrays(void)
{
    kept = reallocarray(NULL, 3, 8);
    kept = mi_mallocn(5, 100);
    kept = mi_recalloc(kept, 2, 1000);
}

FN void by_heap(mi_heap_t *heap)
{
    kept = mi_heap_malloc_small(heap, 1);
    kept = mi_heap_calloc_aligned(heap, 2, 10, 64);
    kept = mi_heap_reallocn(heap, kept, 3, 100);
    kept = mi_heap_zalloc_aligned_at(heap, 4000, 64, 0);
}

FN void by_strings(mi_heap_t *heap)
{
    kept = mi_strdup("four");
    kept = mi_heap_strndup(heap, "a longer text", 9);
}

int main(void)
{
    mi_heap_t *heap = mi_heap_new();
    by_arrays();
    by_heap(heap);
    by_strings(heap);
    return 0;
}
