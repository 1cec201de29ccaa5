// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/listings.h"

#include "base/numbers.h"
#include "source/disassembly.h"

#include <stdlib.h>

// About three megabytes of page.
enum { MAX_INSTRUCTIONS = 200000 };

typedef struct {
    Embedding *embedding;
    const RunFunctions *run;
    Code code;
    Disassembler disassembler;
    Map refused; // The objects that have been warned of.
    size_t listed;
} Lister;

typedef struct {
    Routine routine;
    uint64_t cost;
} RankedRoutine;

static void write_members(Lister *lister, const Routine *routine)
{
    Json *json = &lister->embedding->json;
    Map members = map_new(sizeof(uint32_t), sizeof(uint32_t));
    map_number(&members, &routine->function);
    for (size_t i = routine->first; i < routine->end; i++)
        map_number(&members, &code_instruction(&lister->code, i)->function);
    json_open(json, "members", '[');
    for (size_t i = 0; i < members.count; i++)
        json_count(json, NULL, lister->run->ids[*(uint32_t *)map_at(&members, i)]);
    json_close(json, ']');
    map_clear(&members);
}

static void write_instructions(Lister *lister, const Routine *routine)
{
    Embedding *embedding = lister->embedding;
    embedding_open_table(embedding, "listing");
    Json json = {.out = embedding->table};
    json_open(&json, NULL, '[');
    for (size_t i = routine->first; i < routine->end; i++) {
        const Instruction *instruction = code_instruction(&lister->code, i);
        Decoded decoded = disassembly_decode(&lister->disassembler, instruction->place);
        json_open(&json, NULL, '[');
        json_count(&json, NULL, instruction->place.address);
        json_count(&json, NULL, decoded.length);
        json_count(&json, NULL, lister->run->ids[instruction->function]);
        json_count(&json, NULL, embedding_path(embedding, instruction->file));
        json_count(&json, NULL, instruction->line);
        json_string(&json, NULL, decoded.text);
        json_count(&json, NULL, decoded.target);
        json_close(&json, ']');
    }
    json_close(&json, ']');
    embedding_close_table(embedding);
    lister->listed += routine->end - routine->first;
}

static void write_routine(Lister *lister, const Routine *routine)
{
    Json *json = &lister->embedding->json;
    Name object = code_instruction(&lister->code, routine->first)->place.object;
    json_open(json, NULL, '{');
    json_count(json, "function", lister->run->ids[routine->function]);
    json_count(json, "object", embedding_path(lister->embedding, object));
    write_members(lister, routine);
    const char *refusal = disassembly_refusal(&lister->disassembler, object);
    if (refusal && !map_find(&lister->refused, &object)) {
        map_number(&lister->refused, &object);
        message("warning: the page lacks some assembly, since %s", refusal);
    }
    if (!refusal && lister->listed > MAX_INSTRUCTIONS)
        refusal = "the page holds only the costliest code; try arcgrind annotate --asm";
    if (refusal)
        json_string(json, "refusal", refusal);
    else
        write_instructions(lister, routine);
    json_close(json, '}');
}

static int compare_routines(const void *left, const void *right)
{
    const RankedRoutine *a = left;
    const RankedRoutine *b = right;
    int order = compare_counts(b->cost, a->cost);
    return order ? order : compare_counts(a->routine.first, b->routine.first);
}

static void write_routines(Embedding *embedding, const RunFunctions *run)
{
    CallCosts spent = call_costs_bound(&run->graph);
    Lister lister = {embedding,
                     run,
                     code_build(&spent),
                     disassembly_new(run->graph.profile),
                     map_new(sizeof(Name), sizeof(Name)),
                     0};
    size_t count = lister.code.routine_count;
    RankedRoutine *ranked = allocate(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++) {
        ranked[i].routine = lister.code.routines[i];
        for (size_t j = ranked[i].routine.first; j < ranked[i].routine.end; j++)
            ranked[i].cost += code_instruction(&lister.code, j)->costs[0];
    }
    qsort(ranked, count, sizeof *ranked, compare_routines);
    for (size_t i = 0; i < count; i++)
        write_routine(&lister, &ranked[i].routine);
    free(ranked);
    map_clear(&lister.refused);
    disassembly_free(&lister.disassembler);
    code_free(&lister.code);
    call_costs_free(&spent);
}

void listings_write(Embedding *embedding, const RunFunctions *run)
{
    bool has_instructions = run->graph.profile->positions_in_all & INSTR_POSITIONS;
    json_bool(&embedding->json, "hasInstructions", has_instructions);
    json_open(&embedding->json, "routines", '[');
    if (has_instructions)
        write_routines(embedding, run);
    json_close(&embedding->json, ']');
}
