// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/path_contexts.h"

#include "tool/model/block_index.h"
#include "tool/model/profile_costs.h"

// A twin's weight stands for its size, which is not known yet and must not depend on --direct.
// Which functions without inlined code get twins does depend on that, so they have no weight.
enum {
    LENT_PER_CONTEXT = 4,
    FIRST_THRESHOLD = 64,
    LEAST_WEIGHT = 512,
    WEIGHT_PER_DOUBLING = 8 << 20
};

typedef struct {
    Context *context;
    PathNode *path;
} TwinKey;

typedef struct {
    KeyedHeader header;
    TwinKey key;
    Context *twin;
} GivenTwin;

static KeyedTable given = KEYED_TABLE(TwinKey);
ULong path_contexts_threshold = FIRST_THRESHOLD;
static ULong given_weight;
static TwinListener *add_twin_to_tree;

void path_contexts_listen(TwinListener *add_to_tree)
{
    add_twin_to_tree = add_to_tree;
}

Context *path_context_find(Context *context, PathNode *path)
{
    const GivenTwin *found = keyed_find(&given, &(TwinKey){context, path});
    return found ? found->twin : NULL;
}

static Context *add_twin(Context *context, PathNode *path)
{
    Context *twin = allocate_forever(sizeof *twin);
    *twin = (Context){.key = context->key, .shown = context, .path = path};
    counters_init(&twin->counters, context->key.function);
    return twin;
}

static Context *unlink_twin(Context **link)
{
    Context *twin = *link;
    *link = twin->next_lent;
    return twin;
}

Context *path_context_give(Context *context, PathNode *path)
{
    Context **link = &context->next_lent;
    while (*link && (*link)->path != path)
        link = &(*link)->next_lent;
    GivenTwin *record = keyed_add(&given, &(TwinKey){context, path}, sizeof *record);
    record->twin = *link ? unlink_twin(link) : add_twin(context, path);
    record->twin->is_given = path->has_counters = True;
    Range code = context->key.function->range;
    given_weight += context->key.function->scopes ? LEAST_WEIGHT + (code.end - code.start) : 0;
    path_contexts_threshold = (ULong)FIRST_THRESHOLD << MIN(given_weight / WEIGHT_PER_DOUBLING, 32);
    return record->twin;
}

static void move_costs_out(Context *twin)
{
    const Block *const *blocks_run = block_index_run_in(twin);
    add_twin_to_tree(twin, blocks_run);
    context_move_counts(twin, blocks_run, twin->shown);
}

// The list has the twin that was borrowed last first.
Context *path_context_borrow(Context *context, PathNode *path)
{
    Context **link = &context->next_lent, **last_free = NULL;
    UInt free_count = 0;
    for (; *link && (*link)->path != path; link = &(*link)->next_lent)
        if (!(*link)->open_calls) {
            last_free = link;
            free_count++;
        }
    Context *twin = *link                            ? unlink_twin(link)
                    : free_count >= LENT_PER_CONTEXT ? unlink_twin(last_free)
                                                     : add_twin(context, path);
    if (twin->path != path && twin->is_used)
        move_costs_out(twin);
    twin->path = path;
    twin->next_lent = context->next_lent;
    return context->next_lent = twin;
}

void path_contexts_gather(ThreadProfile *profile)
{
    // Moving touches contexts, which puts them at the head of the list.
    Context *first = profile->used, *others = NULL, **end = &others;
    profile->used = NULL;
    for (Context *context = first; context; context = context->next_used) {
        if (context->path) {
            move_costs_out(context);
            counters_clear(&context->counters);
            context->is_used = False;
        } else {
            *end = context;
            end = &context->next_used;
        }
    }
    *end = NULL;
    for (end = &profile->used; *end;)
        end = &(*end)->next_used;
    *end = others;
}
