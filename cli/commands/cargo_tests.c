// SPDX-License-Identifier: GPL-2.0-or-later
#include "commands/cargo_tests.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/output.h"
#include "base/progress.h"
#include "base/text.h"
#include "base/utf8.h"
#include "launch/jobs.h"
#include "launch/labelling.h"
#include "launch/libtest.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// What `cargo test` exits with.
enum { EXIT_TEST_FAILED = 101 };

typedef struct {
    const CargoProgram *program;
    char *label;
    List argv;
    bool is_whole_program; // It has a harness of its own.
    bool has_failed;
} Test;

typedef struct {
    RunSettings *settings;
    const char *scratch;
    bool has_users_benchmarks;
    Test *tests;
    size_t count, ended, failed;
} Suite;

void cargo_add_variables(RunSettings *settings, const CargoProgram *program)
{
    List variables = {0};
    list_add_all(&variables, program->variables.items);
    list_add_all(&variables, settings->variables.items);
    list_free(&settings->variables);
    settings->variables = variables;
}

// Cargo calls the program TARGET-HASH, with underscores for the hyphens in the target's name.
static char *label_of_target(const CargoProgram *program)
{
    const char *package = getenv("CARGO_PKG_NAME");
    for (size_t i = 0; i < program->variables.count; i++)
        package = text_after(program->variables.items[i], "CARGO_PKG_NAME=") ?: package;
    const char *target = path_tail(program->argv.items[0], 1);
    const char *hash = strrchr(target, '-');
    int length = (int)(hash ? (size_t)(hash - target) : strlen(target));
    bool is_namesake = package && strlen(package) == (size_t)length;
    for (int i = 0; is_namesake && i < length; i++)
        is_namesake = package[i] == target[i] || (package[i] == '-' && target[i] == '_');
    return !package || is_namesake ? string_format("%.*s", length, target)
                                   : string_format("%s/%.*s", package, length, target);
}

static void add_tests(Suite *suite, const CargoProgram *program, bool only_benchmarks)
{
    char *target = label_of_target(program);
    bool is_whole = !libtest_is_harness_of(program);
    List names = is_whole ? (List){0} : libtest_list(program, only_benchmarks);
    suite->tests = reallocate(suite->tests, suite->count + names.count + 1, sizeof(Test));
    for (size_t i = 0; i < names.count; i++)
        suite->tests[suite->count++] =
            (Test){program, string_format("%s::%s", target, names.items[i]),
                   libtest_command(program, names.items[i]), false, false};
    if (is_whole) {
        Test *test = &suite->tests[suite->count++];
        *test = (Test){program, string_format("%s", target), {0}, true, false};
        list_add_all(&test->argv, program->argv.items);
    }
    list_free(&names);
    free(target);
}

static Name scratch_file(const Suite *suite, size_t number, const char *kind)
{
    char *path = string_format("%s/%zu.%s", suite->scratch, number, kind);
    Name name = name_of(path);
    free(path);
    return name;
}

// Tests that run side by side must not mix their output, or compete for the input.
static _Noreturn void run_test(size_t number, void *data)
{
    const Suite *suite = data;
    const Test *test = &suite->tests[number];
    RunSettings *settings = suite->settings;
    if (chdir(test->program->directory) != 0 || !freopen("/dev/null", "r", stdin) ||
        !freopen(scratch_file(suite, number, "log"), "a", stdout) ||
        dup2(STDOUT_FILENO, STDERR_FILENO) < 0)
        fail("cannot start %s: %s", test->label, strerror(errno));
    cargo_add_variables(settings, test->program);
    if (!test->is_whole_program && !suite->has_users_benchmarks) {
        list_add(&settings->valgrind_options, BENCH_OPTION LIBTEST_ENTRY "*");
        settings->has_benchmarks = true;
    }
    list_add(&settings->valgrind_options, "--combine-dumps=yes");
    settings->program = (Operands){test->argv.items, test->argv.count};
    settings->output = scratch_file(suite, number, "out");
    settings->is_piece = true;
    int status = run_profile(settings);
    if (WIFSIGNALED(status))
        message("%s was ended by a signal: %s", test->label, strsignal(WTERMSIG(status)));
    _exit(status != 0);
}

