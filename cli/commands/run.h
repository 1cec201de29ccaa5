// SPDX-License-Identifier: GPL-2.0-or-later
// The stages of `arcgrind run`, of which `arcgrind cargo` is made too.
#ifndef ARCGRIND_COMMANDS_RUN_H
#define ARCGRIND_COMMANDS_RUN_H

#include "commands/commands.h"

#include <time.h>

#define PROFILE_OPTION "--callgrind-out-file="
#define BENCH_OPTION "--bench="
#define DEFAULT_PROFILE "callgrind.out.%p"

typedef struct {
    bool is_stable;
    bool is_repeatable;
    bool has_benchmarks;
    bool skips_report;
    const char *output;
    const char *flame;
    const char *html;
    bool lacks_source;
    bool keeps_source;
    struct timespec started;
    Hiding hiding;
    List variables;
    List valgrind_options; // The user's own.
    Operands program;
    bool is_script;
    const char *revision;
    bool is_piece; // Its profile is to be joined with others, so nothing is made of it yet.
} RunSettings;

// Reads and checks the options, which are those of `run` and `extra`, unless that is zeroed.
void run_parse(RunSettings *settings, const Command *command, Option extra, int argc, char **argv);

// The value of the last such option for Valgrind, as it would take it, or NULL.
const char *run_option(const RunSettings *settings, const char *prefix);

// Profiles the program and presents the result. Returns a status as from waitpid: the program's,
// unless it succeeded and we did not.
int run_profile(RunSettings *settings);

// Completes a profile, and makes the pages and the report. `name` is NULL if the run has left no
// file. Returns whether all that was asked for has been made.
bool run_present(RunSettings *settings, char *name, bool joins);

// The last stage of that. `flame` and `html` are the pages that were written, or NULL. Returns
// whether the profile could be read.
bool run_report(RunSettings *settings, const List *files, char *name, const char *flame,
                const char *html);

// Frees the settings, and ends as the status says.
_Noreturn void run_finish(RunSettings *settings, int status);

#endif
