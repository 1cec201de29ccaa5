// SPDX-License-Identifier: GPL-2.0-or-later
// The calling-context tree behind --stacks=yes and --stacks-out-file: the calls and the self cost
// of every path of calls, inlined ones included.
//
// Recursion has to be cut short, or there would be a node for nearly every call. A call goes back
// to an ancestor of the same function if that leaves no function out of the path, so the inclusive
// cost of each function stays exact. Such a call is still counted where it was made, in a leaf.
#ifndef ARCGRIND_MODEL_CALL_TREE_H
#define ARCGRIND_MODEL_CALL_TREE_H

#include "events.h"
#include "tool/symbols/functions.h"

// A compiler has millions of nodes, so they refer to each other and to symbols in 32 bits.
typedef Int PathLink;

typedef struct PathNode {
    PathLink parent; // 0 in the base, which is the parent of all roots
    PathLink symbol; // 0 in the base, and in the root that takes the paths beyond the limit
    PathLink first_child, sibling;
    ULong calls : 57;
    Bool goes_back : 1; // it is a leaf, and `first_child` is the ancestor in which the callee runs
    Bool is_repeat : 1; // an ancestor has the same symbol
    Bool is_used : 1;   // it or a node below it has run since the last dump
    Bool has_inlined_calls : 1;
    Bool is_marked : 1;    // kept by call_tree.c
    Bool is_busy : 1;      // these two are kept by paths.c: it has been called often,
    Bool has_counters : 1; // and some context counts for this path alone
    // With --stacks-out-file, one more follows: the total of its event in the parts written so far.
    ULong cost[];
} PathNode;

PathNode *call_tree_add_base(void);
// The bases in order of creation, and NULL past the last.
PathNode *call_tree_base(Word index);

// The node that counts the calls from `caller` to the symbol. Past --stacks-max-nodes, a new one
// goes under a root of its own.
PathNode *call_tree_entry(PathNode *caller, const Symbol *callee);
PathNode *call_tree_ancestor_of(const PathNode *leaf_that_goes_back);

// The node in which those calls run.
static inline PathNode *call_tree_body(PathNode *entry)
{
    return entry->goes_back ? call_tree_ancestor_of(entry) : entry;
}

// The node in which inlined code runs. `scope` may be NULL, for the function's own code.
PathNode *call_tree_inlined(PathNode *function, const Scope *scope);
const Symbol *call_tree_symbol(const PathNode *node); // or NULL
Bool call_tree_overflowed(void);

// `cost` may be NULL.
void call_tree_add(PathNode *node, ULong calls, Bool are_inlined, const ULong *cost);
// Must come before a node's calls or cost are changed in any other way.
void call_tree_use(PathNode *node);

typedef enum { USED_NODES, ALL_NODES } NodeChoice;
// The node after this one, depth first, or NULL. `depth` follows the move.
PathNode *call_tree_next(const PathNode *node, UInt *depth, NodeChoice choice);
void call_tree_clear(PathNode *base);

#endif
