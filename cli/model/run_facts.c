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
#define OTHER_THREADS_COMMENT "# other-threads="

static const struct {
    const char *prefix; // Of a comment line, or of a description.
    const char *title;
} conditions[CONDITION_KINDS] = {
    [CONDITION_VALGRIND] = {"# valgrind=", "Valgrind version"},
    [CONDITION_CPU] = {"# cpu=", "CPU features"},
    [CONDITION_I1] = {"I1 cache:", "I1 cache geometry"},
    [CONDITION_D1] = {"D1 cache:", "D1 cache geometry"},
    [CONDITION_LL] = {"LL cache:", "LL cache geometry"},
};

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
    facts->was_signalled |=
        text_after(line, SIGNAL_COMMENT) || strcmp(line, KILLED_CHILD_COMMENT) == 0;
    facts->has_failed_child |= strcmp(line, FAILED_CHILD_COMMENT) == 0;
    run_facts_read_description(facts, line);
    return true;
}

void run_facts_add(RunFacts *run, const RunFacts *part, ProcessRole role)
{
    run->was_signalled |= part->was_signalled && role != PROCESS_UNMEASURED;
    run->has_failed_child |=
        part->has_failed_child || (role == PROCESS_MEASURED && part->exit_status != 0);
    if (role == PROCESS_FIRST && part->has_exit_status && run->exit_status == 0) {
        run->has_exit_status = true;
        run->exit_status = part->exit_status;
    }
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
    if (facts->has_exit_status)
        fprintf(out, EXIT_COMMENT "%" PRIu64 "\n", facts->exit_status);
    if (facts->has_failed_child)
        fputs(FAILED_CHILD_COMMENT "\n", out);
    if (facts->was_signalled)
        fputs(SIGNAL_COMMENT "\n", out);
}

const char *run_facts_condition_title(Condition condition)
{
    return conditions[condition].title;
}
