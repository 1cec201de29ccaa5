// SPDX-License-Identifier: GPL-2.0-or-later
// What annotate is asked to show, for its two kinds of listing.
#ifndef ARCGRIND_REPORTS_ANNOTATION_H
#define ARCGRIND_REPORTS_ANNOTATION_H

#include "base/numbers.h"
#include "base/options.h"
#include "model/graph.h"
#include "text/screen.h"
#include "source/source.h"

typedef struct {
    const Graph *graph;
    const bool *is_named; // By the graph's functions, or NULL for all.
    Metrics metrics;      // The first says what is hot.
    uint64_t context;
    uint64_t limit;
    Percent threshold;
    List directories;
    Operands files;
    Screen screen;
} Annotation;

static inline bool annotation_selects(const Annotation *annotation, uint32_t function)
{
    return function != NO_FUNCTION && (!annotation->is_named || annotation->is_named[function]);
}

// Also warns if the file is newer than the profile.
Source annotation_load_source(const Annotation *annotation, const char *name);

// The headings and the cells of the costs of a line or an instruction. `costs` is the self cost of
// each event and then the cost of calls, or NULL for none.
List annotation_head(const Annotation *annotation);
List annotation_cells(const Annotation *annotation, const uint64_t *costs);

#endif
