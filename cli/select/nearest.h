// SPDX-License-Identifier: GPL-2.0-or-later
// Suggests what a user may have meant by a name that fits no function, or several.
#ifndef ARCGRIND_SELECT_NEAREST_H
#define ARCGRIND_SELECT_NEAREST_H

#include "base/map.h"

// The map's records start with a Name. Prints nothing if none is near.
void nearest_list_in_message(const char *text, const Map *names);

void nearest_list_all_in_message(const Map *names);

#endif
