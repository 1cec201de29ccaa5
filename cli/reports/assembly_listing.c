// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/assembly_listing.h"

#include "base/memory.h"
#include "base/text.h"
#include "names/spelling.h"
#include "source/disassembly.h"
#include "names/naming.h"
#include "reports/ranking.h"
#include "text/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { INSTRUCTION_WIDTH = 32, NAME_WIDTH = 70 };

// A routine, or the part of it in which a selected function was inlined. The costs of such a part
// leave out the host's instructions that the compiler has put in between.
typedef struct {
    Routine range;
    uint64_t self;
    uint64_t with_calls;
} Stretch;

typedef struct {
    const Annotation *annotation;
    const Graph *graph;
    Code code;
    Disassembler disassembler;
} Listing;

static uint64_t value_of(const Listing *listing, const uint64_t *costs)
{
    return metric_value(listing->annotation->metrics.items, costs);
}

static uint64_t in_calls(const Listing *listing, const Instruction *instruction)
{
    return value_of(listing, instruction->costs + listing->graph->profile->events.count);
}

static bool is_selected(const Listing *listing, size_t index)
{
    return annotation_selects(listing->annotation,
                              code_instruction(&listing->code, index)->function);
}

static bool is_own(const Listing *listing, Routine range, size_t index)
{
    return annotation_selects(listing->annotation, range.function) || is_selected(listing, index);
}

static Stretch stretch_of(const Listing *listing, Routine range)
{
    if (!annotation_selects(listing->annotation, range.function)) {
        while (range.first < range.end && !is_selected(listing, range.first))
            range.first++;
        while (range.first < range.end && !is_selected(listing, range.end - 1))
            range.end--;
    }
    Stretch stretch = {.range = range};
    for (size_t i = range.first; i < range.end; i++) {
        if (!is_own(listing, range, i))
            continue;
        const Instruction *instruction = code_instruction(&listing->code, i);
        stretch.self += value_of(listing, instruction->costs);
        stretch.with_calls = saturating_add(stretch.with_calls, in_calls(listing, instruction));
    }
    stretch.with_calls = saturating_add(stretch.with_calls, stretch.self);
    return stretch;
}

static int compare_stretches(const void *left, const void *right)
{
    const Stretch *a = left;
    const Stretch *b = right;
    int order = compare_counts(b->self, a->self);
    return order ? order : compare_counts(a->range.first, b->range.first);
}

static Stretch *find_stretches(const Listing *listing, size_t *count)
{
    Stretch *stretches = allocate(listing->code.routine_count, sizeof *stretches);
    for (size_t i = 0; i < listing->code.routine_count; i++) {
        stretches[*count] = stretch_of(listing, listing->code.routines[i]);
        *count += stretches[*count].range.first < stretches[*count].range.end;
    }
    qsort(stretches, *count, sizeof *stretches, compare_stretches);
    return stretches;
}

// For each instruction of the stretch, whether it is hot or near one that is. Free the array.
static bool *choose_shown(const Listing *listing, const Stretch *stretch)
{
    const Annotation *annotation = listing->annotation;
    size_t count = stretch->range.end - stretch->range.first;
    bool *is_shown = allocate(count, sizeof *is_shown);
    for (size_t i = 0, next = 0; i < count; i++) {
        const Instruction *instruction = code_instruction(&listing->code, stretch->range.first + i);
        uint64_t self = value_of(listing, instruction->costs);
        uint64_t calls = in_calls(listing, instruction);
        if (compare_share(self, stretch->self, annotation->threshold) < 0 &&
            compare_share(calls, stretch->with_calls, annotation->threshold) < 0)
            continue;
        for (next = larger(next, i - smaller(i, annotation->context));
             next < count && next <= i + annotation->context; next++)
            is_shown[next] = true;
    }
    return is_shown;
}

static void write_name(FILE *out, const Listing *listing, uint32_t function)
{
    Name name = naming_show(graph_function(listing->graph, function)->symbol.name);
    char *fitted = naming_fit(name, NAME_WIDTH);
    fputs(fitted, out);
    free(fitted);
}

static void add_row(const Listing *listing, Table *table, const uint64_t *costs,
                    const char *address, const char *text, Style style)
{
    List cells = annotation_cells(listing->annotation, costs);
    list_add(&cells, address);
    table_add(table, CELLS_IN(cells), text, NULL, style);
    list_free(&cells);
}

static void add_source_row(Listing *listing, Table *table, const Instruction *instruction,
                           uint32_t host)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    fprintf(out, "; %s:%" PRIu64, symbol_short_path(instruction->file), instruction->line);
    if (instruction->function != host) {
        Name name =
            spelling_short(graph_function(listing->graph, instruction->function)->symbol.name);
        fprintf(out, " in %s", spelling_stem(name));
    }
    const char *line = skip_blanks(source_line(
        annotation_find_source(listing->annotation, instruction->file), instruction->line));
    fprintf(out, *line ? ":  %s" : "%s", line);
    fclose(out);
    add_row(listing, table, NULL, "", text, STYLE_DIM);
    free(text);
}

static const char *direction(const Instruction *instruction, uint64_t target)
{
    return target <= instruction->place.address ? "back" : "ahead";
}

