// SPDX-License-Identifier: GPL-2.0-or-later
// A libFuzzer target for all that reads users' files; `make fuzz` builds and runs it. Beyond not
// crashing, a profile that is accepted must be written in a form that reads back to the same
// totals.
#include "base/memory.h"
#include "select/visible.h"
#include "model/graph.h"
#include "select/lookup.h"
#include "read/reader.h"
#include "names/spelling.h"
#include "export/writer.h"
#include "read/recording.h"
#include "names/captions.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

// Returns the path of a file in memory that holds the bytes, until the next call.
static const char *as_file(const void *bytes, size_t size)
{
    static int descriptor = -1;
    static char path[32];
    if (descriptor < 0)
        descriptor = memfd_create("input", 0);
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    require(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, bytes, size, 0) == (ssize_t)size);
    return path;
}

static void check_graph(const Profile *profile)
{
    Graph graph = graph_build(profile, CLONES_JOINED);
    uint64_t sum = 0;
    for (size_t i = 0; i < graph.functions.count; i++) {
        const Function *function = graph_function(&graph, i);
        require(function->self[0] <= function->inclusive[0]);
        require(function->inclusive[0] <= profile->totals[0]);
        sum += function->self[0];
        free(spelling_shorten(function->symbol.name, 20));
        Captioned captioned = {function->symbol.name, "", "", {0}};
        captions_make(&captioned, 1);
        list_free(&captioned.captions);
    }
    require(sum == profile->totals[0]);
    Lookup lookup = lookup_new("f<...>");
    lookup_offer_graph(&lookup, &graph);
    lookup_conclude(&lookup);
    lookup_free(&lookup);
    graph_free(&graph);
}

static void check_round_trip(const Profile *profile)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = string_stream(&text, &length);
    writer_write(out, profile);
    fclose(out);
    Profile *again = profile_new(KEEP_STACKS);
    require(reader_add_file(again, as_file(text, length), NULL));
    require(memcmp(again->totals, profile->totals, sizeof profile->totals) == 0);
    profile_free(again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *path = as_file(bytes, size);
    Hiding hiding = {0};
    list_add(&hiding.patterns, "f*");
    Recording recordings[2] = {0};
    recording_read_stacks(&recordings[0], (char *[]){(char *)path}, 1, &recordings[1]);
    recording_free(&recordings[0]);
    recording_free(&recordings[1]);

    Profile *profile = profile_new(ALL_POSITIONS | KEEP_STACKS);
    if (reader_add_file(profile, path, NULL)) {
        Metric metric;
        events_find_metric(&profile->events, "Sum", &metric);
        check_graph(profile);
        check_round_trip(profile);
        profile = visible_replace(profile, &hiding);
    }
    hiding_finish(&hiding);
    profile_free(profile);
    names_forget();
    return 0;
}
