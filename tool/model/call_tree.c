// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/call_tree.h"

// Siblings are made at about the same time and are called in turn, so a short list of them is
// quicker to search than a table. Only those after these first ones are also in `later_children`.
enum { LISTED_CHILDREN = 12, NODES_PER_CHUNK = 2048, LINK_UNIT = 8 };

typedef struct {
    const PathNode *parent;
    const Symbol *symbol;
} ChildKey;

typedef struct {
    KeyedHeader header;
    ChildKey key;
    PathNode *node;
} LaterChild;

// One step of the marked path, which leads from a base to the parent of the newest node.
typedef struct {
    PathNode *node;
    UInt namesake_depth; // what its symbol's `marked_depth` is without it
    UInt last_new_depth; // of the last node up to here that is no repeat
} Mark;

static KeyedTable later_children = KEYED_TABLE(ChildKey);
static XArray *bases, *marks;
static Addr origin; // of links: it lies in the heap, and holds nothing
static Long node_count;
static Bool overflowed;

static PathLink link_to(const void *record)
{
    Word distance = record ? (Word)((Addr)record - origin) / LINK_UNIT : 0;
    tl_assert2(distance == (PathLink)distance, "Arcgrind's memory exceeds 16 GB.");
    return (PathLink)distance;
}

static void *follow(PathLink link)
{
    return link ? (void *)(origin + (Addr)((Word)link * LINK_UNIT)) : NULL;
}

const Symbol *call_tree_symbol(const PathNode *node)
{
    return follow(node->symbol);
}

static PathNode *allocate_node(void)
{
    static HChar *next, *end;
    SizeT size = sizeof(PathNode) + (events.count + (options.stacks_file != NULL)) * sizeof(ULong);
    if (next == end) {
        next = VG_(calloc)("arcgrind.paths", NODES_PER_CHUNK, size);
        end = next + NODES_PER_CHUNK * size;
    }
    next += size;
    return (PathNode *)(next - size);
}

PathNode *call_tree_add_base(void)
{
    if (!bases) {
        bases = NEW_ARRAY(PathNode *);
        marks = NEW_ARRAY(Mark);
        origin = (Addr)allocate_node();
    }
    PathNode *base = allocate_node();
    VG_(addToXA)(bases, &base);
    return base;
}

PathNode *call_tree_base(Word index)
{
    return bases && index < VG_(sizeXA)(bases) ? ELEMENT(PathNode *, bases, index) : NULL;
}

static Mark *last_mark(void)
{
    return VG_(indexXA)(marks, VG_(sizeXA)(marks) - 1);
}

static void unmark_below(const PathNode *kept)
{
    for (; VG_(sizeXA)(marks) && last_mark()->node != kept; VG_(dropTailXA)(marks, 1)) {
        Mark *mark = last_mark();
        Symbol *symbol = follow(mark->node->symbol);
        mark->node->is_marked = False;
        if (symbol)
            symbol->marked_depth = mark->namesake_depth;
    }
}

// This takes time for the distance from the path that was marked before, and not for the depth.
static void mark_path_to(PathNode *last)
{
    PathNode *shared = last;
    Word added = 0;
    for (; shared && !shared->is_marked; shared = follow(shared->parent))
        added++;
    unmark_below(shared);
    Word first = VG_(sizeXA)(marks);
    for (Word i = 0; i < added; i++)
        VG_(addToXA)(marks, &(Mark){0});
    Mark *path = VG_(indexXA)(marks, 0);
    for (Word depth = first + added - 1; depth >= first; depth--, last = follow(last->parent))
        path[depth].node = last;
    for (Word depth = first; depth < first + added; depth++) {
        Mark *mark = &path[depth];
        Symbol *symbol = follow(mark->node->symbol);
        mark->node->is_marked = True;
        mark->last_new_depth = mark->node->is_repeat ? mark[-1].last_new_depth : (UInt)depth;
        if (symbol) {
            mark->namesake_depth = symbol->marked_depth;
            symbol->marked_depth = depth;
        }
    }
}

// The function that was new to the path last, and the repeats after it, can be gone back to.
static PathNode *add_node(PathNode *parent, const Symbol *symbol, PathLink *place)
{
    PathNode *node = allocate_node();
    *node = (PathNode){.parent = link_to(parent), .symbol = link_to(symbol), .sibling = *place};
    *place = link_to(node);
    node_count++;
    mark_path_to(parent);
    UInt namesake = symbol ? symbol->marked_depth : 0;
    node->is_repeat = namesake != 0;
    node->goes_back = namesake && namesake >= last_mark()->last_new_depth;
    if (node->goes_back)
        node->first_child = link_to(ELEMENT(Mark, marks, namesake).node);
    return node;
}

static PathNode *child_of(PathNode *parent, const Symbol *symbol, Bool may_add)
{
    PathLink wanted = link_to(symbol), *place = &parent->first_child;
    for (UInt i = 0; i < LISTED_CHILDREN; i++) {
        PathNode *child = follow(*place);
        if (!child)
            return may_add ? add_node(parent, symbol, place) : NULL;
        if (child->symbol == wanted)
            return child;
        place = &child->sibling;
    }
    ChildKey key = {parent, symbol};
    LaterChild *later = keyed_find(&later_children, &key);
    if (!later && may_add) {
        later = keyed_add(&later_children, &key, sizeof *later);
        later->node = add_node(parent, symbol, place);
    }
    return later ? later->node : NULL;
}

PathNode *call_tree_entry(PathNode *caller, const Symbol *callee)
{
    PathNode *node = child_of(caller, callee, node_count < options.stacks_max_nodes);
    if (node)
        return node;
    overflowed = True;
    mark_path_to(caller);
    return child_of(child_of(ELEMENT(Mark, marks, 0).node, NULL, True), callee, True);
}

PathNode *call_tree_ancestor_of(const PathNode *leaf_that_goes_back)
{
    return follow(leaf_that_goes_back->first_child);
}

PathNode *call_tree_inlined(PathNode *function, const Scope *scope)
{
    if (!scope)
        return function;
    return call_tree_body(
        call_tree_entry(call_tree_inlined(function, scope->parent), scope->symbol));
}

Bool call_tree_overflowed(void)
{
    return overflowed;
}

void call_tree_use(PathNode *node)
{
    for (; node && !node->is_used; node = follow(node->parent))
        node->is_used = True;
}

void call_tree_add(PathNode *node, ULong calls, Bool are_inlined, const ULong *cost)
{
    call_tree_use(node);
    node->calls += calls;
    node->has_inlined_calls |= are_inlined;
    if (cost)
        cost_add(node->cost, cost);
}

static PathNode *first_chosen(PathLink link, NodeChoice choice)
{
    PathNode *node = follow(link);
    while (node && choice == USED_NODES && !node->is_used)
        node = follow(node->sibling);
    return node;
}

PathNode *call_tree_next(const PathNode *node, UInt *depth, NodeChoice choice)
{
    PathNode *next = node->goes_back ? NULL : first_chosen(node->first_child, choice);
    *depth += next != NULL;
    while (!next && node->parent && !(next = first_chosen(node->sibling, choice))) {
        node = follow(node->parent);
        --*depth;
    }
    return next;
}

void call_tree_clear(PathNode *base)
{
    UInt depth = 0;
    for (PathNode *node = base; node; node = call_tree_next(node, &depth, USED_NODES)) {
        node->is_used = node->has_inlined_calls = False;
        node->calls = 0;
        cost_clear(node->cost);
    }
}
