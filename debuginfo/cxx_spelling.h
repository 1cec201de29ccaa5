// SPDX-License-Identifier: GPL-2.0-or-later
// GCC spells types in DWARF's names as "const long unsigned int*", and the demangler as
// "unsigned long const*".
#ifndef ARCGRIND_DEBUGINFO_CXX_SPELLING_H
#define ARCGRIND_DEBUGINFO_CXX_SPELLING_H

// From GCC's spelling to the demangler's. The caller frees the result.
char *cxx_respell(const char *text);

#endif
