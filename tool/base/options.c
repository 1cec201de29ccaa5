// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/options.h"

#include "pub_tool_options.h"

Options options;

static void parse_systime(const Option *option, const HChar *argument, const HChar *text)
{
    static const SystimeUnit units[] = {SYSTIME_OFF, SYSTIME_MSEC, SYSTIME_MSEC, SYSTIME_USEC,
                                        SYSTIME_NSEC};
    options.systime = units[option_find_choice(option, argument, text)];
}

// The kinds of value. FIELD does not compile unless the field has the type that the parser stores.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type
#define FIELD(type, field) .target = _Generic(&options.field, type * : &options.field)
#define EITHER(field, words) .parse = option_parse_switch, .values = (words), FIELD(Bool, field)
#define SWITCH(field) EITHER(field, "no|yes")
#define CHOICE(field, words) .parse = option_parse_choice, .values = (words), FIELD(UInt, field)
#define TEXT(field, what) .parse = option_parse_text, .values = (what), FIELD(const HChar *, field)
#define NUMBER(field, low, high)                                                                   \
    .parse = option_parse_number, .values = "<n>", .lowest = (low), .highest = (high),             \
    FIELD(Long, field)
#define GEOMETRY(field)                                                                            \
    .parse = option_parse_geometry, .values = "<size>,<assoc>,<line_size>",                        \
    FIELD(CacheGeometry, field)
#define RULE(which, what) .parse = option_parse_rule, .values = (what), .rule = {.kind = (which)}
#define TRIGGER(trigger)                                                                           \
    .parse = option_parse_rule, .values = "<fn>", .rule = {SET_TRIGGER, .value = (trigger)}
#define SEPARATION(which)                                                                          \
    .parse = option_parse_numbered_rule, .values = "<fn>", .highest = MAX_SEPARATION,              \
    .rule = {.kind = (which)}

