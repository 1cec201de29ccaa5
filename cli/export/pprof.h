// SPDX-License-Identifier: GPL-2.0-or-later
// Writes the stacks of a profile in the format of pprof: gzipped protocol buffers.
#ifndef ARCGRIND_EXPORT_PPROF_H
#define ARCGRIND_EXPORT_PPROF_H

#include "model/profile.h"

#include <stdio.h>

// Each path is a sample, with the metrics and then its calls. pprof opens with `first`.
void pprof_write(FILE *out, const Profile *profile, const Metrics *metrics, Name first);

#endif
