// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind cargo: profiles what `cargo run`, `cargo test` or `cargo bench` would run.
#include "commands/run.h"

#include "base/memory.h"
#include "base/output.h"
#include "commands/cargo_tests.h"
#include "launch/cargo_build.h"
#include "launch/products.h"
#include "launch/scratch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char *scratch;
static pid_t scratch_owner;

// Also when an error ends the command, but not when a child does.
static void remove_scratch(void)
{
    if (getpid() == scratch_owner) {
        scratch_remove(scratch);
        scratch = NULL;
    }
}

static void refuse_several_files(const RunSettings *settings)
{
    const char *separates = run_option(settings, "--separate-threads=");
    const char *combines = run_option(settings, "--combine-dumps=");
    if ((separates && strcmp(separates, "no") != 0) || (combines && strcmp(combines, "yes") != 0) ||
        run_option(settings, "--stacks-out-file="))
        options_fail(&cargo_command, "tests end in one profile, so --separate-threads, "
                                     "--combine-dumps=no and --stacks-out-file are for run");
}

// Returns the name of the profile.
static Name check_tests(const RunSettings *settings, uint64_t jobs)
{
    refuse_several_files(settings);
    if (jobs == 0)
        options_fail(&cargo_command, "--jobs needs at least 1");
    if (settings->hiding.patterns.count > settings->is_script && !settings->html &&
        !settings->flame)
        options_fail(&cargo_command, "with test and bench, --hide is for --html and --flame");
    const char *pattern =
        settings->output ? settings->output : run_option(settings, PROFILE_OPTION);
    char *expanded = products_own_name(pattern ? pattern : DEFAULT_PROFILE);
    Name name = name_of(expanded);
    free(expanded);
    struct stat status;
    if (strcmp(name, "-") == 0 || (stat(name, &status) == 0 && !S_ISREG(status.st_mode)))
        options_fail(&cargo_command, "the profile of tests must be a regular file");
    output_check(name);
    return name;
}

static int profile_program(RunSettings *settings, const CargoProgram *program)
{
    cargo_add_variables(settings, program);
    settings->program = (Operands){program->argv.items, program->argv.count};
    return run_profile(settings);
}

static int cargo(int argc, char **argv)
{
    RunSettings settings = {0};
    uint64_t jobs = OPTION_UNSET;
    run_parse(
        &settings, &cargo_command,
        (Option){"jobs", 'j', "N", option_count, &jobs, "run N tests side by side (default: 1)"},
        argc, argv);
    const char *action = settings.program.items[0];
    bool is_run = strcmp(action, "run") == 0;
    if (!is_run && strcmp(action, "test") != 0 && strcmp(action, "bench") != 0)
        options_fail(&cargo_command, "expected run, test or bench");
    if (is_run && jobs != OPTION_UNSET)
        options_fail(&cargo_command, "--jobs is for test and bench");
    jobs = jobs == OPTION_UNSET ? 1 : jobs;
    Name name = is_run ? NULL : check_tests(&settings, jobs);

    scratch = scratch_create();
    scratch_owner = getpid();
    atexit(remove_scratch);
    CargoPrograms programs;
    int status = cargo_build(settings.program, scratch, &programs);
    if (status == 0 && programs.count == 0)
        fail("Cargo ran no program, so there is nothing to profile");
    // A test of the documentation can fail after all the others have been found.
    if (programs.count > 0 && !WIFSIGNALED(status)) {
        int own = is_run ? profile_program(&settings, programs.items)
                         : cargo_tests_profile(&settings, &programs, jobs, scratch, name);
        status = own ? own : status;
    }
    cargo_programs_free(&programs);
    remove_scratch();
    run_finish(&settings, status);
}

const Command cargo_command = {"cargo", "run|test|bench [CARGO'S ARGUMENT...]",
                               "Profile a Rust program, its tests or its benchmarks",
                               "--jobs=4 -o new.out test --release", cargo};
