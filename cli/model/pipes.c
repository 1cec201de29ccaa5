// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/pipes.h"

#include "base/array.h"
#include "base/numbers.h"

#include <stdlib.h>

static int compare_transfers(const void *a, const void *b, void *timeline)
{
    const Ordering *orderings = ((const Timeline *)timeline)->orderings.items;
    const Ordering *first = &orderings[*(const uint32_t *)a];
    const Ordering *second = &orderings[*(const uint32_t *)b];
    int order = compare_counts(first->key, second->key);
    order = order ? order : compare_counts(first->stamp, second->stamp);
    return order ? order : (first > second) - (first < second);
}

// The transfers are those of one pipe, in order. Bytes that came from outside the run have no
// write.
static void match(const Ordering *orderings, const uint32_t *transfers, size_t count,
                  uint32_t *writes)
{
    size_t oldest = 0; // All writes before it have been read, and so have `used` of its bytes.
    uint64_t used = 0;
    uint32_t last_write = NO_INDEX;
    for (size_t i = 0; i < count; i++) {
        const Ordering *transfer = &orderings[transfers[i]];
        if (transfer->kind == ORDER_SEND) {
            last_write = transfers[i];
            continue;
        }
        uint32_t *found = &writes[transfers[i]];
        if (transfer->value == 0)
            *found = last_write;
        for (uint64_t wanted = transfer->value; wanted > 0 && oldest < i;) {
            const Ordering *source = &orderings[transfers[oldest]];
            uint64_t taken = source->kind == ORDER_SEND ? smaller(wanted, source->value - used) : 0;
            if (taken > 0 && *found == NO_INDEX)
                *found = transfers[oldest];
            wanted -= taken;
            used = taken > 0 ? used + taken : 0;
            oldest += taken == 0;
        }
    }
}

uint32_t *pipes_find_writes(const Timeline *timeline)
{
    const Ordering *orderings = timeline->orderings.items;
    uint32_t *writes = allocate(timeline->orderings.count, sizeof *writes);
    Numbers transfers = {0};
    for (uint32_t i = 0; i < timeline->orderings.count; i++) {
        writes[i] = NO_INDEX;
        if (orderings[i].kind == ORDER_SEND || orderings[i].kind == ORDER_RECEIVE)
            numbers_add(&transfers, i);
    }
    if (transfers.count > 0)
        qsort_r(transfers.items, transfers.count, sizeof(uint32_t), compare_transfers,
                (void *)timeline);
    for (size_t first = 0, end = 0; first < transfers.count; first = end) {
        uint64_t pipe = orderings[transfers.items[first]].key;
        while (end < transfers.count && orderings[transfers.items[end]].key == pipe)
            end++;
        match(orderings, transfers.items + first, end - first, writes);
    }
    free(transfers.items);
    return writes;
}
