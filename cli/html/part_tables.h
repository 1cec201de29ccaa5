// SPDX-License-Identifier: GPL-2.0-or-later
// The tables of one part, which the page sums over the parts that its user selects. In the rows
// below, a word in capitals stands for one number for each recorded event.
//
//     functions:    function, calls, is an estimate, SELF, INCLUSIVE
//     arcs:         caller, callee, calls, is an estimate, OF_OUTERMOST_CALLS, SPENT_BY_CALLER
//     lines:        function, file, line, SELF, IN_CALLS
//     lineCalls:    function, file, line, callee, calls, is an estimate
//     stacks:       depth, function, calls, is an estimate, SELF; depth first
//     instructions: object, address, SELF, IN_CALLS
//     transfers:    object, address, is a call, callee or target, count
//
// The first four are there twice: as recorded, and without the hidden functions.
#ifndef ARCGRIND_HTML_PART_TABLES_H
#define ARCGRIND_HTML_PART_TABLES_H

#include "html/embedding.h"
#include "select/hiding.h"

// `root` is NULL, or a frame to put above all stacks.
void part_tables_write(Embedding *embedding, const RunFunctions *run, const Profile *part,
                       Hiding *hiding, const Symbol *root);

#endif
