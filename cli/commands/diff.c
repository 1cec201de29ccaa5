// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind diff: what got slower or faster, and a gate for CI.
#include "commands/commands.h"

#include "base/message.h"
#include "base/text.h"
#include "gate/evidence.h"
#include "reports/benchmark_comparison.h"
#include "reports/budget_lines.h"
#include "reports/comparison.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_LIMIT = 20, DEFAULT_LIMIT_FOR_LABEL = 5 };
enum { BY_DEFAULT = -1, BY_SELF, BY_INCLUSIVE };

typedef struct {
    const char *events;
    int format;
    int grouping;
    Scrutiny scrutiny;
    bool is_bisecting;
    Listing listing;
    Limits limits;
    Budgets budgets;
    List functions;
    Hiding hiding;
} Settings;

static void prepare_gate(Settings *settings, const Profile *old, const Profile *new)
{
    hiding_finish(&settings->hiding);
    limits_resolve(&settings->limits, settings->events, old, new);
    evidence_check_pair(old, new, settings->scrutiny);
    evidence_check_events(&settings->limits, new);
    budgets_resolve(&settings->budgets, settings->events, new);
}

static void judge_budgets(Settings *settings, const FunctionGate *gate, char **new_path)
{
    if (settings->functions.count == 0)
        budgets_judge_total(&settings->budgets, gate->changes->new.profile,
                            (Operands){new_path, 1});
    for (size_t i = 0; settings->functions.count > 0 && i < gate->count; i++) {
        const Change *change = &gate->items[i].change;
        budgets_judge_function(&settings->budgets, change->pair.new->symbol.name,
                               change->pair.new->inclusive, change->figures.new.calls);
    }
}

// To a bisection, a commit without the benchmark is neither good nor bad.
static void refuse_if_only_missing(const BenchmarkGate *gate)
{
    const Benchmark *missing = NULL;
    for (const BenchmarkPair *pair = gate->pairs; pair < gate->pairs + gate->count; pair++) {
        if (pair->outcome == OUTCOME_FAILED && pair->new)
            return;
        missing = pair->outcome == OUTCOME_FAILED ? pair->old : missing;
    }
    if (missing)
        fail("%s lacks the benchmark %s (see --allow-missing)", gate->new->whole->first_path,
             benchmark_name(missing));
}

// Git takes any other error for a bad commit.
static void skip_on_trouble(int status, void *data)
{
    enum { EXIT_SKIP_COMMIT = 125 };
    (void)data;
    if (status == EXIT_TROUBLE) {
        fflush(NULL);
        _exit(EXIT_SKIP_COMMIT);
    }
}

// Both of these return whether a gate failed.
static bool compare_functions(Settings *settings, char **paths)
{
    Limits *limits = &settings->limits;
    Profile *old = commands_load((Operands){paths, 1}, NO_POSITIONS, &settings->hiding, NULL);
    Profile *new = commands_load((Operands){paths + 1, 1}, NO_POSITIONS, &settings->hiding, NULL);
    prepare_gate(settings, old, new);
    if (!settings->scrutiny.allows_missing)
        evidence_check_benchmarks(old, new, settings->scrutiny.is_gate);
    FunctionGate gate =
        function_gate_run(old, new, &settings->functions, limits, &settings->listing);
    judge_budgets(settings, &gate, paths + 1);
    bool has_failed = budgets_conclude(&settings->budgets) || function_gate_has_failed(&gate);
    Screen screen = commands_screen(settings->format);
    if (settings->format == FORMAT_JSON)
        comparison_print_json(&gate, limits, &settings->budgets);
    else
        comparison_print(&gate, limits, &screen);
    function_gate_free(&gate);
    profile_free(old);
    profile_free(new);
    return has_failed;
}

static bool compare_benchmarks(Settings *settings, char **paths)
{
    Grouping grouping = (Grouping)settings->grouping;
    Benchmarks old = commands_load_benchmarks((Operands){paths, 1}, grouping, &settings->hiding);
    Benchmarks new =
        commands_load_benchmarks((Operands){paths + 1, 1}, grouping, &settings->hiding);
    prepare_gate(settings, old.whole, new.whole);
    evidence_check_labels(&old, limits_have_gate(&settings->limits));
    evidence_check_labels(&new, settings->scrutiny.is_gate);
    BenchmarkGate gate = {.old = &old,
                          .new = &new,
                          .limits = &settings->limits,
                          .listing = settings->listing,
                          .allows_missing = settings->scrutiny.allows_missing};
    benchmark_gate_run(&gate);
    budgets_judge_labels(&settings->budgets, &new);
    bool is_over_budget = budgets_conclude(&settings->budgets);
    bool has_failed = is_over_budget || benchmark_gate_has_failed(&gate);
    if (settings->is_bisecting && !is_over_budget)
        refuse_if_only_missing(&gate);
    Screen screen = commands_screen(settings->format);
    if (settings->format == FORMAT_JSON)
        benchmark_comparison_print_json(&gate, &settings->budgets);
    else
        benchmark_comparison_print(&gate, &screen);
    benchmark_gate_free(&gate);
    benchmarks_free(&old);
    benchmarks_free(&new);
    return has_failed;
}

