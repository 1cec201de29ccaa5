// SPDX-License-Identifier: GPL-2.0-or-later
// A shortcut lets copies repeat a call along an armed arc without C. It lies in the caller's
// counters, after the site's arc, and has all that the call needs and all that it counts. A site
// that has several callees, or one at several levels, finds its further shortcuts in a table.
//
// What shortcuts have counted goes to the model when counters_recall() asks, and they are then
// closed. A shortcut holds no address of the code cache, so it outlasts the copies that use it.
#ifndef ARCGRIND_DIRECT_SHORTCUTS_H
#define ARCGRIND_DIRECT_SHORTCUTS_H

#include "callstack.h"
#include "tool/runtime/paths.h"

// It is closed while `span` is 0, as it is in new counters.
typedef struct Shortcut {
    // It is right while the callee's count of open calls, less `least`, is below `span`.
    UInt least, span;
    union {
        Counter *callee_counters;
        const Block *site; // while it is closed, once C has looked that up
    };
    union {
        struct {
            Counter *caller_counters;
            Addr return_to;
        };
        UInt *caller_active; // of a tail call, which returns together with its caller
    };
    ULong calls; // a block that ends in a call is counted only here
    UInt callee_key;
    Int opening;  // where what only C needs is: see shortcut_last_path()
    ULong cost[]; // as the clocks' words
} Shortcut;

// It is followed by its Shortcut.
typedef struct FurtherShortcut {
    Shortcut *next_in_bucket;
    const Shortcut *first; // the site's own
} FurtherShortcut;

// With stacks: the path that a call along a shortcut last had. Later calls from the same path only
// add up here, and reach its nodes in one go.
typedef struct {
    const PathNode *caller_path;
    PathPlace place;
    ULong calls;
    ULong cost[]; // as the clocks' words
} LastPath;

// These come from the tool's heap, whose addresses differ by less than 16 GB.
extern Addr shortcuts_origin;

static inline LastPath *shortcut_last_path(const Shortcut *open)
{
    return (LastPath *)(shortcuts_origin + (Addr)((Word)open->opening * (Word)sizeof(Addr)));
}

enum { FURTHER_BUCKET_BITS = 15, FURTHER_FACTOR = 0x2545F491 };
// By ((UInt)first + callee's key) * FURTHER_FACTOR, of which the top bits are taken.
extern Shortcut *further_shortcuts[1 << FURTHER_BUCKET_BITS];

void shortcuts_init(void);
// Whether copies keep the function's count of open calls. With stacks they need not for one that
// has inlined code: a shortcut to that serves one path, which says whether it is open. The counts
// of inlined calls are always left to C.
Bool shortcuts_count_open_calls(const Function *function);

static inline UInt shortcut_key_of(const Function *function)
{
    return (UInt)((Addr)function / sizeof(Addr));
}

static inline UInt shortcut_slot_of(const Block *site)
{
    return site->arc_slot + 1;
}

// A copy of the site is being made.
void shortcuts_note_site(const Block *site);
// The site of a shortcut that is open, or else lies in these counters.
const Block *shortcuts_site_of(Shortcut *shortcut, const Counter *counters);

// C has just followed the site to the target, for lack of a shortcut into the function. Opens one
// if copies may repeat that.
void shortcuts_offer(const Block *site, Addr target, const Function *callee);
Arc *shortcut_arc(const Shortcut *shortcut);
// Where the callee of an open shortcut counts.
Context *shortcut_callee(const Shortcut *shortcut);
// Finds the path of a call along the shortcut, counts it there if the shortcut has not, and makes
// that the last path. `elapsed` is in the clocks' words, or NULL if the call is still open.
void shortcut_replay(const Shortcut *shortcut, PathPlace caller, const ULong *elapsed);
// Pushes the full frame of a call along the shortcut. The caller fills in its clock and its path.
Frame *shortcut_push_frame(Shortcut *shortcut, Addr sp, Bool is_tail);

#endif
