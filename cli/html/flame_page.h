// SPDX-License-Identifier: GPL-2.0-or-later
// Writes a flame graph as one HTML page.
#ifndef ARCGRIND_HTML_FLAME_PAGE_H
#define ARCGRIND_HTML_FLAME_PAGE_H

#include "read/stacks.h"

void flame_page_write(const char *path, const Stacks *stacks, const char *title);

#endif
