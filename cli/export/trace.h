// SPDX-License-Identifier: GPL-2.0-or-later
// A timeline in the Trace Event format, for Perfetto and speedscope. An instruction is written as a
// microsecond, so that all times are whole numbers.
#ifndef ARCGRIND_EXPORT_TRACE_H
#define ARCGRIND_EXPORT_TRACE_H

#include "model/layout.h"

void trace_write(FILE *out, const Layout *layout);

#endif
