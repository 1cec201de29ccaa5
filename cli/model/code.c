// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/code.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

static uint32_t number_at(Code *code, const Profile *profile, const Site *site)
{
    CodePlace place = {profile_context(profile, site->context)->symbol.object,
                       site->position[POSITION_INSTR]};
    size_t known = code->instructions.count;
    uint32_t number = map_number(&code->instructions, &place);
    Instruction *instruction = map_at(&code->instructions, number);
    if (number == known)
        instruction->function = instruction->entered = NO_FUNCTION;
    return number;
}

static Instruction *instruction_at(Code *code, const Graph *graph, const Site *site)
{
    Instruction *instruction = map_at(&code->instructions, number_at(code, graph->profile, site));
    instruction->function = graph->members[site->context].function;
    instruction->file = site->file;
    instruction->line = site->position[POSITION_LINE];
    return instruction;
}

static void add_transfer(Code *code, TransferKey key, uint64_t count)
{
    size_t known = code->transfers.count;
    uint32_t number = map_number(&code->transfers, &key);
    Transfer *transfer = map_at(&code->transfers, number);
    transfer->count = saturating_add(transfer->count, count);
    if (number == known) {
        Instruction *instruction = map_at(&code->instructions, key.instruction);
        transfer->next = instruction->transfer;
        instruction->transfer = number + 1;
    }
}

static void add_link(Code *code, const CallCosts *spent, const Link *link)
{
    const Graph *graph = spent->graph;
    const Profile *profile = graph->profile;
    const LinkKey *key = &link->key;
    uint32_t from = number_at(code, profile, &key->from);
    if (key->kind != LINK_CALL) {
        add_transfer(code, (TransferKey){from, NO_FUNCTION, key->to.position[POSITION_INSTR]},
                     link->count);
        return;
    }
    uint32_t callee = graph->members[key->to.context].function;
    add_transfer(code, (TransferKey){from, callee, 0}, link->count);
    Instruction *caller = instruction_at(code, graph, &key->from);
    call_costs_add_link(spent, link, caller->costs + profile->events.count);
    ((Instruction *)map_at(&code->instructions, number_at(code, profile, &key->to)))->entered =
        callee;
}

static int compare_places(const void *left, const void *right)
{
    const CodePlace *a = left;
    const CodePlace *b = right;
    return a->object != b->object ? strcmp(a->object, b->object)
                                  : compare_counts(a->address, b->address);
}

// No call shows where a root starts, but code that was never inlined is always its own.
static void cut_into_routines(Code *code, const Graph *graph)
{
    code->order = map_sorted(&code->instructions, compare_places);
    code->routines = allocate(code->instructions.count, sizeof(Routine));
    Routine *last = NULL;
    uint32_t entered = NO_FUNCTION;
    Name object = NULL;
    size_t count = 0;
    for (size_t i = 0; i < code->instructions.count; i++) {
        const Instruction *instruction = code_instruction(code, i);
        if (instruction->place.object != object || instruction->entered != NO_FUNCTION) {
            object = instruction->place.object;
            entered = instruction->entered;
            last = NULL;
        }
        if (instruction->function == NO_FUNCTION)
            continue;
        bool is_own = !graph_function(graph, instruction->function)->calls.is_estimate;
        uint32_t host = is_own || entered == NO_FUNCTION ? instruction->function : entered;
        if (!last || (is_own && host != last->function)) {
            last = &code->routines[code->routine_count++];
            *last = (Routine){host, count, count};
        }
        code->order[count++] = code->order[i];
        last->end = count;
    }
}

Code code_build(const CallCosts *spent)
{
    const Graph *graph = spent->graph;
    const Profile *profile = graph->profile;
    size_t events = profile->events.count;
    Code code = {
        .instructions =
            map_new(sizeof(CodePlace), sizeof(Instruction) + 2 * events * sizeof(uint64_t)),
        .transfers = map_new(sizeof(TransferKey), sizeof(Transfer)),
    };
    for (size_t i = 0; i < profile->links.count; i++) {
        const Link *link = map_at(&profile->links, i);
        if (!link->key.is_inlined)
            add_link(&code, spent, link);
    }
    for (size_t i = 0; i < profile->sites.count; i++) {
        const SiteCost *record = map_at(&profile->sites, i);
        costs_add(instruction_at(&code, graph, &record->site)->costs, record->self, events);
    }
    cut_into_routines(&code, graph);
    return code;
}

void code_free(Code *code)
{
    map_clear(&code->instructions);
    map_clear(&code->transfers);
    free(code->order);
    free(code->routines);
}
