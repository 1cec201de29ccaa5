// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/parts.h"

#include "dump.h"
#include "pub_tool_options.h"
#include "tool/control/ending.h"
#include "tool/control/path_costs.h"
#include "tool/control/timeline_process.h"
#include "tool/model/path_contexts.h"
#include "tool/model/thread_profiles.h"
#include "tool/output/destinations.h"
#include "tool/output/file_header.h"
#include "tool/output/folded.h"
#include "tool/output/summary.h"
#include "tool/output/unseen_allocators.h"
#include "tool/runtime/data_misses.h"
#include "tool/runtime/heap_peaks.h"
#include "tool/runtime/simulators.h"
#include "tool/runtime/threads.h"

static Part part;
static ULong written_total[MAX_EVENTS];
static ULong last_periodic_dump;
// These three cover the process's earlier images too.
static Bool has_written, has_failed;
static UInt highest_thread;

void parts_init(void)
{
    file_header_init();
    path_contexts_listen(path_costs_add);
    if (options.stacks_file)
        folded_init();
    part.number = options.inherited.next_part;
    part.lineage = options.inherited.lineage;
    has_written = options.inherited.has_written && destination_is_inherited(OUTPUT_PROFILE);
    has_failed = options.inherited.has_failed != 0;
    highest_thread = options.inherited.highest_thread;
}

static Writer *open_part(const ThreadProfile *profile, Bool is_last)
{
    part.starts_file =
        !options.combine_dumps || !has_written || !destination_has_data(OUTPUT_PROFILE);
    part.is_in_main_file =
        !part.lineage.parent && (options.combine_dumps || (is_last && !profile->thread_number));
    if (!part.starts_file)
        return destination_open_to_append(OUTPUT_PROFILE);
    if (options.combine_dumps)
        return destination_open(OUTPUT_PROFILE, 0, 0);
    highest_thread = MAX(highest_thread, profile->thread_number);
    return destination_open(OUTPUT_PROFILE, is_last ? 0 : part.number, profile->thread_number);
}

typedef struct {
    const HChar *trigger; // NULL for a benchmark's own
    Name *label;          // that the program has given, or NULL
    Bool is_last;
    UInt left_in_image;     // how many threads' parts are to come, if no others will follow
    PartListener *listener; // or NULL
    Bool is_for_benchmarks; // whether it takes their profiles, or the others
    UInt profiles_written;
} Writing;

static const HChar *trigger_of(const Writing *writing, const Name *benchmark)
{
    return writing->trigger || !benchmark ? writing->trigger
                                          : names_format("--bench=%s", benchmark->text)->text;
}

static Bool write_profile(ThreadProfile *profile, void *closure)
{
    Writing *writing = closure;
    if (writing->is_for_benchmarks != (profile->label.name != NULL))
        return False;
    path_contexts_gather(profile);
    thread_profile_fold(profile);
    ULong total[MAX_EVENTS] = {0};
    thread_profile_add_total(profile, total);

    part.label = profile->label;
    if (writing->label)
        part.label = (Label){writing->label, .calls = 1, .excluded = part.label.excluded,
                             .was_skipped = part.label.was_skipped};
    if (part.label.name && !part.label.calls && !part.label.excluded && cost_is_zero(total))
        return True;
    part.trigger = trigger_of(writing, profile->label.name);
    part.ends_image = writing->left_in_image && !--writing->left_in_image;

    Writer *writer = open_part(profile, writing->is_last);
    dump_part(writer, profile, &part, total);
    const HChar *failure = writer_close(writer);
    if (failure) {
        has_failed = True;
    } else {
        if (!part.lineage.parts++ && !part.lineage.parent && !part.is_in_main_file)
            destination_remove_earlier_profile();
        has_written = True;
        cost_add(written_total, total);
        data_misses_clear(profile);
        if (options.stacks_file)
            folded_gather(profile);
        profile->label.excluded = profile->label.was_skipped = 0;
        if (!writing->label)
            profile->label = (Label){.name = profile->label.name};
    }
    part.number += writing->is_for_benchmarks;
    // Combined, the parts of all threads go to the file of the first.
    if (writing->listener && (failure || !options.combine_dumps || !writing->profiles_written++))
        writing->listener(writer_path(writer), failure);
    return !failure;
}

// From here on, whatever runs must list itself in its profile again.
static void start_afresh(void)
{
    arcs_disarm_all();
    callstack_refresh();
    part.first_block = part.last_block;
}

