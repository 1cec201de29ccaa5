// SPDX-License-Identifier: GPL-2.0-or-later
// Tells the standard libraries of C, C++ and Rust from the code that a user can change.
#ifndef ARCGRIND_SYMBOLS_LIBRARIES_H
#define ARCGRIND_SYMBOLS_LIBRARIES_H

#include "tool/base/names.h"

Bool libraries_have_object(const Name *path);
// For a function in any other object. The file may be NULL.
Bool libraries_have_function(const Name *function, const Name *file);

#endif
