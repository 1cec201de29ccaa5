// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/run_facts.h"

#include "base/numbers.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

#define SIGNAL_COMMENT "# ended=signal"
#define EXIT_COMMENT "# ended=exit "
#define FAILED_CHILD_COMMENT "# failed-child"
#define KILLED_CHILD_COMMENT "# killed-child"
#define UNSEEN_COMMENT "# unseen="
#define EXCLUDED_COMMENT "# excluded="
#define PEAKS_COMMENT "# peaks="
#define SKIPPED_COMMENT "# skipped="
#define OTHER_THREADS_COMMENT "# other-threads="

static const struct {
    const char *prefix; // Of a comment line, or of a description.
    const char *title;
} conditions[CONDITION_KINDS] = {
    [CONDITION_VALGRIND] = {"# valgrind=", "Valgrind version"},
    [CONDITION_CPU] = {"# cpu=", "CPU features"},
    [CONDITION_MEASURED] = {"# measured=", "what was measured"},
    [CONDITION_I1] = {"I1 cache:", "I1 cache geometry"},
    [CONDITION_D1] = {"D1 cache:", "D1 cache geometry"},
    [CONDITION_LL] = {"LL cache:", "LL cache geometry"},
};

static const char *const kind_words[UNSEEN_KINDS] = {"untraced", "native", "child", "end", "part"};

// What a later release may have added is still work that was not seen.
UnseenKind run_facts_scan_kind(const char **cursor)
{
    UnseenKind kind = 0;
    while (kind < UNSEEN_PART && !text_after(*cursor, kind_words[kind]))
        kind++;
    *cursor = skip_blanks(*cursor + strcspn(*cursor, " "));
    return kind;
}

void run_facts_add_unseen(RunFacts *facts, UnseenKind kind, Unseen unseen)
{
    Unseen *known = &facts->unseen[kind];
    if (known->count == 0)
        known->command = unseen.command;
    known->count = saturating_add(known->count, unseen.count);
}

bool run_facts_have_unseen(const RunFacts *facts)
{
    for (UnseenKind kind = 0; kind < UNSEEN_KINDS; kind++) {
        if (facts->unseen[kind].count > 0)
            return true;
    }
    return false;
}

// KIND COUNT COMMAND
static bool read_unseen(RunFacts *facts, const char *value)
{
    UnseenKind kind = run_facts_scan_kind(&value);
    uint64_t count = 0;
    if (!scan_number(&value, &count))
        return false;
    run_facts_add_unseen(facts, kind, (Unseen){count, name_of(skip_blanks(value))});
    return true;
}

// A cache that was not simulated has an empty description.
void run_facts_read_description(RunFacts *facts, const char *value)
{
    for (Condition kind = 0; kind < CONDITION_KINDS; kind++) {
        const char *rest = text_after(value, conditions[kind].prefix);
        if (rest && *skip_blanks(rest))
            facts->conditions[kind] = name_of(skip_blanks(rest));
    }
}

bool run_facts_read_comment(RunFacts *facts, const char *line)
{
    const char *value = NULL;
    if ((value = text_after(line, OTHER_THREADS_COMMENT)))
        return parse_number(value, &facts->other_threads);
    if ((value = text_after(line, EXIT_COMMENT))) {
        facts->has_exit_status = true;
        return parse_number(value, &facts->exit_status);
    }
    if ((value = text_after(line, EXCLUDED_COMMENT)))
        return parse_number(value, &facts->excluded);
    if ((value = text_after(line, PEAKS_COMMENT)))
        return parse_number(value, &facts->peaks);
    if ((value = text_after(line, SKIPPED_COMMENT)))
        facts->skipped = name_of(value);
    if ((value = text_after(line, UNSEEN_COMMENT)))
        return read_unseen(facts, value);
    if ((value = text_after(line, FAILED_CHILD_COMMENT "=")))
        return parse_number(value, &facts->failed_children);
    facts->failed_children += strcmp(line, FAILED_CHILD_COMMENT) == 0;
    facts->was_signalled |= text_after(line, SIGNAL_COMMENT) != NULL;
    facts->has_signalled_child |= strcmp(line, KILLED_CHILD_COMMENT) == 0;
    run_facts_read_description(facts, line);
    return true;
}

void run_facts_add(RunFacts *run, const RunFacts *part, ProcessRole role)
{
    run->was_signalled |= part->was_signalled && role == PROCESS_FIRST;
    run->has_signalled_child |=
        part->has_signalled_child || (part->was_signalled && role == PROCESS_MEASURED);
    run->failed_children = saturating_add(run->failed_children, part->failed_children);
    if (role == PROCESS_MEASURED && part->exit_status != 0)
        run->failed_children = saturating_add(run->failed_children, 1);
    for (UnseenKind kind = 0; kind < UNSEEN_KINDS; kind++)
        run_facts_add_unseen(run, kind, part->unseen[kind]);
    if (role == PROCESS_FIRST && part->has_exit_status && run->exit_status == 0) {
        run->has_exit_status = true;
        run->exit_status = part->exit_status;
    }
    run->excluded = saturating_add(run->excluded, part->excluded);
    run->peaks = saturating_add(run->peaks, part->peaks);
    run->skipped = run->skipped ? run->skipped : part->skipped;
    run->unseen_allocator = run->unseen_allocator ? run->unseen_allocator : part->unseen_allocator;
    run->other_threads = saturating_add(run->other_threads, part->other_threads);
    for (Condition kind = 0; kind < CONDITION_KINDS; kind++) {
        if (!run->conditions[kind])
            run->conditions[kind] = part->conditions[kind];
    }
}

void run_facts_write(FILE *out, const RunFacts *facts)
{
    for (Condition kind = 0; kind < CONDITION_KINDS; kind++) {
        if (facts->conditions[kind] && *conditions[kind].prefix == '#')
            fprintf(out, "%s%s\n", conditions[kind].prefix, facts->conditions[kind]);
    }
    if (facts->other_threads > 0)
        fprintf(out, OTHER_THREADS_COMMENT "%" PRIu64 "\n", facts->other_threads);
    if (facts->excluded > 0)
        fprintf(out, EXCLUDED_COMMENT "%" PRIu64 "\n", facts->excluded);
    if (facts->peaks > 1)
        fprintf(out, PEAKS_COMMENT "%" PRIu64 "\n", facts->peaks);
    if (facts->skipped)
        fprintf(out, SKIPPED_COMMENT "%s\n", facts->skipped);
    if (facts->unseen_allocator)
        fprintf(out, ALLOCATOR_COMMENT "%s\n", facts->unseen_allocator);
    if (facts->has_exit_status)
        fprintf(out, EXIT_COMMENT "%" PRIu64 "\n", facts->exit_status);
    if (facts->failed_children > 0)
        fprintf(out, FAILED_CHILD_COMMENT "=%" PRIu64 "\n", facts->failed_children);
    if (facts->has_signalled_child)
        fputs(KILLED_CHILD_COMMENT "\n", out);
    for (UnseenKind kind = 0; kind < UNSEEN_KINDS; kind++) {
        if (facts->unseen[kind].count > 0)
            fprintf(out, UNSEEN_COMMENT "%s %" PRIu64 " %s\n", kind_words[kind],
                    facts->unseen[kind].count, facts->unseen[kind].command);
    }
    if (facts->was_signalled)
        fputs(SIGNAL_COMMENT "\n", out);
}

const char *run_facts_condition_title(Condition condition)
{
    return conditions[condition].title;
}
