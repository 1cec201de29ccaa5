// SPDX-License-Identifier: GPL-2.0-or-later
// Prints the hot source lines, with some context. The profile must have kept its lines.
#ifndef ARCGRIND_REPORTS_SOURCE_LISTING_H
#define ARCGRIND_REPORTS_SOURCE_LISTING_H

#include "reports/annotation.h"

void source_listing_print(const Annotation *annotation);

#endif
