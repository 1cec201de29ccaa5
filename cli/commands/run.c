// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind run: profiles a program and reports on it.
#include "commands/run.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"
#include "html/profile_page.h"
#include "launch/environment.h"
#include "launch/installation.h"
#include "launch/joining.h"
#include "launch/process.h"
#include "launch/products.h"
#include "launch/scratch.h"
#include "launch/scripts.h"
#include "launch/source_stamps.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define EVENT_OF_STACKS_OPTION "--stacks-event="

// How long the processes of a run may outlive the program.
enum { ORPHAN_SECONDS = 10 };

typedef struct {
    List environment;
    const char *profile_pattern; // NULL if the user chose none.
} Plan;

// The value of the last such option, as Valgrind would take it: --NAME=X or --arcgrind:NAME=X.
static const char *value_of(const List *options, const char *prefix)
{
    const char *value = NULL;
    for (size_t i = 0; i < options->count; i++) {
        const char *qualified = text_after(options->items[i], "--arcgrind:");
        const char *own = qualified ? text_after(qualified, prefix + strlen("--"))
                                    : text_after(options->items[i], prefix);
        value = own ? own : value;
    }
    return value;
}

static bool has_timeline(const RunSettings *settings)
{
    const char *value = value_of(&settings->valgrind_options, "--timeline=");
    return value && strcmp(value, "yes") == 0;
}

// A path as a pattern that stands for itself.
static char *literal_pattern(const char *directory, const char *name)
{
    char *pattern = allocate(2 * strlen(directory) + strlen(name) + 2, 1);
    char *out = pattern;
    for (; *directory; directory++) {
        if (*directory == '%')
            *out++ = '%';
        *out++ = *directory;
    }
    *out++ = '/';
    memcpy(out, name, strlen(name) + 1);
    return pattern;
}

// The default name has the program's pid filled in, so that its children write NAME.pPID. That way
// a run's files are known by name, even while other runs write to the same directory.
static char *default_profile_option(void)
{
    char *directory = getcwd(NULL, 0);
    char *name = string_format("callgrind.out.%d", (int)getpid());
    char *pattern = literal_pattern(directory ? directory : ".", name);
    char *option = string_format(PROFILE_OPTION "%s", pattern);
    free(pattern);
    free(name);
    free(directory);
    return option;
}

// With the program's pid filled in for %p, the files of its children are known by name too.
static char *profile_option(const RunSettings *settings, const char *pattern)
{
    char *option = NULL;
    size_t length = 0;
    FILE *out = string_stream(&option, &length);
    fputs(PROFILE_OPTION, out);
    while (*pattern) {
        int step = *pattern == '%' && pattern[1] ? 2 : 1;
        if (settings->has_benchmarks && text_after(pattern, "%p"))
            fprintf(out, "%d", (int)getpid());
        else
            fprintf(out, "%.*s", step, pattern);
        pattern += step;
    }
    fclose(out);
    return option;
}

// The stable PATH may not have the program, so it is looked up on the user's.
static char *locate_program(const RunSettings *settings)
{
    const char *name = settings->program.items[0];
    char *path = settings->is_stable && !strchr(name, '/') ? process_find(name, NULL) : NULL;
    return path ? path : string_format("%s", name);
}

// Our defaults come first, so that the user's options override them. callgrind_control lists only
// runs with --tool=callgrind, and the last --tool counts.
static _Noreturn void start_valgrind(const RunSettings *settings, const Plan *plan)
{
    List argv = {0};
    list_add(&argv, settings->is_stable ? installation_bare_launcher() : VALGRIND);
    list_add_all(&argv,
                 (char *[]){"--tool=callgrind", "--tool=arcgrind", "--quiet", "--inline-frames=yes",
                            "--stacks=yes", "--trace-children=yes", NULL});
    if (settings->html)
        list_add_all(&argv, (char *[]){"--dump-instr=yes", "--collect-jumps=yes", NULL});
    if (settings->is_repeatable)
        list_add_all(&argv,
                     (char *[]){"--fixed-random=yes", "--fixed-cpu=yes", "--fair-sched=yes", NULL});
    // Threads then take turns, and so meet about where they would on cores of their own.
    if (has_timeline(settings))
        list_add(&argv, "--fair-sched=yes");
    // Valgrind would reserve the closed descriptor for its log, and fail the program's first open.
    if (fcntl(STDERR_FILENO, F_GETFD) < 0)
        list_add(&argv, "--log-fd=-1");
    // Without a file of folded stacks, their event is only that of our flame graph.
    const List *options = &settings->valgrind_options;
    bool keeps_event = !settings->flame || value_of(options, "--stacks-out-file=");
    for (size_t i = 0; i < options->count; i++) {
        if (keeps_event || !value_of(&(List){options->items + i, 1, 1}, EVENT_OF_STACKS_OPTION))
            list_add(&argv, options->items[i]);
    }
    list_take(&argv, plan->profile_pattern ? profile_option(settings, plan->profile_pattern)
                                           : default_profile_option());
    list_add(&argv, "--");
    list_take(&argv, locate_program(settings));
    list_add_all(&argv, settings->program.items + 1);
    process_exec(argv.items, plan->environment.items);
}