// Each entry is the name, the default, the help and the kind of value.
const Option option_table[] = {
    {"--callgrind-out-file", "callgrind.out.%p", "name of the profile, with %p and %q{VAR}",
     TEXT(out_file, "<file>"), .heading = "output"},
    {"--dump-line", "yes", "costs per source line", SWITCH(dump_line)},
    {"--dump-instr", "no", "costs per instruction", SWITCH(dump_instr)},
    {"--compress-strings", "yes", "refer to repeated names by number", SWITCH(compress_strings)},
    {"--compress-pos", "yes", "write positions as differences", SWITCH(compress_pos)},
    {"--combine-dumps", "no", "put all parts and threads in one file", SWITCH(combine_dumps)},
    {"--stacks", "no", "record every path of calls in the profile", SWITCH(stacks)},
    {"--stacks-out-file", NULL, "also write folded stacks, for flame graphs",
     TEXT(stacks_file, "<file>")},
    {"--stacks-event", "Ir", "the event that the stacks show", TEXT(stacks_event, "<event>"),
     .needs = "--stacks-out-file"},
    {"--stacks-max-nodes", "20000000", "the most paths that are recorded",
     NUMBER(stacks_max_nodes, 1, OPTION_NO_LIMIT)},
    {"--timeline", "no", "record when calls ran, and what threads waited for", SWITCH(timeline)},
    {"--timeline-calls", "200000", "the most calls that it keeps",
     NUMBER(timeline_calls, 100, 100000000), .needs = "--timeline"},

    {"--dump-every-bb", "0", "after every <n> basic blocks; 0 is never",
     NUMBER(dump_every_bb, 0, OPTION_NO_LIMIT),
     .heading = "when to write a part (<fn> may hold * and ?)"},
    {"--dump-before", NULL, "when <fn> is called", TRIGGER(ON_CALL_DUMP)},
    {"--dump-after", NULL, "when <fn> returns", TRIGGER(ON_RETURN_DUMP)},
    {"--zero-before", NULL, "drop the costs so far when <fn> is called", TRIGGER(ON_CALL_ZERO)},

    {"--instr-atstart", "yes", "instrument from the first instruction", SWITCH(instr_atstart),
     .heading = "what to collect"},
    {"--collect-atstart", "yes", "collect from the start of each thread", SWITCH(collect_atstart)},
    {"--toggle-collect", NULL, "flip collection while <fn> runs", TRIGGER(ON_CALL_TOGGLE),
     .implies = "--collect-atstart=no"},
    {"--collect-inside", NULL,
     "collect while <fn> runs, and in the threads and processes that it starts",
     TRIGGER(ON_CALL_COLLECT), .implies = "--collect-atstart=no"},
    {"--bench", NULL, "the same, with a labelled part for each outermost call",
     TRIGGER(ON_CALL_COLLECT | ON_CALL_BENCH), .implies = "--collect-atstart=no"},
    {"--bench-exclude", NULL, "leave the calls of <fn> out of benchmarks", TRIGGER(ON_CALL_EXCLUDE),
     .needs = "--bench"},
    {"--bench-threads", "started", "which threads a benchmark is charged for",
     EITHER(bench_has_all_threads, "started|all")},
    {"--collect-alloc", "no", "count allocations and their bytes", SWITCH(collect_alloc)},
    {"--collect-heap", "no", "... and who holds the heap at its peak", SWITCH(collect_heap)},
    {"--collect-jumps", "no", "count the jumps within functions", SWITCH(collect_jumps),
     .alias = "--trace-jump"},
    {"--collect-bus", "no", "count atomic instructions, as Ge", SWITCH(collect_bus)},
    {"--collect-systime", "no", "count and time system calls", .parse = parse_systime,
     .values = "no|yes|msec|usec|nsec"},

    {"--inline-frames", "no", "show inlined functions", SWITCH(inline_frames),
     .heading = "what counts as one function"},
    {"--perf-map", "yes", "name generated code from /tmp/perf-PID.map", SWITCH(perf_map)},
    {"--separate-threads", "no", "one profile per thread", SWITCH(separate_threads)},
    {"--separate-callers", "0", "tell functions apart by <n> callers",
     NUMBER(separate_callers, 0, MAX_SEPARATION)},
    {"--separate-callers<n>", NULL, "the same, for <fn> alone", SEPARATION(SET_CALLERS)},
    {"--separate-recs", "2", "tell <n> levels of recursion apart",
     NUMBER(separate_recs, 0, MAX_SEPARATION)},
    {"--separate-recs<n>", NULL, "the same, for <fn> alone", SEPARATION(SET_RECURSION)},
    {"--skip-plt", "yes", "charge PLT stubs to their callers", SWITCH(skip_plt)},
    {"--skip-direct-rec", "no", "hide the calls of a function to itself", SWITCH(skip_direct_rec)},
    {"--fn-skip", NULL, "charge <fn> to its callers", RULE(SKIP_FUNCTION, "<fn>")},
    {"--obj-skip", NULL, "the same, for every function of an object", RULE(SKIP_OBJECT, "<path>")},

    {"--branch-sim", "no", "simulate branch prediction", SWITCH(branch_sim),
     .heading = "simulators"},
    {"--cache-sim", "no", "simulate the caches", SWITCH(cache_sim), .alias = "--simulate-cache"},
    {"--simulate-wb", "no", "... and count write-backs", SWITCH(simulate_wb),
     .implies = "--cache-sim=yes"},
    {"--simulate-hwpref", "no", "... with a stream prefetcher", SWITCH(simulate_hwpref),
     .implies = "--cache-sim=yes"},
    {"--cacheuse", "no", "... and measure how well lines are used", SWITCH(cacheuse),
     .implies = "--cache-sim=yes"},
    {"--collect-data", "no", "... and say which data misses", SWITCH(collect_data)},
    {"--cache-geometry", "fixed", "where the next three defaults come from",
     EITHER(host_geometry, "fixed|host"), .implies = "--cache-sim=yes"},
    {"--I1", "32768,8,64", "the instruction cache", GEOMETRY(i1), .implies = "--cache-sim=yes"},
    {"--D1", "32768,8,64", "the data cache", GEOMETRY(d1), .implies = "--cache-sim=yes"},
    {"--LL", "8388608,16,64", "the last-level cache", GEOMETRY(ll), .alias = "--L2",
     .implies = "--cache-sim=yes"},

    {"--fixed-random", "no", "give the program the same random bytes in each run",
     SWITCH(fixed_random), .heading = "counts that repeat"},
    {"--fixed-cpu", "no", "show the program the same processor on each machine", SWITCH(fixed_cpu)},
    {"--fixed-clock", "no", "derive the program's clocks from its instructions",
     SWITCH(fixed_clock)},

    {"--direct", "yes", "run code as copies of its own instructions, with the same counts",
     CHOICE(direct, "no|yes|always"), .heading = "speed"},

    // These are in --help-debug.
    {"--check-ir", "no", SWITCH(check_ir)},
    {"--direct-code-kb", "1048576", NUMBER(direct_code_kb, 16, 1 << 20)},
    {"--trace-copies", "no", SWITCH(trace_copies)},
    {INHERITANCE_OPTION, .parse = inheritance_parse, FIELD(Inheritance, inherited)},
    {.name = NULL},
};

static Bool is_given[COUNT_OF(option_table)];

static Bool starts_with(const HChar *text, const HChar *prefix)
{
    return VG_STREQN(VG_(strlen)(prefix), text, prefix);
}

