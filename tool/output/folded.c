// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/folded.h"

#include "tool/output/extensions.h"

static UInt event_index;

void folded_init(void)
{
    Event event;
    if (!events_find(options.stacks_event, &event)) {
        HChar names[COST_TEXT_SIZE];
        events_format_names(names);
        options_refuse("--stacks-event", "%s is not among this run's events:%s.",
                       options.stacks_event, names);
    }
    if (event >= EV_ACCOST1 && event <= EV_SPLOSS2)
        options_refuse("--stacks-event", "%s arises after its call has ended, so it has no stack.",
                       options.stacks_event);
    event_index = events.index[event];
}

static ULong *total_of(PathNode *node)
{
    return &node->cost[events.count];
}

void folded_gather(const ThreadProfile *profile)
{
    PathNode *node = profile->paths;
    for (UInt depth = 0; (node = call_tree_next(node, &depth, USED_NODES));)
        *total_of(node) += node->cost[event_index];
}

static void append_frame(XArray *path, const PathNode *node)
{
    VG_(addToXA)(path, ";");
    for (const HChar *at = extensions_frame_name(call_tree_symbol(node)); *at; at++)
        VG_(addToXA)(path, *at == ';' ? ":" : at);
}

static void drop_frames(XArray *path, UInt count)
{
    const HChar *text = count ? VG_(indexXA)(path, 0) : NULL;
    Word length = VG_(sizeXA)(path);
    while (count)
        count -= text[--length] == ';';
    VG_(dropTailXA)(path, VG_(sizeXA)(path) - length);
}

static void write_tree(Writer *writer, PathNode *node)
{
    XArray *path = NEW_ARRAY(HChar);
    for (UInt depth = 0, frames = 0; (node = call_tree_next(node, &depth, ALL_NODES));
         frames = depth) {
        drop_frames(path, frames + 1 - depth);
        append_frame(path, node);
        if (*total_of(node)) {
            writer_bytes(writer, VG_(indexXA)(path, 1), VG_(sizeXA)(path) - 1);
            writer_format(writer, " %llu\n", *total_of(node));
        }
    }
    VG_(deleteXA)(path);
}

void folded_write(Writer *writer)
{
    for (Word i = 0; call_tree_base(i); i++)
        write_tree(writer, call_tree_base(i));
}

void folded_clear(void)
{
    for (Word i = 0; options.stacks_file && call_tree_base(i); i++) {
        PathNode *node = call_tree_base(i);
        for (UInt depth = 0; (node = call_tree_next(node, &depth, ALL_NODES));)
            *total_of(node) = 0;
    }
}
