// SPDX-License-Identifier: GPL-2.0-or-later
// A benchmark's PeakBytes is that of its largest call, but each call has a part of its own. So the
// files are looked through once beforehand, and the peaks of the other calls are read as 0.
#ifndef ARCGRIND_READ_PEAK_CHOICE_H
#define ARCGRIND_READ_PEAK_CHOICE_H

#include "model/part.h"
#include "read/run_files.h"

// For one reading of some files, which only `files` has to be set for. Clear `largest` afterwards.
typedef struct {
    const RunFiles *files;
    bool has_looked;
    Map largest;
} PeakChooser;

// The part has its label as the file spells it. Of equal peaks, the first counts. So do all peaks
// of a pipe, which cannot be read twice.
bool peak_chooser_wants(PeakChooser *chooser, const Part *part, uint64_t peak);

#endif
