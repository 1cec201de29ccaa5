// SPDX-License-Identifier: GPL-2.0-or-later
// The sum of the parts that have been read, in the file format's own terms. Records with the same
// key are added up as they arrive, so memory follows the size of the result and not of the input.
#ifndef ARCGRIND_MODEL_PROFILE_H
#define ARCGRIND_MODEL_PROFILE_H

#include "model/call_tree.h"
#include "model/data.h"
#include "model/events.h"
#include "model/run_facts.h"
#include "model/timeline.h"

// The version of what Arcgrind adds to the format, in comment lines. docs/format.md defines it.
#define FORMAT_COMMENT "# arcgrind-format="
enum { FORMAT_VERSION = 2 };

// The comment line that comes before the names of a call that was inlined. Such a call executes no
// call instruction, so its count is an estimate.
#define INLINED_COMMENT "# inlined"

// The "desc:" line by which the second release said that it could not wait for every process.
#define ORPHANS_DESCRIPTION "Run: left processes running"

// What some input was like, where that changes how the profile must be understood.
typedef enum {
    TRAIT_CACHEGRIND,   // It names a function once for each file that was inlined into it.
    TRAIT_PLAIN_NAMES,  // An apostrophe is part of a name, and starts no context.
    TRAIT_JOINED_TIERS, // Its levels of recursion were counted for each tier of a function.
    TRAIT_INCOMPLETE,   // Its producer stopped before the end.
    TRAIT_KINDS,
} Trait;

// The "desc:" lines by which a merged file keeps the traits.
extern const char *const trait_descriptions[TRAIT_KINDS];

enum { POSITION_INSTR, POSITION_BB, POSITION_LINE, POSITION_KINDS };

// Sets of position kinds.
enum {
    NO_POSITIONS = 0,
    INSTR_POSITIONS = 1 << POSITION_INSTR,
    LINE_POSITIONS = 1 << POSITION_LINE,
    ALL_POSITIONS = (1 << POSITION_KINDS) - 1,
    // These join such a set, to say what a new profile keeps.
    KEEP_STACKS = 1 << POSITION_KINDS,
    NEED_STACKS = KEEP_STACKS | KEEP_STACKS << 1, // The command cannot do without them.
};

extern const char *const position_names[POSITION_KINDS];

// What "fn=" names: a function, perhaps with a recursion level and callers, as in f'2'main.
typedef struct {
    Symbol symbol;
    uint64_t self[];
} Context;

typedef struct {
    uint32_t caller;
    uint32_t callee;
} ArcKey;

// All calls from one context to another.
typedef struct {
    ArcKey key;
    Calls calls;
    uint64_t cost[];
} Arc;

// A place in a context's code. The file differs from the context's where code was inlined.
typedef struct {
    size_t context;
    Name file;
    uint64_t position[POSITION_KINDS];
} Site;

typedef struct {
    Site site;
    uint64_t self[];
} SiteCost;

enum { LINK_CALL, LINK_JUMP, LINK_BRANCH };

typedef struct {
    Site from;
    Site to;
    uint32_t kind;
    uint32_t is_inlined;
} LinkKey;

// The calls or jumps from one site to another.
typedef struct {
    LinkKey key;
    uint64_t count;
    uint64_t executed; // For a branch, `count` is how often it was taken.
    uint64_t cost[];
} Link;

// An object that ran. There are several for one path if it was rebuilt between runs.
typedef struct {
    Name object;
    Name id; // In hexadecimal, or NO_BUILD_ID.
} BuildId;

#define NO_BUILD_ID "none"

// What `arcgrind run` recorded of a source file that ran.
typedef struct {
    Name path;
    Name digest; // Or UNKNOWN_DIGEST.
    Name text;   // With a newline after each line, or NULL if it was not kept.
} RecordedSource;

#define REVISION_COMMENT "# revision="
#define SOURCE_COMMENT "# source="
#define SOURCE_LINE_COMMENT "# source-line="
// No file has this digest. It stands for one that changed during the run, or between merged runs.
#define UNKNOWN_DIGEST "changed"

typedef struct {
    unsigned kept_positions; // Sites and links are kept only if this is not empty.
    bool keeps_stacks;
    bool keeps_each_peak; // And not only the largest of a benchmark's calls.
    unsigned positions_in_all;
    unsigned positions_in_any;
    bool traits[TRAIT_KINDS];

    size_t part_count;
    const char *first_path;
    const char *path_without_stacks; // The first file with such a part, or NULL.
    Name command;                    // Of the first part that has one, or NULL.
    Name revision;                   // As `run --revision` gave it, or NULL.
    bool has_mixed_revisions;        // Its files disagree, so it has none.
    uint64_t pid;                    // 0 unless all parts agree.
    List descriptions;               // The "desc:" lines on which all parts agree.
    uint64_t first_pid;
    RunFacts facts;
    bool is_piece_of_run; // Some file was named that does not stand for its whole run.
    Map benchmark_names;  // The labels that --bench gave.

    Events events;
    uint64_t totals[MAX_EVENTS];
    Map contexts, arcs, sites, links;
    Map build_ids, sources;
    CallTree tree;
    DataSet data;
    bool has_timeline;
    Timeline *timeline; // That the reader is to fill, or NULL. It belongs to whoever set it.
} Profile;

Profile *profile_new(unsigned kept);
// One with the same header, events and totals, but no records.
Profile *profile_new_like(const Profile *model);
void profile_free(Profile *profile);

// Fixes the recorded events. Comes once, before any cost.
void profile_set_events(Profile *profile, const Name *names, size_t count);

// Forgets all costs, but not the events.
void profile_clear(Profile *profile);

// Moves all costs to a new profile.
Profile *profile_take_costs(Profile *profile);

// Adds all but the stacks and the data. The other must have kept positions, and have the same
// events.
void profile_add_profile(Profile *profile, const Profile *other);

// Adds only the totals, self costs, arcs and build ids. The other must have the same events.
void profile_add_call_graph(Profile *profile, const Profile *other);

void profile_add_self(Profile *profile, const Site *site, const uint64_t *costs);
void profile_add_link(Profile *profile, const LinkKey *key, uint64_t count, uint64_t executed,
                      const uint64_t *costs);

void profile_add_source(Profile *profile, RecordedSource source);
// Writes its comment lines.
void profile_write_source(FILE *out, const RecordedSource *source);

// Makes the self costs and the arcs of a profile that has nothing but stacks.
void profile_derive_graph(Profile *profile);

// Whether stacks have been kept, and hold every path of every part.
bool profile_has_whole_stacks(const Profile *profile);

// Returns whether every part had stacks, and otherwise prints a message.
bool profile_check_stacks(const Profile *profile);

static inline bool profile_has_whole_data(const Profile *profile)
{
    return profile->data.part_count > 0 && profile->data.part_count == profile->part_count;
}

bool profile_is_empty(const Profile *profile);

static inline const Context *profile_context(const Profile *profile, size_t number)
{
    return map_at(&profile->contexts, number);
}

#endif
