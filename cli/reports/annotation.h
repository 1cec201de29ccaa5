// SPDX-License-Identifier: GPL-2.0-or-later
// What annotate is asked to show, for its two kinds of listing.
#ifndef ARCGRIND_REPORTS_ANNOTATION_H
#define ARCGRIND_REPORTS_ANNOTATION_H

#include "base/numbers.h"
#include "base/options.h"
#include "model/line_costs.h"
#include "text/screen.h"
#include "source/sources.h"

typedef struct {
    const Graph *graph;
    const CallCosts *spent;
    const bool *is_named; // By the graph's functions, or NULL for all.
    Metrics metrics;      // The first says what is hot.
    uint64_t context;
    uint64_t limit;
    Percent threshold;
    Sources *sources;
    Screen screen;
} Annotation;

static inline bool annotation_selects(const Annotation *annotation, uint32_t function)
{
    return function != NO_FUNCTION && (!annotation->is_named || annotation->is_named[function]);
}

// Also warns, the first time, if the file is or may be another text than the one that ran.
const Source *annotation_find_source(const Annotation *annotation, Name name);

// What a file's heading says of a source that has no lines, and otherwise nothing.
const char *annotation_remark(const Source *source);

// The headings and the cells of the costs of a line or an instruction. `costs` is the self cost of
// each event and then the cost of calls, or NULL for none.
List annotation_head(const Annotation *annotation);
List annotation_cells(const Annotation *annotation, const uint64_t *costs);

#endif
