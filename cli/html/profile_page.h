// SPDX-License-Identifier: GPL-2.0-or-later
// Writes a profile, and perhaps a base to compare it with, as one HTML page. page/types.d.ts gives
// the shape of its data.
#ifndef ARCGRIND_HTML_PROFILE_PAGE_H
#define ARCGRIND_HTML_PROFILE_PAGE_H

#include "base/options.h"
#include "select/hiding.h"

typedef struct {
    const char *title;  // Or NULL.
    const char *events; // The page opens with the first of these, and offers the others. Or NULL.
    Operands files;
    Operands base;     // May be empty.
    bool is_flame;     // It opens at its flame graph, so it needs stacks, which may be folded ones.
    bool lacks_source; // And the program's arguments.
    bool trusts_paths; // The profile has just been recorded, so any source that it names is
                       // embedded.
    List directories;
    Hiding *hiding; // Without any pattern, the page's switch hides system code.
} PageSettings;

// Prints a message and returns false if a file cannot be read.
bool profile_page_write(const char *path, const PageSettings *settings);

#endif