static void write_transfers(FILE *out, const Listing *listing, const Instruction *instruction,
                            const Decoded *decoded)
{
    const Transfer *transfer = code_transfer(&listing->code, instruction->transfer);
    int gap = INSTRUCTION_WIDTH - (int)smaller(strlen(decoded->text), INSTRUCTION_WIDTH - 1);
    if (!transfer && decoded->target)
        fprintf(out, "%*s; %s", gap, "", direction(instruction, decoded->target));
    for (; transfer; gap = 0) {
        fprintf(out, "%*s; %sx ", gap, "", number_grouped(transfer->count).text);
        if (transfer->key.callee != NO_FUNCTION)
            write_name(out, listing, transfer->key.callee);
        else if (transfer->key.target == decoded->target)
            fputs(direction(instruction, decoded->target), out);
        else
            fprintf(out, "to 0x%" PRIx64, transfer->key.target);
        transfer = code_transfer(&listing->code, transfer->next);
    }
}

static void add_instruction_row(Listing *listing, Table *table, const Instruction *instruction,
                                const Decoded *decoded, bool is_target, Style style)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    fprintf(out, "%s %s", is_target ? ">" : " ", *decoded->text ? decoded->text : "?");
    write_transfers(out, listing, instruction, decoded);
    fclose(out);
    char *address = string_format("0x%" PRIx64, instruction->place.address);
    add_row(listing, table, instruction->costs, address, text, style);
    free(address);
    free(text);
}

// The addresses that the jumps of the range lead to.
static Map find_targets(Listing *listing, Routine range)
{
    Map targets = map_new(sizeof(uint64_t), sizeof(uint64_t));
    for (size_t i = range.first; i < range.end; i++) {
        const Instruction *instruction = code_instruction(&listing->code, i);
        map_number(
            &targets,
            &(uint64_t){disassembly_decode(&listing->disassembler, instruction->place).target});
        for (const Transfer *transfer = code_transfer(&listing->code, instruction->transfer);
             transfer; transfer = code_transfer(&listing->code, transfer->next))
            map_number(&targets, &transfer->key.target);
    }
    return targets;
}

static void print_instructions(Listing *listing, const Stretch *stretch)
{
    Routine range = stretch->range;
    List headings = annotation_head(listing->annotation);
    list_add_all(&headings, (char *[]){"Address", "  Instruction", NULL});
    Table table = table_new(CELLS_IN(headings));
    list_free(&headings);
    bool *is_shown = choose_shown(listing, stretch);
    Map targets = find_targets(listing, range);
    const Instruction *last = NULL;
    uint64_t expected = 0; // The address after the last, or 0 if that is not known.
    for (size_t i = range.first; i < range.end; i++) {
        const Instruction *next = code_instruction(&listing->code, i);
        if (!is_shown[i - range.first])
            continue;
        if (last &&
            (!is_shown[i - range.first - 1] || (expected && expected != next->place.address)))
            add_row(listing, &table, NULL, "...", "", STYLE_DIM);
        if (next->line > 0 && (!last || next->line != last->line || next->file != last->file))
            add_source_row(listing, &table, next, range.function);
        Decoded decoded = disassembly_decode(&listing->disassembler, next->place);
        add_instruction_row(listing, &table, next, &decoded,
                            map_find(&targets, &next->place.address) != NULL,
                            is_own(listing, range, i) ? STYLE_PLAIN : STYLE_DIM);
        expected = decoded.length ? next->place.address + decoded.length : 0;
        last = next;
    }
    Screen unshortened = listing->annotation->screen;
    unshortened.width = 0;
    table_print(&table, &unshortened);
    map_clear(&targets);
    free(is_shown);
}

static Name object_of(const Listing *listing, const Stretch *stretch)
{
    return code_instruction(&listing->code, stretch->range.first)->place.object;
}

static void print_stretch(Listing *listing, const Stretch *stretch)
{
    const Screen *screen = &listing->annotation->screen;
    uint32_t host = stretch->range.function;
    fputs(annotation_selects(listing->annotation, host) ? "\n" : "\nInlined in ", stdout);
    screen_write(screen, STYLE_BOLD,
                 naming_show(graph_function(listing->graph, host)->symbol.name));
    fputs("  [", stdout);
    screen_write(screen, STYLE_DIM, path_tail(object_of(listing, stretch), 1));
    printf("]: %s (%s)\n", number_grouped(stretch->self).text,
           number_share(stretch->self, value_of(listing, listing->graph->profile->totals)).text);
    print_instructions(listing, stretch);
}

void assembly_listing_print(const Annotation *annotation)
{
    const Graph *graph = annotation->graph;
    Listing listing = {annotation, graph, code_build(annotation->spent),
                       disassembly_new(graph->profile)};
    size_t count = 0;
    Stretch *stretches = find_stretches(&listing, &count);
    size_t shown = annotation->limit ? smaller(count, annotation->limit) : count;
    // Code that was made at run time still has its counts.
    for (size_t i = 0; i < shown; i++) {
        Name object = object_of(&listing, &stretches[i]);
        const char *refusal = disassembly_refusal(&listing.disassembler, object);
        if (refusal && strcmp(object, UNKNOWN_NAME) != 0)
            fail("%s", refusal);
    }
    ranking_print_heading(graph->profile, &annotation->metrics, NULL, &annotation->screen);
    for (size_t i = 0; i < shown; i++)
        print_stretch(&listing, &stretches[i]);
    if (count == 0)
        puts("\nNo instruction of its own has run.");
    if (shown < count)
        printf("\n%s more; --limit=0 shows all.\n", number_grouped(count - shown).text);

    disassembly_free(&listing.disassembler);
    code_free(&listing.code);
    free(stretches);
}
