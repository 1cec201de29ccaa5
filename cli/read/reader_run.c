// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_run.h"

#include "base/text.h"
#include "names/spelling.h"

#include <string.h>

bool reader_run_comment(Reader *reader, const char *line)
{
    Part *part = &reader->part;
    const char *value = NULL;
    bool is_valid = true;
    if ((value = text_after(line, "# label="))) {
        part->label = *skip_blanks(value) ? name_of(skip_blanks(value)) : NULL;
    } else if ((value = text_after(line, "# label-calls="))) {
        reader->has_label_calls = true;
        is_valid = parse_number(value, &part->label_calls);
    } else {
        is_valid =
            origin_read_comment(&part->origin, line) && run_facts_read_comment(&part->facts, line);
    }
    return is_valid || lines_reject(&reader->lines, "expected a number in '%.60s'", line);
}

// A program's own text stays as it is, even if it ends like the name of a clone.
static void complete_label(Reader *reader, const char *trigger)
{
    Part *part = &reader->part;
    const char *request = text_after(trigger, "Client Request:");
    if (!part->label && request && *skip_blanks(request))
        part->label = name_of(skip_blanks(request));
    part->is_label_a_function = part->label && !request;
    if (part->is_label_a_function) {
        part->label = spelling_across_builds(part->label);
        map_number(&reader->profile->benchmark_names, &part->label);
    }
    if (!part->label || !reader->has_label_calls)
        part->label_calls = part->label != NULL;
}

void reader_warn_incomplete(Reader *reader, const char *sign)
{
    message("%s: warning: %s, so the profile is incomplete", reader->lines.path, sign);
    reader->reading->profile->traits[TRAIT_INCOMPLETE] = true;
}

void reader_run_end_process(Reader *reader)
{
    const ProcessScope *process = &reader->process;
    if (process->needs_end && !process->has_terminated && !process->is_at_exec)
        reader_warn_incomplete(reader, "a process was killed or is still running");
    reader->process = (ProcessScope){0};
}

// One part alone may be a dump in a file of its own, which no ending follows.
static void follow_process(Reader *reader, const char *trigger)
{
    ProcessScope *process = &reader->process;
    if (process->pid != reader->part.pid)
        reader_run_end_process(reader);
    process->pid = reader->part.pid;
    process->needs_end |= process->has_part || text_after(trigger, "--bench=");
    process->has_part = true;
    process->has_terminated |= strcmp(trigger, "Program termination") == 0;
    process->is_at_exec = strcmp(trigger, "exec") == 0;
}

// Whoever asks for single calls gets the peak of each.
static void choose_peak(Reader *reader)
{
    int event = events_index(&reader->profile->events, name_of(PEAK_EVENT));
    if (event >= 0 && reader->has_summary && !reader->profile->keeps_each_peak &&
        !(label_choice && strstr(label_choice, " #")) &&
        !peak_chooser_wants(&reader->reading->peaks, &reader->part, reader->summary[event]))
        reader->dropped_event = (size_t)event + 1;
}

static void count_peaks(Reader *reader)
{
    int event = events_index(&reader->profile->events, name_of(PEAK_EVENT));
    bool has_peak =
        event >= 0 && reader->sums[event] > 0 && reader->profile == reader->reading->profile;
    reader->part.facts.peaks = has_peak ? larger(reader->part.facts.peaks, 1) : 0;
}

bool reader_run_place_part(Reader *reader)
{
    Part *part = &reader->part;
    if (reader->has_placed_part)
        return true;
    reader->has_placed_part = true;
    choose_peak(reader);
    complete_label(reader, part->trigger ? part->trigger : "");
    if (!part->command)
        part->command = reader->command;
    Ledger *ledger = &reader->reading->ledger;
    if (ledger_has_part(ledger, &part->origin))
        return lines_reject(&reader->lines, "this part of the run has been read already");
    // The files of a run have been looked at before, but a pipe has not.
    if (part->origin.starts_main_file && origin_is_known(&part->origin))
        ledger_expect_whole(ledger, part->origin.run, name_of(part->path));
    if (!label_chooser_wants(&reader->reading->chooser, part)) {
        const Events *events = &reader->profile->events;
        reader->profile = profile_new(NO_POSITIONS);
        profile_set_events(reader->profile, events->names, events->count);
        part->facts.excluded = part->facts.other_threads = 0;
        part->facts.skipped = NULL;
    }
    return true;
}

bool reader_run_drop_unwanted(Reader *reader)
{
    bool is_unwanted = reader->profile != reader->reading->profile;
    if (is_unwanted)
        profile_free(reader->profile);
    reader->profile = reader->reading->profile;
    return is_unwanted;
}

void reader_run_end_part(Reader *reader)
{
    const Part *part = &reader->part;
    Profile *profile = reader->reading->profile;
    count_peaks(reader);
    if (origin_is_known(&part->origin)) {
        ledger_add_part(&reader->reading->ledger, part, reader->sums[0] > 0, profile);
        return;
    }
    if (part->trigger && reader_is_strict(reader))
        follow_process(reader, part->trigger);
    if (!profile->first_pid)
        profile->first_pid = part->pid;
    reader->process.was_measured |= part->label || reader->sums[0] > 0;
    ProcessRole role = reader->process.was_measured ? PROCESS_MEASURED : PROCESS_UNMEASURED;
    run_facts_add(&profile->facts, &part->facts,
                  part->pid == profile->first_pid ? PROCESS_FIRST : role);
}

void reader_run_forget_part(Reader *reader)
{
    reader->part.label = reader->part.command = NULL;
    reader->part.origin = (Origin){0};
    reader->part.facts = (RunFacts){0};
    reader->dropped_event = 0;
    reader->has_label_calls = reader->has_placed_part = false;
}