// Of a test that passes, only the warnings of the tool and of this command are worth a look.
static void show_log(const Suite *suite, size_t number, bool is_whole)
{
    FILE *log = fopen(scratch_file(suite, number, "log"), "r");
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; log && (length = getline(&line, &capacity, log)) > 0;) {
        bool is_warning =
            text_after(line, "arcgrind: ") || (text_after(line, "==") && is_digit(line[2]));
        bool is_expected = suite->has_users_benchmarks && strstr(line, "matched no function");
        if (is_whole || (is_warning && !is_expected)) {
            progress_clear();
            fwrite(line, 1, (size_t)length, is_warning ? stderr : stdout);
        }
    }
    fflush(stdout);
    free(line);
    if (log)
        fclose(log);
}

static void note_end(size_t number, int status, void *data)
{
    Suite *suite = data;
    Test *test = &suite->tests[number];
    test->has_failed = status != 0;
    suite->failed += test->has_failed;
    show_log(suite, number,
             test->has_failed || test->is_whole_program || libtest_shows_output(test->program));
    char *line = string_format("[%zu/%zu] %s: %s", ++suite->ended, suite->count, test->label,
                               test->has_failed ? "FAILED" : "ok");
    if (test->has_failed || !progress_show(line)) {
        progress_clear();
        utf8_write_printable(stderr, line);
        fputc('\n', stderr);
    }
    free(line);
}

static char *describe_command(Operands arguments)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    fputs("cargo", out);
    for (size_t i = 0; i < arguments.count; i++)
        fprintf(out, " %s", arguments.items[i]);
    fclose(out);
    return text;
}

static Labelling labelling_of(const Suite *suite, const Test *test)
{
    Labelling labelling = {.harness_work = test->is_whole_program ? 0 : LIBTEST_MOST_WAITING};
    if (!suite->has_users_benchmarks) {
        labelling.label = test->label;
        labelling.replaced = test->is_whole_program ? NULL : LIBTEST_ENTRY;
    }
    return labelling;
}

// A test that was killed may have left no profile. Returns whether all that passed are in it.
static bool join_profiles(const Suite *suite, const char *name)
{
    mode_t mask = umask(S_IRWXG | S_IRWXO); // A new profile is private, as those of the tool are.
    Output output = output_open(name);
    umask(mask);
    char *command = describe_command(suite->settings->program);
    bool is_first = true;
    bool is_complete = true;
    for (size_t i = 0; i < suite->count; i++) {
        const Test *test = &suite->tests[i];
        Name path = scratch_file(suite, i, "out");
        if (test->has_failed && access(path, R_OK) != 0)
            continue;
        Labelling labelling = labelling_of(suite, test);
        is_complete &= labelling_append(output.stream, path, is_first ? command : NULL, labelling);
        is_first = false;
        unlink(path);
    }
    free(command);
    output_commit(&output);
    return is_complete;
}

static void list_failures(const Suite *suite)
{
    if (suite->failed > 0)
        message("%zu of %zu failed:", suite->failed, suite->count);
    for (size_t i = 0; i < suite->count; i++) {
        if (suite->tests[i].has_failed)
            message("  %s", suite->tests[i].label);
    }
}

int cargo_tests_profile(RunSettings *settings, const CargoPrograms *programs, size_t jobs,
                        const char *scratch, const char *name)
{
    Suite suite = {settings, scratch, settings->has_benchmarks, NULL, 0, 0, 0};
    bool only_benchmarks = strcmp(settings->program.items[0], "bench") == 0;
    for (size_t i = 0; i < programs->count; i++)
        add_tests(&suite, &programs->items[i], only_benchmarks);
    if (suite.count == 0)
        message("no %s was chosen, so there is nothing to profile",
                only_benchmarks ? "benchmark" : "test");

    clock_gettime(CLOCK_REALTIME, &settings->started);
    int stopper = jobs_run(&(Jobs){suite.count, jobs, run_test, note_end, &suite});
    progress_clear();
    int status = W_EXITCODE(stopper ? 0 : EXIT_TROUBLE, stopper);
    if (!stopper && suite.count > 0) {
        bool is_complete = join_profiles(&suite, name);
        settings->has_benchmarks = true;
        is_complete &= run_present(settings, (char *)name, false);
        list_failures(&suite);
        status = is_complete ? 0 : status;
    }
    for (size_t i = 0; i < suite.count; i++) {
        free(suite.tests[i].label);
        list_free(&suite.tests[i].argv);
    }
    free(suite.tests);
    return suite.failed > 0 && !stopper ? W_EXITCODE(EXIT_TEST_FAILED, 0) : status;
}
