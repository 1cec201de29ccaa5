// SPDX-License-Identifier: GPL-2.0-or-later
// Numbers the functions that one section of comment lines mentions, in order and from 1.
#ifndef ARCGRIND_OUTPUT_FUNCTION_NUMBERS_H
#define ARCGRIND_OUTPUT_FUNCTION_NUMBERS_H

#include "tool/output/writer.h"
#include "tool/symbols/symbols.h"

// At the first mention, this writes the lines "# SECTION-ob=", "# SECTION-fl=" and "# SECTION-fn=".
UInt function_numbers_mention(Writer *writer, const HChar *section, const Symbol *symbol);
void function_numbers_end_section(void);

#endif
