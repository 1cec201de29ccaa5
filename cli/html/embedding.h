// SPDX-License-Identifier: GPL-2.0-or-later
// What the writers of the page's data share: the numbers by which the page knows functions and
// paths, and its tables. A table is an element of its own, so that the page need not read it until
// a view does. It holds gzip data in base64: JSON, or rows of numbers.
#ifndef ARCGRIND_HTML_EMBEDDING_H
#define ARCGRIND_HTML_EMBEDDING_H

#include "base/memory.h"
#include "model/graph.h"
#include "text/json.h"

// A lambda that has gone may have the name of another that is still there.
typedef struct {
    Symbol symbol;
    size_t is_gone;
} PageFunction;

typedef struct {
    FILE *out;
    Json json; // The page's main data, which refers to the tables. It is written last.
    Map functions, paths;
    size_t table_count;
    // The table that is open.
    FILE *table, *packed;
    char *packed_bytes;
    size_t packed_size;
} Embedding;

// One of the runs that the page shows.
typedef struct {
    Graph graph;
    uint32_t *ids; // The page's number for each function of the graph.
} RunFunctions;

// Takes a symbol of any of the run's parts.
uint32_t embedding_function(Embedding *embedding, const RunFunctions *run, const Symbol *symbol);

static inline uint32_t embedding_path(Embedding *embedding, Name path)
{
    return map_number(&embedding->paths, &path);
}

// Makes the table's number the member `key` of the main data, and opens `table`.
void embedding_open_table(Embedding *embedding, const char *key);
void embedding_put(Embedding *embedding, const uint64_t *numbers, size_t count);
void embedding_close_table(Embedding *embedding);

#define EMBEDDING_PUT(embedding, ...)                                                              \
    embedding_put(embedding, (uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))

#endif
