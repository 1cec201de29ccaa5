// SPDX-License-Identifier: GPL-2.0-or-later
// Embeds the source that ran: the lines that have a cost or start a function, and short stretches
// between two such lines of one function. Nothing else of a file goes into the page.
#ifndef ARCGRIND_HTML_EXCERPTS_H
#define ARCGRIND_HTML_EXCERPTS_H

#include "compare/line_pairs.h"
#include "html/embedding.h"

typedef struct {
    const RunFunctions *run;
    Sources sources;
} RunSources;

// Writes the member "sources", with an element for each run, and "linePairs" for two runs. Of an
// old run, only the lines that have gone are embedded. `old` may be NULL.
void excerpts_write(Embedding *embedding, RunSources *new, RunSources *old, const Pair *pairs,
                    size_t pair_count, bool embeds_text);

#endif