// Threads share the number of a part. Benchmarks come first, and each has its own.
static void write_part(ThreadProfile *only, Writing writing)
{
    callstack_settle(NULL);
    heap_peaks_charge(only);
    threads_update_names(only);
    unseen_allocators_check_objects(writing.left_in_image > 0);
    functions_complete();
    Bool is_benchmark = only && only->label.name;
    if (is_benchmark || (options.has_benchmarks && !only)) {
        Writing benchmarks = {only ? writing.trigger : NULL, writing.label,
                              .listener = writing.listener, .is_for_benchmarks = True};
        thread_profiles_visit(only, write_profile, &benchmarks);
    }
    if (!is_benchmark) {
        thread_profiles_visit(only, write_profile, &writing);
        part.number++;
    }
    start_afresh();
}

void parts_dump(ThreadProfile *only, const HChar *trigger)
{
    write_part(only, (Writing){.trigger = trigger});
}

void parts_dump_labelled(ThreadProfile *only, Name *label)
{
    write_part(only, (Writing){.trigger = names_format("Client Request: %s", label->text)->text,
                               .label = label});
}

void parts_dump_and_tell(const HChar *trigger, PartListener *listener)
{
    write_part(NULL, (Writing){.listener = listener, .trigger = trigger});
}

void parts_zero(ThreadProfile *only)
{
    callstack_settle(NULL);
    heap_peaks_charge(only);
    data_misses_clear_all(only);
    thread_profiles_clear(only);
    if (only)
        only->label.was_zeroed = True;
    start_afresh();
}

void parts_note_blocks(ULong blocks)
{
    part.last_block = blocks;
    if (options.dump_every_bb && blocks - last_periodic_dump >= (ULong)options.dump_every_bb) {
        HChar trigger[48];
        VG_(sprintf)(trigger, "--dump-every-bb=%lld", options.dump_every_bb);
        last_periodic_dump = blocks;
        parts_dump(NULL, trigger);
    }
}

ULong parts_blocks(void)
{
    return part.last_block;
}

UInt parts_next_number(void)
{
    return part.number;
}

void parts_note_child(ThreadId tid)
{
    if (options.timeline)
        timeline_note_fork(tid, part.lineage);
    part.lineage.children++;
}

void parts_restart(void)
{
    lineage_enter_child(&part.lineage);
    simulators_finish();
    parts_zero(NULL);
    folded_clear();
    cost_clear(written_total);
    part.number = 1;
    has_written = has_failed = False;
    highest_thread = 0;
    destinations_enter_child();
}

static void write_everything(const HChar *trigger, Bool is_last)
{
    UInt number = is_last ? 0 : part.number;
    if (options.timeline)
        timeline_end_image();
    simulators_finish();
    write_part(NULL,
               (Writing){.trigger = trigger,
                         .is_last = is_last,
                         .left_in_image = options.separate_threads ? thread_profiles_count() : 1});
    if (call_tree_overflowed())
        VG_(fmsg)("Warning: the stacks reached --stacks-max-nodes=%lld. Further paths "
                  "are recorded without their callers.\n",
                  options.stacks_max_nodes);
    if (!options.stacks_file)
        return;
    Writer *writer = destination_open(OUTPUT_STACKS, number, 0);
    folded_write(writer);
    if (writer_close(writer))
        has_failed = True;
    else
        folded_clear();
}

void parts_before_exec(Inheritance *inheritance, NextImage next)
{
    if (next.fate != IMAGE_TRACED)
        part.unseen_exec = names_format("%s %s", next.fate == IMAGE_NATIVE ? "native" : "untraced",
                                        next.path->text);
    write_everything("exec", False);
    part.unseen_exec = NULL;
    inheritance->lineage = part.lineage;
    inheritance->next_part = part.number;
    inheritance->has_written = has_written;
    inheritance->has_failed = has_failed;
    inheritance->highest_thread = highest_thread;
    destinations_hand_over(inheritance, next.fate == IMAGE_TRACED);
    file_header_hand_over(inheritance);
}

void parts_finish(void)
{
    part.ending = ending_describe();
    write_everything("Program termination", True);
}

void parts_conclude(void)
{
    if (has_failed)
        VG_(exit)(1);
    if (VG_(clo_verbosity) > 0)
        summary_print(written_total);
}
