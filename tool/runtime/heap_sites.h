// SPDX-License-Identifier: GPL-2.0-or-later
// Where the program's own code has asked for a holder's blocks, and what type they have.
#ifndef ARCGRIND_RUNTIME_HEAP_SITES_H
#define ARCGRIND_RUNTIME_HEAP_SITES_H

#include "tool/runtime/holders.h"
#include "tool/symbols/data_shapes.h"
#include "tool/symbols/sources.h"

// How elements may lie in a block. After `new[]`, their number can come before them. After `new`,
// a block that is larger than its pointer's type is an object of a derived class.
typedef enum { ELEMENTS, COUNTED_ELEMENTS, ONE_ELEMENT } BlockForm;

typedef struct {
    SourceFrame frame;    // has the object for its file, if there is no line
    const Layout *layout; // or NULL
    Name *evidence;       // what has given the type away
    BlockForm form;
} HeapSite;

HeapSite heap_sites_of(const Holder *holder);

#endif
