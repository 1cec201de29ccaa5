// SPDX-License-Identifier: GPL-2.0-or-later
// The tests and benchmarks of `arcgrind cargo`. Each is profiled as `arcgrind run` would, in a
// process of its own, and their profiles are then joined.
#ifndef ARCGRIND_COMMANDS_CARGO_TESTS_H
#define ARCGRIND_COMMANDS_CARGO_TESTS_H

#include "commands/run.h"
#include "launch/cargo_build.h"

// Adds Cargo's variables to the settings, below those of --env.
void cargo_add_variables(RunSettings *settings, const CargoProgram *program);

// Writes the profile `name`, and presents it. The settings' program is Cargo's command line.
// Returns a status as from waitpid.
int cargo_tests_profile(RunSettings *settings, const CargoPrograms *programs, size_t jobs,
                        const char *scratch, const char *name);

#endif
