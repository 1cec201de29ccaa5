// SPDX-License-Identifier: GPL-2.0-or-later
// Interned strings. Equal names are the same pointer, so they compare with == and serve as keys.
#ifndef ARCGRIND_BASE_NAMES_H
#define ARCGRIND_BASE_NAMES_H

#include <stddef.h>

typedef const char *Name;

Name name_intern(const char *text, size_t length);
Name name_of(const char *text);

// Frees every name.
void names_forget(void);

#endif
