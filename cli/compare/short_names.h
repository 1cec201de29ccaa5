// SPDX-License-Identifier: GPL-2.0-or-later
// Lets a profile of the first release be compared with a later one. The first gives an inlined
// function its short name alone, in a row apart from its out-of-line copy and shared with its
// namesakes. Later ones give full names, mark the calls that were inlined, and number Rust's
// closures. Two later profiles can also differ, in how they spell the result of a template.
#ifndef ARCGRIND_COMPARE_SHORT_NAMES_H
#define ARCGRIND_COMPARE_SHORT_NAMES_H

#include "model/graph.h"

// Builds the graphs of two runs so that they have the same rows. A short name becomes the full one,
// or if it stood for several functions, those become one under the short name. `renamings` receives
// these changes, and must outlive the graphs.
void short_names_build_graphs(const Profile *old, const Profile *new, Graph *old_graph,
                              Graph *new_graph, Map *renamings);

// Warns if the function with this name was joined from several.
void short_names_warn_if_joined(const Map *renamings, Name name);

#endif
