// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/line_costs.h"

#include "base/numbers.h"
#include "base/memory.h"

#include <string.h>
#include <stdlib.h>

bool line_costs_key(const Graph *graph, const Site *site, LineKey *key)
{
    *key = (LineKey){graph->members[site->context].function, site->file,
                     site->position[POSITION_LINE]};
    return key->function != NO_FUNCTION && key->number > 0 && strcmp(key->file, UNKNOWN_NAME) != 0;
}

static LineCost *line_at(Map *lines, const Graph *graph, const Site *site)
{
    LineKey key;
    return line_costs_key(graph, site, &key) ? map_get(lines, &key) : NULL;
}

Map line_costs_sum(const CallCosts *spent)
{
    const Graph *graph = spent->graph;
    const Profile *profile = graph->profile;
    size_t events = profile->events.count;
    Map lines = map_new(sizeof(LineKey), sizeof(LineCost) + 2 * events * sizeof(uint64_t));
    for (size_t i = 0; i < profile->sites.count; i++) {
        const SiteCost *record = map_at(&profile->sites, i);
        LineCost *line = line_at(&lines, graph, &record->site);
        if (line)
            costs_add(line->costs, record->self, events);
    }
    for (size_t i = 0; i < profile->links.count; i++) {
        const Link *link = map_at(&profile->links, i);
        if (link->key.kind != LINK_CALL)
            continue;
        line_at(&lines, graph, &link->key.to);
        LineCost *line = line_at(&lines, graph, &link->key.from);
        if (line)
            call_costs_add_link(spent, link, line->costs + events);
    }
    return lines;
}

static int compare_keys(const void *left, const void *right)
{
    const LineKey *a = left;
    const LineKey *b = right;
    int order =
        a->file == b->file ? compare_counts(a->function, b->function) : strcmp(a->file, b->file);
    return order ? order : compare_counts(a->number, b->number);
}

LineKey *line_costs_sorted_keys(const Map *lines)
{
    LineKey *keys = allocate(lines->count, sizeof *keys);
    for (size_t i = 0; i < lines->count; i++)
        keys[i] = *(const LineKey *)map_at(lines, i);
    qsort(keys, lines->count, sizeof *keys, compare_keys);
    return keys;
}
