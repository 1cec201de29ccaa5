// SPDX-License-Identifier: GPL-2.0-or-later
// Has Cargo build natively, and finds out which programs it would then run. For that, this program
// stands in for two others, through links in a scratch directory: Cargo's wrapper of rustc, where
// it adds flags after all of the project's own, and its runner, where it notes the program.
#ifndef ARCGRIND_LAUNCH_CARGO_BUILD_H
#define ARCGRIND_LAUNCH_CARGO_BUILD_H

#include "base/options.h"

// A program as Cargo would start it.
typedef struct {
    char *directory;
    List argv;
    List variables; // NAME=VALUE, for each that Cargo has added or changed.
} CargoProgram;

typedef struct {
    CargoProgram *items;
    size_t count;
} CargoPrograms;

// `arguments` start with Cargo's subcommand. Returns a status as from waitpid, after which Cargo
// has said what went wrong.
int cargo_build(Operands arguments, const char *scratch, CargoPrograms *programs);
void cargo_programs_free(CargoPrograms *programs);

// Returns unless this program was started through one of the links.
void cargo_stand_in(char **argv);

#endif
