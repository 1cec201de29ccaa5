// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/annotation.h"

#include "base/message.h"
#include "text/cost_cells.h"

const Source *annotation_find_source(const Annotation *annotation, Name name)
{
    bool is_first = !map_find(&annotation->sources->known, &name);
    const Source *source = sources_find(annotation->sources, name);
    const char *profile = annotation->graph->profile->first_path;
    if (is_first && source->state == SOURCE_NEWER)
        message("warning: %s is newer than %s, so its lines may have moved", source->path, profile);
    if (is_first && source->state == SOURCE_CHANGED)
        message("warning: %s has changed since %s was recorded, so its text is not shown; "
                "'run --keep-source' keeps it",
                source->path, profile);
    return source;
}

const char *annotation_remark(const Source *source)
{
    if (source->state == SOURCE_CHANGED)
        return ", changed since the run";
    return source_has_text(source) ? "" : ", not found; try --source-dir";
}

List annotation_head(const Annotation *annotation)
{
    List cells = {0};
    cost_cells_head(&cells, &annotation->metrics, "Self", true);
    cost_cells_head(&cells, &annotation->metrics, "In calls", false);
    return cells;
}

List annotation_cells(const Annotation *annotation, const uint64_t *costs)
{
    const Profile *profile = annotation->graph->profile;
    List cells = {0};
    cost_cells_add_sparse(&cells, &annotation->metrics, costs, profile->totals);
    cost_cells_add_sparse(&cells, &annotation->metrics,
                          costs ? costs + profile->events.count : NULL, NULL);
    return cells;
}
