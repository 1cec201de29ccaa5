// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/annotation.h"

#include "base/message.h"
#include "text/cost_cells.h"

Source annotation_load_source(const Annotation *annotation, const char *name)
{
    Source source = source_load(name, &annotation->directories);
    const char *older =
        source_find_older(&source, annotation->files.items, annotation->files.count);
    if (older)
        message("warning: %s is newer than %s, so its lines may have moved", source.path, older);
    return source;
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
