// SPDX-License-Identifier: GPL-2.0-or-later
// Prints the instructions of the costliest routines, with their counts, source lines, jumps and
// calls. The profile must have kept the positions of instructions and lines.
#ifndef ARCGRIND_REPORTS_ASSEMBLY_LISTING_H
#define ARCGRIND_REPORTS_ASSEMBLY_LISTING_H

#include "reports/annotation.h"

void assembly_listing_print(const Annotation *annotation);

#endif
