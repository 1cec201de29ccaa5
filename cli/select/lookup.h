// SPDX-License-Identifier: GPL-2.0-or-later
// Finds the functions that a user means by --function. The names of one or more graphs are offered
// first, and then those that fit the most closely are the ones found.
#ifndef ARCGRIND_SELECT_LOOKUP_H
#define ARCGRIND_SELECT_LOOKUP_H

#include "model/graph.h"

// From the closest. Each way of writing a name may also be a shell pattern.
typedef enum {
    // The whole name, with or without parameters and a compiler's suffix, or as a table shortens
    // it.
    FIT_NAME,
    FIT_TAIL,    // The end of the name, from any of its scopes on.
    FIT_STEM,    // The same, with other template arguments or none.
    FIT_CAPTION, // The same, without the template arguments of its scopes either.
    FIT_NONE,
} Fit;

typedef struct {
    const char *pattern;
    Name place; // If the pattern ended as a row does, in "  [PLACE]"; otherwise NULL.
    Name mark;  // The words that a page put after its caption, or NULL.
    Fit closest;
    Map names;
} Lookup;

Lookup lookup_new(const char *pattern);
void lookup_free(Lookup *lookup);

// Offers one of the names that a function has in the profile. Returns whether it may be found.
bool lookup_offer(Lookup *lookup, Name name, const Function *function);
void lookup_offer_graph(Lookup *lookup, const Graph *graph);

// Ends the offers, and returns whether anything was found. Lists the functions in a warning if the
// user may have meant only one of them.
bool lookup_conclude(const Lookup *lookup);

bool lookup_has_found(const Lookup *lookup, Name name);

// Says for each function of a graph that was offered whether it was found. Free the array.
bool *lookup_found_in(const Lookup *lookup, const Graph *graph);

// Continues a message with the offered names that are most like the pattern, and ends the command.
_Noreturn void lookup_fail(const Lookup *lookup);

// All of the above for one graph. Ends the command if nothing is found.
bool *lookup_in_graph(const char *pattern, const Graph *graph);

#endif
