// SPDX-License-Identifier: GPL-2.0-or-later
// The settings of --script, by which CPython and node name a script's functions in a perf map.
#ifndef ARCGRIND_LAUNCH_SCRIPTS_H
#define ARCGRIND_LAUNCH_SCRIPTS_H

#include "base/list.h"

#include <stdbool.h>
#include <time.h>

// Adds to the settings of --env and to the options for Valgrind. Being in the environment, they
// also reach an interpreter that a launcher or a #! line starts.
void scripts_prepare(List *variables, List *valgrind_options, bool is_stable);

// Removes the perf maps and V8's logs that the processes of these profiles have left.
void scripts_clean_up(const List *profiles, struct timespec run_started);

#endif
