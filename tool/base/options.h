// SPDX-License-Identifier: GPL-2.0-or-later
// The command line. Nothing here changes once the program runs.
//
// A new option is a field here and an entry in the table of options.c, which gives its default, its
// parser and its line of --help. A test holds the manual and the man page to that table.
#ifndef ARCGRIND_BASE_OPTIONS_H
#define ARCGRIND_BASE_OPTIONS_H

#include "tool/base/cache_geometry.h"
#include "tool/base/inheritance.h"
#include "tool/base/option_values.h"

enum { MAX_SEPARATION = 1000 };

typedef enum { SYSTIME_OFF, SYSTIME_MSEC, SYSTIME_USEC, SYSTIME_NSEC } SystimeUnit;

// The last two mean the same.
typedef enum { DIRECT_NO, DIRECT_YES, DIRECT_ALWAYS } DirectMode;

typedef struct {
    const HChar *out_file, *stacks_file, *stacks_event;
    Bool dump_line, dump_instr, compress_strings, compress_pos, combine_dumps, stacks;
    Bool has_paths; // for either kind of stacks
    Long dump_every_bb, stacks_max_nodes;
    Bool instr_atstart, collect_atstart, collect_jumps, collect_bus, collect_alloc;
    Bool collect_heap, collect_data, follows_heap; // the last for either of the others
    Bool has_benchmarks, bench_has_all_threads, fixed_random, fixed_cpu, fixed_clock;
    SystimeUnit systime;
    Bool timeline;
    Long timeline_calls;
    Bool separate_threads, skip_plt, skip_direct_rec, inline_frames, perf_map;
    DirectMode direct;
    Long direct_code_kb;
    Bool check_ir, trace_copies;
    Long separate_callers, separate_recs;
    Int most_callers; // that any function is separated by
    Bool cache_sim, branch_sim, simulate_wb, simulate_hwpref, cacheuse, host_geometry;
    CacheGeometry i1, d1, ll;
    Inheritance inherited;
} Options;

extern Options options;

// The table, in the order of --help. An entry with no name ends it.
extern const Option option_table[];

void options_set_defaults(void);
Bool options_parse(const HChar *argument);
// Applies what one option implies for another, and refuses what cannot be combined.
void options_finish(void);
// Whether the user gave the option of this name, as opposed to leaving it at its default.
Bool options_is_given(const HChar *name);

#endif
