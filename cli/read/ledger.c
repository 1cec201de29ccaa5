// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/ledger.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t process;
    uint64_t sequence; // 0 in the key of a process.
    union {
        Name run;
        uint64_t padding; // A key has no unused bytes, whatever the size of a pointer.
    };
} Key;

typedef struct {
    Key key;
    uint64_t parts, children; // That have been found.
    bool was_measured;        // Some part has a label or cost.
    // Of its latest part:
    Origin latest;
    Name command;
    RunFacts ending;
} Process;

typedef struct {
    Name run;
    Name name;
    bool has_ended;
} WholeRun;

Ledger ledger_new(void)
{
    return (Ledger){map_new(sizeof(Key), sizeof(Key)), map_new(sizeof(Key), sizeof(Process)),
                    map_new(sizeof(Name), sizeof(WholeRun))};
}

void ledger_free(Ledger *ledger)
{
    map_clear(&ledger->parts);
    map_clear(&ledger->processes);
    map_clear(&ledger->whole_runs);
}

static Key key_of(Name run, uint64_t process, uint64_t sequence)
{
    Key key = {process, sequence, .padding = 0};
    key.run = run;
    return key;
}

void ledger_expect_whole(Ledger *ledger, Name run, Name name)
{
    ((WholeRun *)map_get(&ledger->whole_runs, &run))->name = name;
}

bool ledger_has_part(const Ledger *ledger, const Origin *origin)
{
    Key key = key_of(origin->run, origin->process, origin->sequence);
    return origin_is_known(origin) && map_find(&ledger->parts, &key);
}

static Process *process_of(Ledger *ledger, Name run, uint64_t number)
{
    Key key = key_of(run, number, 0);
    return map_get(&ledger->processes, &key);
}

void ledger_add_part(Ledger *ledger, const Part *part, bool has_cost, Profile *profile)
{
    const Origin *origin = &part->origin;
    Key key = key_of(origin->run, origin->process, origin->sequence);
    map_number(&ledger->parts, &key);
    if (process_of(ledger, origin->run, origin->process)->parts++ == 0 && origin->parent)
        process_of(ledger, origin->run, origin->parent)->children++;

    Process *process = process_of(ledger, origin->run, origin->process);
    process->was_measured |= part->label || has_cost;
    if (origin->sequence >= process->latest.sequence) {
        process->latest = *origin;
        process->command = part->command ? part->command : name_of(UNKNOWN_NAME);
        process->ending = (RunFacts){.was_signalled = part->facts.was_signalled,
                                     .has_exit_status = part->facts.has_exit_status,
                                     .exit_status = part->facts.exit_status};
    }
    // How the process ended is added once, when it is known whether it was measured.
    run_facts_add(&profile->facts, &part->facts, PROCESS_UNMEASURED);
}

static bool has_ended(const Process *process)
{
    return process->latest.ends_image &&
           (process->ending.was_signalled || process->ending.has_exit_status ||
            process->latest.unseen_program);
}

static void note_missing(const Process *process, RunFacts *facts)
{
    const Origin *latest = &process->latest;
    if (latest->parent && !has_ended(process))
        run_facts_add_unseen(facts, UNSEEN_END, (Unseen){1, process->command});
    if (process->parts < latest->sequence)
        run_facts_add_unseen(facts, UNSEEN_PART,
                             (Unseen){latest->sequence - process->parts, process->command});
    if (process->children < latest->children)
        run_facts_add_unseen(facts, UNSEEN_CHILD,
                             (Unseen){latest->children - process->children, process->command});
}

// A command may read one run several times. Frees the text.
static void warn_once(char *text)
{
    static uint64_t said[2 * UNSEEN_KINDS];
    static size_t count;
    uint64_t hash = hash_bytes(text, strlen(text));
    bool is_new = true;
    for (size_t i = 0; i < COUNT_OF(said); i++)
        is_new &= said[i] != hash;
    if (is_new) {
        said[count++ % COUNT_OF(said)] = hash;
        message("%s", text);
    }
    free(text);
}

static void warn_of_unseen(const Profile *profile)
{
    static const struct {
        const char *before, *after, *advice;
    } texts[UNSEEN_KINDS] = {
        [UNSEEN_UNTRACED] = {"", " ran unseen",
                             "record with 'arcgrind run' or --trace-children=yes"},
        [UNSEEN_NATIVE] = {"", " ran unseen",
                           "Valgrind cannot run a setuid program, itself, "
                           "or one for another machine"},
        [UNSEEN_CHILD] = {"a child of ", " is missing",
                          "let it end by itself before the "
                          "program does, and keep the run's files together"},
        [UNSEEN_END] = {"", " has no end", "it was killed, or was still running"},
        [UNSEEN_PART] = {"a part of ", " is missing",
                         "keep the run's files together, under their names"},
    };
    for (UnseenKind kind = 0; kind < UNSEEN_KINDS; kind++) {
        const Unseen *unseen = &profile->facts.unseen[kind];
        if (unseen->count == 0)
            continue;
        char *others = string_format(", like %" PRIu64 " more", unseen->count - 1);
        warn_once(string_format("%s: warning: %s'%.200s'%s%s; %s", profile->first_path,
                                texts[kind].before, unseen->command, texts[kind].after,
                                unseen->count > 1 ? others : "", texts[kind].advice));
        free(others);
    }
}

void ledger_close(const Ledger *ledger, Profile *profile)
{
    for (size_t i = 0; i < ledger->processes.count; i++) {
        const Process *process = map_at(&ledger->processes, i);
        const Origin *latest = &process->latest;
        WholeRun *run = map_find(&ledger->whole_runs, &process->key.run);
        if (process->parts == 0)
            continue;
        ProcessRole role = process->was_measured ? PROCESS_MEASURED : PROCESS_UNMEASURED;
        run_facts_add(&profile->facts, &process->ending, latest->parent ? role : PROCESS_FIRST);
        if (latest->unseen_program)
            run_facts_add_unseen(&profile->facts, latest->unseen_kind,
                                 (Unseen){1, latest->unseen_program});
        profile->is_piece_of_run |= !run;
        if (run) {
            note_missing(process, &profile->facts);
            run->has_ended |= !latest->parent && has_ended(process);
        }
    }
    for (size_t i = 0; i < ledger->whole_runs.count; i++) {
        const WholeRun *run = map_at(&ledger->whole_runs, i);
        if (run->has_ended)
            continue;
        profile->traits[TRAIT_INCOMPLETE] = true;
        warn_once(string_format("%s: warning: a process was killed or is still running, so the "
                                "profile is incomplete",
                                run->name));
    }
    warn_of_unseen(profile);
}