static void refuse_contradictions(const Settings *settings)
{
    bool has_functions = settings->functions.count > 0;
    if (has_functions && settings->grouping != GROUP_BY_FUNCTION)
        options_fail(&diff_command, "--function is for --by=function");
    if (settings->listing.is_per_call && !has_functions && settings->grouping != GROUP_BY_LABEL)
        options_fail(&diff_command, "--per-call is for --by=label and for --function");
}

static int diff(int argc, char **argv)
{
    Settings settings = {.listing.limit = OPTION_UNSET};
    Listing *listing = &settings.listing;
    int order = BY_DEFAULT;
    bool as_json = false;
    const Option options[] = {
        EVENTS_OPTION(&settings.events),
        BY_OPTION(&settings.grouping),
        {"fail-above", 0, "[EVENT:][LABEL:]PERCENT", limits_option_share, &settings.limits,
         "exit 1 if a cost grew by more; may be repeated"},
        BUDGET_OPTION(&settings.budgets),
        {"floor", 0, "[EVENT:]N", limits_option_floor, &settings.limits,
         "ignore changes of N or less; may be repeated"},
        {"per-call", 0, NULL, option_flag, &listing->is_per_call,
         "compare the cost of one call of a label or function"},
        {"allow-missing", 0, NULL, option_flag, &settings.scrutiny.allows_missing,
         "accept that a benchmark has gone or was skipped"},
        ALLOW_UNSEEN_OPTION(&settings.scrutiny.allows_unseen),
        {"bisect", 0, NULL, option_flag, &settings.is_bisecting,
         "exit 125 in place of 2, for 'git bisect run'"},
        {"function", 'f', "NAME", option_list, &settings.functions,
         "show and gate this function instead; may be repeated"},
        {"sort", 's', "self|inclusive", option_choice, &order,
         "the cost to list (default: self; with -f: inclusive)"},
        {"limit", 'n', "N", option_count, &listing->limit,
         "at most N functions, 0 for all (default: 20; JSON: 0)"},
        {"threshold", 't', "PERCENT", option_percent, &listing->threshold,
         "leave out changes below this share of the old total"},
        HIDE_OPTION(&settings.hiding),
        NAMES_OPTION,
        FORMAT_OPTION(&settings.format),
        JSON_OPTION(&as_json),
        {0},
    };
    // Ahead of the options, since a mistake in those says nothing about a commit either.
    for (int i = 1; i < argc; i++) {
        if (strlen(argv[i]) >= strlen("--bi") && text_after("--bisect", argv[i]))
            on_exit(skip_on_trouble, NULL);
    }
    Operands files = options_parse(&diff_command, options, argc, argv);
    if (files.count != 2)
        options_fail(&diff_command, "expected two files; 'arcgrind merge' makes one of several");
    refuse_contradictions(&settings);
    settings.scrutiny.is_gate =
        limits_have_gate(&settings.limits) || limits_have_gate(&settings.budgets.limits);
    if (settings.is_bisecting && !settings.scrutiny.is_gate)
        options_fail(&diff_command, "--bisect needs a limit, or every commit would be good");
    settings.budgets.is_per_call = listing->is_per_call;
    settings.format = commands_choose_format(&diff_command, settings.format, as_json);
    bool is_by_function = settings.grouping == GROUP_BY_FUNCTION;
    uint64_t default_limit = is_by_function ? DEFAULT_LIMIT : DEFAULT_LIMIT_FOR_LABEL;
    if (listing->limit == OPTION_UNSET)
        listing->limit = settings.format == FORMAT_JSON ? 0 : default_limit;
    listing->is_inclusive =
        order == BY_DEFAULT ? settings.functions.count > 0 : order == BY_INCLUSIVE;

    bool has_failed = is_by_function ? compare_functions(&settings, files.items)
                                     : compare_benchmarks(&settings, files.items);
    Screen screen = commands_screen(settings.format);
    if (settings.format != FORMAT_JSON)
        budget_lines_print(&settings.budgets, &screen);
    budgets_free(&settings.budgets);
    limits_free(&settings.limits);
    list_free(&settings.functions);
    return has_failed ? EXIT_REGRESSION : EXIT_SUCCESS;
}

const Command diff_command = {"diff", "OLD NEW",
                              "Show which functions got slower or faster, and gate on it",
                              "--fail-above=1% main.out branch.out", diff};
