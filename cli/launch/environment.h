// SPDX-License-Identifier: GPL-2.0-or-later
// The environment that a profiled program gets.
#ifndef ARCGRIND_LAUNCH_ENVIRONMENT_H
#define ARCGRIND_LAUNCH_ENVIRONMENT_H

#include "base/list.h"

#include <stdbool.h>

// Ours, or if `is_stable` a fixed one, with `settings` on top. A setting is NAME=VALUE, or NAME to
// pass on our own value. Selects the tool.
List environment_build(bool is_stable, bool is_repeatable, const List *settings);

// Puts such settings on top of any environment.
void environment_apply(List *environment, const List *settings);

#endif