// The text for the parser if the argument is for the option of this name, and otherwise NULL.
static const HChar *text_after(const HChar *argument, const HChar *name)
{
    if (!name)
        return NULL;
    const HChar *number = VG_(strstr)(name, NUMBER_IN_NAME);
    SizeT length = number ? (SizeT)(number - name) : VG_(strlen)(name);
    if (!VG_STREQN(length, argument, name))
        return NULL;
    if (argument[length] == '=')
        return number ? NULL : argument + length + 1;
    return number ? argument + length : NULL;
}

// Returns the option that took the argument, or NULL.
static const Option *apply(const HChar *argument)
{
    for (const Option *option = option_table; option->name; option++) {
        const HChar *text = text_after(argument, option->name);
        if (!text)
            text = text_after(argument, option->alias);
        if (text) {
            option->parse(option, argument, text);
            return option;
        }
    }
    return NULL;
}

static void refuse_undocumented(const HChar *argument)
{
    static const HChar *const prefixes[] = {
        "--compress-mangled", "--ct-verbose",       "--ct-vstart",
        "--dump-bb",          "--fn-group",         "--mangle-names",
        "--pop-on-jump",      "--simulate-sectors", "--separate-callers=auto",
    };
    for (UInt i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(argument, prefixes[i]))
            options_refuse(argument, "Arcgrind does not have this undocumented Callgrind option.");
}

void options_set_defaults(void)
{
    for (const Option *option = option_table; option->name; option++)
        if (option->initial)
            option->parse(option, option->name, option->initial);
}

Bool options_parse(const HChar *argument)
{
    // The core also offers options that are changed during the run, which ours cannot be.
    if (VG_(Clo_Mode)() != cloP)
        return False;
    refuse_undocumented(argument);
    const Option *option = apply(argument);
    if (!option)
        return False;
    is_given[option - option_table] = True;
    if (option->implies)
        apply(option->implies);
    return True;
}

Bool options_is_given(const HChar *name)
{
    for (const Option *option = option_table; option->name; option++)
        if (VG_STREQ(option->name, name))
            return is_given[option - option_table];
    VG_(tool_panic)("no option has this name");
}

static void finish_benchmarks(void)
{
    options.has_benchmarks = options_is_given("--bench");
    if (options.bench_has_all_threads && !options.has_benchmarks)
        options_refuse("--bench-threads=all", "It needs --bench.");
    if (!options.has_benchmarks)
        return;
    if (options.separate_threads || options.collect_atstart || options_is_given("--collect-inside"))
        options_refuse("--bench", "It does not go with --separate-threads=yes, "
                                  "--collect-atstart=yes or --collect-inside.");
    options.combine_dumps |= !options_is_given("--combine-dumps");
}

static void turn_on_for(Bool is_wanted, const HChar *wanting, Bool *needed, const HChar *name)
{
    if (is_wanted && !*needed && options_is_given(name))
        options_refuse(wanting, "It contradicts %s=no.", name);
    *needed |= is_wanted;
}

static void finish_heap(void)
{
    turn_on_for(options.collect_heap, "--collect-heap", &options.collect_alloc, "--collect-alloc");
    turn_on_for(options.collect_data, "--collect-data", &options.cache_sim, "--cache-sim");
    options.follows_heap = options.collect_heap || options.collect_data;
}

void options_finish(void)
{
    for (const Option *option = option_table; option->name; option++)
        if (option->needs && options_is_given(option->name) && !options_is_given(option->needs))
            options_refuse(option->name, "It needs %s.", option->needs);

    finish_benchmarks();

    if (options.timeline && !options.instr_atstart)
        options_refuse("--timeline=yes", "It does not go with --instr-atstart=no.");

    options.has_paths = options.stacks || options.stacks_file;
    if (options_is_given("--stacks-max-nodes") && !options.has_paths)
        options_refuse("--stacks-max-nodes", "It needs --stacks=yes or --stacks-out-file.");

    finish_heap();
    if (!options.cache_sim)
        options.cacheuse = options.simulate_wb = options.simulate_hwpref = False;
    if (options.cacheuse && (options.simulate_wb || options.simulate_hwpref)) {
        VG_(fmsg)("Warning: --cacheuse=yes turns off --simulate-wb and --simulate-hwpref.\n");
        options.simulate_wb = options.simulate_hwpref = False;
    }
    // Every cost line of the format starts with a position.
    options.dump_line |= !options.dump_instr;
    if (!options_is_given(INHERITANCE_OPTION))
        options.inherited = inheritance_of_first_process();

    function_rules_set_defaults((FunctionOptions){.callers = options.separate_callers,
                                                  .recursion_levels = options.separate_recs});
    options.most_callers = (Int)function_rules_most_callers();
}
