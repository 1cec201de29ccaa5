// SPDX-License-Identifier: GPL-2.0-or-later
// What the reader's modules share. reader.c sorts lines into header and body, and hands them on.
// Functions that return bool have complained through `lines` if they return false.
#ifndef ARCGRIND_READ_READER_STATE_H
#define ARCGRIND_READ_READER_STATE_H

#include "base/array.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "read/label_choice.h"
#include "read/ledger.h"
#include "read/peak_choice.h"

typedef enum {
    PRODUCER_UNNAMED, // The file has no "creator:" line, and may have been written by hand.
    PRODUCER_OTHER,
    PRODUCER_CALLGRIND,
    PRODUCER_ARCGRIND,
    PRODUCER_CACHEGRIND,
    PRODUCER_XDEBUG,
    PRODUCER_PPROF,
    PRODUCER_STACKPROF,
    PRODUCER_YAPPI,
} Producer;

typedef enum { BETWEEN_PARTS, IN_HEADER, IN_BODY } Stage;

// The names in force. Those of a call's or a jump's target are NULL unless given for that link.
typedef struct {
    Symbol function;
    Name source_file;
    Symbol callee;
    Symbol last_callee;       // As it was given.
    Symbol last_callee_place; // The same, with the caller's file and object for those not given.
    bool is_inlined;          // The next call is.
    Name jump_file;
    Name jump_function;
    bool has_function_file;
    bool has_context; // `context` is the number of `function`.
    uint32_t context;
    uint64_t position[POSITION_KINDS];         // What relative positions start from.
    uint64_t earlier_position[POSITION_KINDS]; // That of the cost line before.
} Scope;

// Where the reading of a part's stacks stands.
typedef struct {
    bool has_begun;
    Symbol frame;   // The object and the file in force.
    Numbers frames; // For each frame so far, its symbol in the profile's tree.
    Numbers path;   // The last node and its ancestors, from the root on.
    uint64_t sums[MAX_EVENTS];
} StackScope;

// Where the reading of a part's misses by data stands.
typedef struct {
    bool has_begun;
    DataRow row;       // Its kind is NULL before the first.
    Symbol function;   // The object and the file in force.
    Numbers functions; // For each so far, its number in the profile's data.
    uint64_t sums[MAX_EVENTS];
} DataScope;

// Where the reading of its timeline stands.
typedef struct {
    bool has_begun;
    uint32_t process;
    Symbol function;   // The object and the file in force.
    Numbers functions; // For each so far, its number in the timeline.
} TimelineScope;

// For parts that do not state their origin: what those so far say of the end of the process that
// wrote the last one.
typedef struct {
    uint64_t pid;
    bool has_part;
    bool needs_end; // It writes all its parts to this file.
    bool has_terminated;
    bool is_at_exec;
    bool was_measured; // Some part has a label or cost.
} ProcessScope;

// A source file whose kept lines may still follow.
typedef struct {
    RecordedSource source; // Its path is NULL if there is none.
    List lines;
} SourceScope;

// What lasts from one file to the next.
typedef struct {
    Profile *profile;
    const PartListener *listener; // Or NULL.
    Ledger ledger;
    LabelChooser chooser;
    PeakChooser peaks;
} Reading;

typedef struct {
    Lines lines;
    Reading *reading;
    // The reading's own, or within the body of a part that is not wanted, one that is thrown away.
    Profile *profile;
    Producer producer;
    Stage stage;
    size_t header_line_count;
    const char *unread_line; // What reader_next_line returns next, or NULL.
    bool is_cut;             // The file ends within a line or a call.
    bool has_extensions;     // Comment lines of the known version may follow.

    // A later part inherits these, apart from its thread, label, facts and descriptions.
    Part part;
    Name command;
    List descriptions;
    unsigned positions;
    size_t column_count;
    size_t columns[MAX_EVENTS]; // The profile's event for each column.

    uint64_t sums[MAX_EVENTS];
    uint64_t summary[MAX_EVENTS];
    bool has_summary;
    Name early_totals;    // The value of a "totals:" line that did not end the part, or NULL.
    size_t dropped_event; // Plus one: that whose counts are read as 0 in this part. Or 0.
    bool has_label_calls;
    bool has_placed_part; // It is known whether this part is wanted.

    Scope scope;
    StackScope stacks;
    DataScope data;
    TimelineScope timeline;
    SourceScope source;
    ProcessScope process;
    Map aliases;
    bool warned_of_alias;
    Map definitions, waiting_calls; // Both belong to reader_callees.
    Map script_lines;               // Belongs to reader_scripts.
} Reader;

// Valgrind's tools close each part with its exact total, and say where each callee is. Other
// producers' files are read with more tolerance.
static inline bool reader_is_strict(const Reader *reader)
{
    return reader->producer == PRODUCER_CALLGRIND || reader->producer == PRODUCER_ARCGRIND ||
           reader->producer == PRODUCER_CACHEGRIND;
}

static inline bool is_cost_line(const char *line)
{
    return is_digit(*line) || *line == '+' || *line == '-' || *line == '*';
}

static inline bool key_is(const char *line, size_t key_length, const char *key)
{
    return key_length == __builtin_strlen(key) && __builtin_memcmp(line, key, key_length) == 0;
}

#endif