static bool write_page(RunSettings *settings, char *name, bool is_flame)
{
    const char *path = is_flame ? settings->flame : settings->html;
    PageSettings page = {
        .title = settings->program.items[0],
        .events = is_flame ? value_of(&settings->valgrind_options, EVENT_OF_STACKS_OPTION) : NULL,
        .files = {&name, 1},
        .is_flame = is_flame,
        .lacks_source = settings->lacks_source,
        .trusts_paths = true,
        .hiding = &settings->hiding,
    };
    if (name && profile_page_write(path, &page))
        return true;
    message("%s was not written, since the run left no %s", path,
            is_flame ? "stacks" : "profile to read");
    return false;
}

static bool has_process_id(const char *pattern)
{
    while ((pattern = strchr(pattern, '%')) && pattern[1] && pattern[1] != 'p')
        pattern += 2;
    return pattern && pattern[1] == 'p';
}

// These are the ways to ask for several files.
static bool wants_one_file(const RunSettings *settings, const char *pattern)
{
    const List *options = &settings->valgrind_options;
    const char *combines = value_of(options, "--combine-dumps=");
    const char *separates = value_of(options, "--separate-threads=");
    const char *period = value_of(options, "--dump-every-bb=");
    if (combines && strcmp(combines, "no") == 0)
        return false;
    if (settings->has_benchmarks)
        return true;
    bool has_dumps = value_of(options, "--dump-before=") || value_of(options, "--dump-after=") ||
                     (period && strcmp(period, "0") != 0);
    return !(pattern && has_process_id(pattern)) &&
           (combines || !(has_dumps || (separates && strcmp(separates, "yes") == 0)));
}

bool run_present(RunSettings *settings, char *name, bool joins)
{
    List files = {0};
    if (name && !joining_gather(name, joins, has_timeline(settings), &files)) {
        list_free(&files);
        return false;
    }
    if (settings->is_script)
        scripts_clean_up(&files, settings->started);
    if (settings->is_piece) {
        list_free(&files);
        return name != NULL;
    }
    if (settings->revision && !name)
        message("warning: --revision needs a profile that is a regular file");
    if (settings->keeps_source && !name)
        message("warning: --keep-source needs a profile that is a regular file");
    bool lacks_sources = !source_stamps_add(&files, settings->started, settings->keeps_source) &&
                         settings->keeps_source;
    bool lacks_revision = settings->revision && name &&
                          !source_stamps_add_revision(files.items[0], settings->revision);
    bool lacks_page = settings->html && !write_page(settings, name, false);
    bool lacks_flame = settings->flame && !write_page(settings, name, true);
    bool is_read = !name || run_report(settings, &files, name, lacks_flame ? NULL : settings->flame,
                                       lacks_page ? NULL : settings->html);
    list_free(&files);
    return is_read && !lacks_sources && !lacks_revision && !lacks_page && !lacks_flame;
}

int run_profile(RunSettings *settings)
{
    process_survive_failed_writes();
    const List *options = &settings->valgrind_options;
    Plan plan = {
        .environment =
            environment_build(settings->is_stable, settings->is_repeatable, &settings->variables),
        .profile_pattern = settings->output ? settings->output : value_of(options, PROFILE_OPTION),
    };
    installation_check_version();
    // A page is made from the profile, even if that is not wanted.
    bool is_discarded = plan.profile_pattern && strcmp(plan.profile_pattern, "/dev/null") == 0;
    char *scratch = is_discarded && (settings->flame || settings->html) ? scratch_create() : NULL;
    char *scratch_pattern = scratch ? literal_pattern(scratch, "profile") : NULL;
    if (scratch) {
        plan.profile_pattern = scratch_pattern;
        settings->skips_report = true;
    }
    Products profiles = products_watch(
        plan.profile_pattern ? plan.profile_pattern : DEFAULT_PROFILE, plan.environment.items);
    bool sees_orphans = process_adopt_orphans();
    clock_gettime(CLOCK_REALTIME, &settings->started);
    pid_t child = process_fork();
    if (child == 0)
        start_valgrind(settings, &plan);
    int status = process_wait(child);
    if (sees_orphans && !process_wait_for_orphans(ORPHAN_SECONDS))
        message("warning: the program left processes running, whose work the profile lacks");

    char *name = products_find_name(&profiles, child, WIFSIGNALED(status));
    bool is_complete = run_present(settings, name, wants_one_file(settings, plan.profile_pattern));
    free(name);
    free(scratch_pattern);
    scratch_remove(scratch);
    list_free(&plan.environment);
    return status == 0 && !is_complete ? W_EXITCODE(EXIT_TROUBLE, 0) : status;
}

