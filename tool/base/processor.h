// SPDX-License-Identifier: GPL-2.0-or-later
// The processor that the program sees, and --fixed-cpu.
//
// VEX answers CPUID as one of a few models, each with fixed caches, and chooses the model and some
// further features by the host's. So it is enough to tell VEX of one set of features. On arm64,
// programs learn of features from the auxiliary vector instead.
#ifndef ARCGRIND_BASE_PROCESSOR_H
#define ARCGRIND_BASE_PROCESSOR_H

#include "global.h"

// Ends the run if the option is on and cannot take effect, as when the host lacks a feature.
void processor_init(void);
// VEX's hwcaps to translate with, which VG_(machine_get_VexArchInfo) gives too.
UInt processor_features(void);
// Equal texts mean that a program chooses the same routines.
const HChar *processor_describe(void);

#endif
