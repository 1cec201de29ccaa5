// SPDX-License-Identifier: GPL-2.0-or-later
// Rust's own harness of tests and benchmarks: which a program has, and how to run one alone.
#ifndef ARCGRIND_LAUNCH_LIBTEST_H
#define ARCGRIND_LAUNCH_LIBTEST_H

#include "launch/cargo_build.h"

// The harness calls each test through a function whose name starts so, and which is never inlined.
#define LIBTEST_ENTRY "test::__rust_begin_short_backtrace"

// The harness starts a thread for the test, and then takes a few thousand instructions to wait for
// it. Whether those run during the test is a matter of chance, which a gate must not judge.
enum { LIBTEST_MOST_WAITING = 20000 };

bool libtest_is_harness_of(const CargoProgram *program);

// The names of those that the program's arguments choose, without the ignored ones. Ends the
// command if the program refuses its arguments.
List libtest_list(const CargoProgram *program, bool only_benchmarks);

// The command line for one of them. A benchmark then makes one iteration.
List libtest_command(const CargoProgram *program, const char *name);

// Whether the arguments ask to see the output of tests that pass.
bool libtest_shows_output(const CargoProgram *program);

#endif
