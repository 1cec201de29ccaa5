// SPDX-License-Identifier: GPL-2.0-or-later
// How functions are named in every kind of output: the choice of --names.
#ifndef ARCGRIND_NAMES_NAMING_H
#define ARCGRIND_NAMES_NAMING_H

#include "base/names.h"

typedef enum { NAMES_FITTED = -1, NAMES_SHORT, NAMES_FULL } NameStyle;

// A NameStyle, for the option to set. By default names are whole unless there is no room.
extern int naming_style;

Name naming_show(Name function);

// For where there is little room: short, unless full names were asked for.
Name naming_show_briefly(Name function);

// Shortens a caption to the width, unless full names were asked for. Free the string.
char *naming_fit(const char *caption, size_t width);

#endif
