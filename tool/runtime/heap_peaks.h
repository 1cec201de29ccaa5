// SPDX-License-Identifier: GPL-2.0-or-later
// --collect-heap: finds the most by which each profile's heap has been above its level at the start
// of the part, and who held those bytes.
#ifndef ARCGRIND_RUNTIME_HEAP_PEAKS_H
#define ARCGRIND_RUNTIME_HEAP_PEAKS_H

#include "tool/runtime/holders.h"

// The running stack allocates or frees a block of the holder's.
void heap_peaks_allocate(Holder *holder, SizeT bytes);
void heap_peaks_free(Holder *holder, SizeT bytes);
// Measures from the present level on, for another call of a benchmark. The peak so far stands until
// a higher one is reached.
void heap_peaks_restart(const ThreadProfile *profile);
void heap_peaks_restart_all(void);
// Adds the peak to the costs of one profile, or of each if `only` is NULL, and starts afresh.
void heap_peaks_charge(const ThreadProfile *only);
// Gives up the uses of holders that have no bytes, now or at a peak.
void heap_peaks_prune(void);

#endif
