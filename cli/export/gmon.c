// SPDX-License-Identifier: GPL-2.0-or-later
#include "export/gmon.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/output.h"
#include "base/text.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/gmon_out.h>
#include <sys/stat.h>

// gprof resolves addresses no finer than this.
enum { BIN_BYTES = 2 };
enum { MAX_CODE_MIB = 2048, MAX_RECORDS_PER_ARC = 4096 };

typedef struct {
    uint64_t number; // The address divided by BIN_BYTES.
    uint64_t cost;
} Bin;

typedef struct {
    uint64_t lowest, highest;
} Extent;

typedef struct {
    const Graph *graph;
    const Metric *metric;
    Name object;
    size_t address_size;
    Map bins;
    uint32_t *bin_order;
    uint64_t cost;
    uint64_t scale; // How many events one sample stands for.
    FILE *out;
} Export;

static Name find_object(const Graph *graph, const char *wanted)
{
    for (size_t i = 0; i < graph->functions.count; i++) {
        Name object = graph_function(graph, i)->symbol.object;
        if (strcmp(object, wanted) == 0 || strcmp(path_tail(object, 1), wanted) == 0)
            return object;
    }
    return NULL;
}

static Name find_program(const Graph *graph)
{
    for (size_t i = 0; i < graph->functions.count; i++) {
        if (strcmp(graph_function(graph, i)->symbol.name, "main") == 0)
            return graph_function(graph, i)->symbol.object;
    }
    const char *command = graph->profile->command ? graph->profile->command : "";
    Name object = find_object(graph, path_tail(name_intern(command, strcspn(command, " ")), 1));
    if (!object)
        fail("cannot tell which object is the program; name it with --object");
    return object;
}

// A gmon.out has the addresses of its executable, so ask that if it is at hand.
static size_t address_size_of(const char *object)
{
    unsigned char identity[EI_NIDENT] = {0};
    struct stat status;
    FILE *file = stat(object, &status) == 0 && S_ISREG(status.st_mode) ? fopen(object, "r") : NULL;
    bool is_32_bit = file && fread(identity, sizeof identity, 1, file) == 1 &&
                     memcmp(identity, ELFMAG, SELFMAG) == 0 && identity[EI_CLASS] == ELFCLASS32;
    if (file)
        fclose(file);
    return is_32_bit ? sizeof(uint32_t) : sizeof(uint64_t);
}

static bool is_in_object(const Export *export, const Site *site)
{
    return profile_context(export->graph->profile, site->context)->symbol.object ==
               export->object &&
           export->graph->members[site->context].function != NO_FUNCTION;
}

static Extent *find_extents(const Export *export)
{
    const Graph *graph = export->graph;
    Extent *extents = allocate(graph->functions.count, sizeof *extents);
    for (size_t i = 0; i < graph->functions.count; i++)
        extents[i].lowest = UINT64_MAX;
    for (size_t i = 0; i < graph->profile->sites.count; i++) {
        const Site *site = map_at(&graph->profile->sites, i);
        if (!is_in_object(export, site))
            continue;
        Extent *extent = &extents[graph->members[site->context].function];
        extent->lowest = smaller(extent->lowest, site->position[POSITION_INSTR]);
        extent->highest = larger(extent->highest, site->position[POSITION_INSTR]);
    }
    return extents;
}

static int compare_bins(const void *left, const void *right)
{
    return compare_counts(((const Bin *)left)->number, ((const Bin *)right)->number);
}

// A function that starts at an odd address owns the whole of its first bin, so the last
// instruction of each function is counted one byte earlier.
static void fill_bins(Export *export)
{
    const Graph *graph = export->graph;
    Extent *extents = find_extents(export);
    for (size_t i = 0; i < graph->profile->sites.count; i++) {
        const SiteCost *record = map_at(&graph->profile->sites, i);
        uint64_t cost = metric_value(export->metric, record->self);
        if (cost == 0 || !is_in_object(export, &record->site))
            continue;
        Extent extent = extents[graph->members[record->site.context].function];
        uint64_t address = record->site.position[POSITION_INSTR];
        address -= address == extent.highest && address > extent.lowest;
        Bin *bin = map_get(&export->bins, &(uint64_t){address / BIN_BYTES});
        bin->cost = saturating_add(bin->cost, cost);
        export->cost = saturating_add(export->cost, cost);
        while (bin->cost / export->scale >= UINT16_MAX)
            export->scale *= 10;
    }
    free(extents);
    export->bin_order = map_sorted(&export->bins, compare_bins);
}

static const Bin *bin_at(const Export *export, size_t rank)
{
    return map_at(&export->bins, export->bin_order[rank]);
}

static void put_16(const Export *export, uint64_t value)
{
    fwrite_unlocked(&(uint16_t){(uint16_t)value}, sizeof(uint16_t), 1, export->out);
}

