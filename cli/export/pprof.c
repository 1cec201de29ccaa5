// SPDX-License-Identifier: GPL-2.0-or-later
// Messages that follow each other read as one, so each record is written as a message of its own,
// and memory does not grow with the depth of the stacks.
#include "export/pprof.h"

#include "base/escape.h"
#include "base/gzip.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "names/naming.h"
#include "export/pprof.pb-c.h"

#include <stdlib.h>

typedef struct {
    FILE *out;
    Map strings, objects;
} Writer;

static void write_message(Writer *writer, const Pprof__Profile *message)
{
    uint8_t *bytes = allocate(pprof__profile__get_packed_size(message), 1);
    fwrite(bytes, 1, pprof__profile__pack(message, bytes), writer->out);
    free(bytes);
}

// Writes a profile with one item in one of its lists.
#define WRITE_ITEM(writer, list, item)                                                             \
    do {                                                                                           \
        __typeof__(item) only = (item);                                                            \
        Pprof__Profile message = PPROF__PROFILE__INIT;                                             \
        message.n_##list = 1;                                                                      \
        message.list = &only;                                                                      \
        write_message(writer, &message);                                                           \
    } while (0)

// Strings must be UTF-8.
static int64_t text_of(Writer *writer, const char *text)
{
    size_t known = writer->strings.count;
    uint32_t number = map_number(&writer->strings, &(Name){name_of(text)});
    if (number == known) {
        char *printable = escape_plain_copy(text);
        WRITE_ITEM(writer, strings, printable);
        free(printable);
    }
    return number;
}

static void write_event(Writer *writer, const char *name)
{
    Pprof__Event event = PPROF__EVENT__INIT;
    event.name_text = text_of(writer, name);
    event.unit_text = text_of(writer, "count");
    WRITE_ITEM(writer, events, &event);
}

// A mapping that has its functions keeps pprof from looking for the binary.
static uint64_t mapping_of(Writer *writer, const Profile *profile, Name object)
{
    size_t known = writer->objects.count;
    Pprof__Mapping mapping = PPROF__MAPPING__INIT;
    mapping.id = map_number(&writer->objects, &object) + 1;
    if (mapping.id <= known)
        return mapping.id;
    mapping.path_text = text_of(writer, object);
    mapping.has_functions = mapping.has_files = true;
    for (size_t i = 0; i < profile->build_ids.count; i++) {
        const BuildId *build = map_at(&profile->build_ids, i);
        if (build->object == object && build->id != name_of(NO_BUILD_ID))
            mapping.build_id_text = text_of(writer, build->id);
    }
    WRITE_ITEM(writer, mappings, &mapping);
    return mapping.id;
}

// A symbol's number plus one is the id of its function and of its location.
static void write_symbol(Writer *writer, const Profile *profile, size_t number)
{
    const Symbol *symbol = map_at(&profile->tree.symbols, number);
    Pprof__Function function = PPROF__FUNCTION__INIT;
    function.id = number + 1;
    function.name_text = text_of(writer, naming_show(symbol->name));
    function.file_text = text_of(writer, symbol->file);
    WRITE_ITEM(writer, functions, &function);

    Pprof__Line line = PPROF__LINE__INIT;
    line.function = function.id;
    Pprof__Location location = PPROF__LOCATION__INIT;
    location.id = function.id;
    location.mapping = mapping_of(writer, profile, symbol->object);
    location.n_lines = 1;
    location.lines = (Pprof__Line *[]){&line};
    WRITE_ITEM(writer, locations, &location);
}

static int64_t signed_count(uint64_t count)
{
    return (int64_t)smaller(count, INT64_MAX);
}

static void write_samples(Writer *writer, const CallTree *tree, const Metrics *metrics)
{
    Pprof__Sample sample = PPROF__SAMPLE__INIT;
    sample.n_values = metrics->count + 1;
    sample.values = allocate(sample.n_values, sizeof *sample.values);
    sample.locations = allocate(tree->nodes.count, sizeof *sample.locations);
    for (uint32_t i = 1; i < tree->nodes.count; i++) {
        const TreeNode *node = call_tree_node(tree, i);
        for (size_t event = 0; event < metrics->count; event++)
            sample.values[event] = signed_count(metric_value(&metrics->items[event], node->self));
        sample.values[metrics->count] = signed_count(node->calls.count);
        sample.n_locations = 0;
        for (uint32_t above = i; above; above = call_tree_node(tree, above)->key.parent)
            sample.locations[sample.n_locations++] = call_tree_node(tree, above)->key.symbol + 1;
        WRITE_ITEM(writer, samples, &sample);
    }
    free(sample.locations);
    free(sample.values);
}

// pprof takes the first mapping for the program's.
static void write_program_mapping(Writer *writer, const Profile *profile)
{
    for (size_t i = 0; i < profile->tree.symbols.count; i++) {
        const Symbol *symbol = map_at(&profile->tree.symbols, i);
        if (symbol->name == name_of("main"))
            mapping_of(writer, profile, symbol->object);
    }
}

void pprof_write(FILE *out, const Profile *profile, const Metrics *metrics, Name first)
{
    Writer writer = {.out = gzip_stream(out),
                     .strings = map_new(sizeof(Name), sizeof(Name)),
                     .objects = map_new(sizeof(Name), sizeof(Name))};
    text_of(&writer, "");
    for (size_t i = 0; i < metrics->count; i++)
        write_event(&writer, metrics->items[i].name);
    write_event(&writer, "calls");
    Pprof__Profile header = PPROF__PROFILE__INIT;
    header.default_event_text = text_of(&writer, first);
    write_message(&writer, &header);

    write_program_mapping(&writer, profile);
    for (size_t i = 0; i < profile->tree.symbols.count; i++)
        write_symbol(&writer, profile, i);
    write_samples(&writer, &profile->tree, metrics);
    fclose(writer.out);
    map_clear(&writer.strings);
    map_clear(&writer.objects);
}
