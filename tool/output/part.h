// SPDX-License-Identifier: GPL-2.0-or-later
// What the header of a part says.
#ifndef ARCGRIND_OUTPUT_PART_H
#define ARCGRIND_OUTPUT_PART_H

#include "tool/base/lineage.h"
#include "tool/model/contexts.h"

typedef struct {
    UInt number;
    const HChar *trigger;
    Label label;
    ULong first_block, last_block; // counts of blocks run
    Lineage lineage;
    Bool starts_file;
    Bool is_in_main_file; // whose name has no suffix, and stands for the run
    Bool ends_image;      // no other follows before the exec or the end of the process
    // In the last parts of an image; otherwise NULL.
    const HChar *ending;     // of the process
    const Name *unseen_exec; // why the next image is not profiled, and its path
} Part;

#endif
