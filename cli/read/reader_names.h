// SPDX-License-Identifier: GPL-2.0-or-later
// Name compression: "(ID) NAME" defines an alias for the rest of the file, and "(ID)" uses it.
#ifndef ARCGRIND_READ_READER_NAMES_H
#define ARCGRIND_READ_READER_NAMES_H

#include "read/reader_state.h"

typedef enum { OBJECT_NAMES, FILE_NAMES, FUNCTION_NAMES } NameSpace;

Map reader_new_aliases(void);

// The name that "NAME", "(ID) NAME" or "(ID)" stands for, or NULL after a complaint.
Name reader_name(Reader *reader, NameSpace space, const char *text);

#endif