static void put_32(const Export *export, uint64_t value)
{
    fwrite_unlocked(&(uint32_t){(uint32_t)value}, sizeof(uint32_t), 1, export->out);
}

static void put_address(const Export *export, uint64_t address)
{
    if (export->address_size == sizeof(uint32_t))
        put_32(export, address);
    else
        fwrite_unlocked(&address, sizeof address, 1, export->out);
}

// The rate is one sample a "second", and the dimension says what that stands for: "1e3 Ir".
static void write_dimension(const Export *export)
{
    char dimension[sizeof((struct gmon_hist_hdr){0}).dimen] = {0};
    unsigned char exponent = 0;
    for (uint64_t scale = export->scale; scale > 1; scale /= 10)
        exponent++;
    if (exponent > 0)
        snprintf(dimension, sizeof dimension, "1e%u %.8s", exponent, export->metric->name);
    else
        snprintf(dimension, sizeof dimension, "%.14s", export->metric->name);
    put_32(export, 1);
    fwrite(dimension, sizeof dimension, 1, export->out);
    fputc(export->metric->name[0], export->out);
}

// What scaling leaves over is carried into the next bin, so many small costs still add up.
static void write_histogram(const Export *export)
{
    uint64_t first = bin_at(export, 0)->number;
    uint64_t end = bin_at(export, export->bins.count - 1)->number + 1;
    fputc(GMON_TAG_TIME_HIST, export->out);
    put_address(export, first * BIN_BYTES);
    put_address(export, end * BIN_BYTES);
    put_32(export, end - first);
    write_dimension(export);
    uint64_t carry = export->scale / 2;
    for (uint64_t number = first, rank = 0; number < end; number++) {
        if (bin_at(export, rank)->number == number)
            carry = saturating_add(carry, bin_at(export, rank++)->cost);
        put_16(export, carry / export->scale);
        carry %= export->scale;
    }
}

// The entry into an inlined function goes from an address to itself, and is no call to gprof.
static bool is_exported_call(const Export *export, const Link *link)
{
    return link->key.kind == LINK_CALL && is_in_object(export, &link->key.from) &&
           is_in_object(export, &link->key.to) &&
           link->key.from.position[POSITION_INSTR] != link->key.to.position[POSITION_INSTR];
}

// A record holds 32 bits of a count, and gprof adds up the records of one arc.
static void write_arcs(const Export *export)
{
    const Map *links = &export->graph->profile->links;
    for (size_t i = 0; i < links->count; i++) {
        const Link *link = map_at(links, i);
        uint64_t left = is_exported_call(export, link) ? link->count : 0;
        for (; left > 0; left -= smaller(left, UINT32_MAX)) {
            fputc(GMON_TAG_CG_ARC, export->out);
            put_address(export, link->key.from.position[POSITION_INSTR]);
            put_address(export, link->key.to.position[POSITION_INSTR]);
            put_32(export, smaller(left, UINT32_MAX));
        }
    }
}

static void check_limits(const Export *export)
{
    if (export->bins.count == 0)
        fail("%s has no cost of %s", export->object, export->metric->name);
    uint64_t span = bin_at(export, export->bins.count - 1)->number - bin_at(export, 0)->number;
    if (span > ((uint64_t)MAX_CODE_MIB << 20) / BIN_BYTES)
        fail("the code of %s spans more than %d MiB", export->object, MAX_CODE_MIB);
    const Map *links = &export->graph->profile->links;
    for (size_t i = 0; i < links->count; i++) {
        const Link *link = map_at(links, i);
        if (is_exported_call(export, link) && link->count / UINT32_MAX >= MAX_RECORDS_PER_ARC)
            fail("%s calls from one place are too many for gmon.out",
                 number_grouped(link->count).text);
    }
}

void gmon_export(const char *path, const Graph *graph, const Metric *metric, const char *object)
{
    Export export = {
        .graph = graph,
        .metric = metric,
        .object = object ? find_object(graph, object) : find_program(graph),
        .bins = map_new(sizeof(uint64_t), sizeof(Bin)),
        .scale = 1,
    };
    if (!export.object)
        fail("the profile has no object '%s'", object);
    export.address_size = address_size_of(export.object);
    fill_bins(&export);
    check_limits(&export);

    Output output = output_open(path);
    export.out = output.stream;
    struct gmon_hdr header = {.cookie = {'g', 'm', 'o', 'n'}};
    memcpy(header.version, &(uint32_t){GMON_VERSION}, sizeof header.version);
    fwrite(&header, sizeof header, 1, export.out);
    write_histogram(&export);
    write_arcs(&export);
    output_commit(&output);
    message("wrote the %s of %s that is in %s; one of gprof's seconds is %s %s",
            number_share(export.cost, metric_value(metric, graph->profile->totals)).text,
            metric->name, export.object, number_grouped(export.scale).text, metric->name);
    free(export.bin_order);
    map_clear(&export.bins);
}