static void option_bench(const Option *option, const char *text)
{
    list_take(option->target, string_format(BENCH_OPTION "%s", text));
}

static void option_timeline(const Option *option, const char *text)
{
    (void)text;
    list_add(option->target, "--timeline=yes");
}

void run_parse(RunSettings *settings, const Command *command, Option extra, int argc, char **argv)
{
    const Option options[] = {
        {"output", 'o', "FILE", option_text, &settings->output,
         "the profile's name (default: callgrind.out.PID)"},
        {"bench", 0, "PATTERN", option_bench, &settings->valgrind_options,
         "measure calls of these functions; may be repeated"},
        {"timeline", 0, NULL, option_timeline, &settings->valgrind_options,
         "also record what 'arcgrind timeline' needs"},
        {"html", 0, "OUT", option_text, &settings->html, "also write the profile as one page"},
        NO_SOURCE_OPTION(&settings->lacks_source),
        {"flame", 0, "OUT", option_text, &settings->flame,
         "the same page, opened at its flame graph"},
        {"keep-source", 0, NULL, option_flag, &settings->keeps_source,
         "put the sources that ran into the profile"},
        {"revision", 0, "TEXT", option_text, &settings->revision,
         "record which revision this is, for 'arcgrind trend'"},
        {"script", 0, NULL, option_flag, &settings->is_script,
         "show the functions of a Python or node script"},
        {"stable", 0, NULL, option_flag, &settings->is_stable,
         "a fixed, minimal environment, so that counts repeat"},
        {"repeatable", 0, NULL, option_flag, &settings->is_repeatable,
         "--stable, with fixed CPU features and random bytes"},
        {"env", 0, "NAME[=VALUE]", option_list, &settings->variables,
         "set or keep a variable; may be repeated"},
        HIDE_OPTION(&settings->hiding),
        NAMES_OPTION,
        {"no-report", 0, NULL, option_flag, &settings->skips_report, "only write the profile"},
        extra,
        {0},
    };
    // These move to the command line, where our defaults cannot override them.
    const char *inherited = getenv("VALGRIND_OPTS");
    list_add_words(&settings->valgrind_options, inherited ? inherited : "", " \t\n");
    unsetenv("VALGRIND_OPTS");
    settings->program =
        options_parse_leading(command, options, argc, argv, &settings->valgrind_options);
    settings->is_stable |= settings->is_repeatable;
    settings->has_benchmarks = value_of(&settings->valgrind_options, BENCH_OPTION) != NULL;
    if (settings->has_benchmarks && settings->hiding.patterns.count > 0 && !settings->html &&
        !settings->flame)
        options_fail(command, "with --bench, --hide is for --html and --flame");
    const char *tool = value_of(&settings->valgrind_options, "--tool=");
    if (tool && strcmp(tool, "arcgrind") != 0)
        fail("--tool=%s would not run Arcgrind", tool);
    if (settings->lacks_source && !settings->html && !settings->flame)
        options_fail(command, "--no-source is for --html and --flame");
    if (settings->html)
        output_check(settings->html);
    if (settings->flame)
        output_check(settings->flame);
    if (settings->revision && strpbrk(settings->revision, "\r\n"))
        options_fail(command, "--revision takes one line of text");
    if (settings->is_script) {
        scripts_prepare(&settings->variables, &settings->valgrind_options, settings->is_stable);
        list_add(&settings->hiding.patterns, RUNTIME_PATTERN);
    }
}

const char *run_option(const RunSettings *settings, const char *prefix)
{
    return value_of(&settings->valgrind_options, prefix);
}

void run_finish(RunSettings *settings, int status)
{
    hiding_finish(&settings->hiding);
    list_free(&settings->variables);
    list_free(&settings->valgrind_options);
    output_flush_stdout();
    process_exit_like(status);
}

static int run(int argc, char **argv)
{
    RunSettings settings = {0};
    run_parse(&settings, &run_command, (Option){0}, argc, argv);
    run_finish(&settings, run_profile(&settings));
}

const Command run_command = {"run", "PROGRAM [ARGUMENT...]",
                             "Profile a program and show its costliest functions",
                             "--cache-sim=yes --flame=flame.html ./program input.txt", run};
