// SPDX-License-Identifier: GPL-2.0-or-later
#include "reports/advice.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "select/runtimes.h"

#include <string.h>

#define HOT_SHARE (20 * PERCENT_UNIT)
enum { FIRST_PYTHON_WITH_MAP = 12 }; // That is 3.12.

typedef struct {
    Name object;
    uint64_t cost;
    bool is_rust;
} Unplaced;

// What the profile shows of an interpreter.
typedef struct {
    Runtime runtime;
    const char *object; // Without its directory.
    bool has_scripts;
    uint64_t nameless_cost; // Inclusive, of the functions that V8 interpreted without a name.
} Sighting;

// The longer name is the likelier to have a version, as libpython3.12.so beside python.
static void note_object(Sighting *sighting, Name object)
{
    Runtime runtime = runtimes_of_object(object);
    if (runtime != RUNTIME_NONE && strlen(path_tail(object, 1)) > strlen(sighting->object)) {
        sighting->runtime = runtime;
        sighting->object = path_tail(object, 1);
    }
}

static Sighting look_for_interpreter(const Profile *profile, bool was_skipped)
{
    Sighting sighting = {.object = ""};
    for (size_t i = 0; i < profile->contexts.count; i++) {
        const Symbol *symbol = &profile_context(profile, i)->symbol;
        sighting.has_scripts |= runtimes_is_script(symbol);
        if (text_after(symbol->name, "_PyEval_") || text_after(symbol->name, "v8::"))
            note_object(&sighting, symbol->object);
    }
    for (size_t i = 0; i < profile->arcs.count; i++) {
        const Arc *arc = map_at(&profile->arcs, i);
        if (strcmp(profile_context(profile, arc->key.callee)->symbol.name,
                   "Builtins_InterpreterEntryTrampoline") == 0)
            sighting.nameless_cost = saturating_add(sighting.nameless_cost, arc->cost[0]);
    }
    for (size_t i = 0; was_skipped && i < profile->build_ids.count; i++)
        note_object(&sighting, ((const BuildId *)map_at(&profile->build_ids, i))->object);
    return sighting;
}

// The file's name has the version, as in libpython3.11.so.
static char *explain_old_python(const char *object)
{
    const char *next = strstr(object, "python");
    uint64_t major = 0;
    uint64_t minor = 0;
    next = next ? next + strlen("python") : "";
    if (!scan_number(&next, &major) || *next++ != '.' || !scan_number(&next, &minor) || major > 3 ||
        (major == 3 && minor >= FIRST_PYTHON_WITH_MAP))
        return NULL;
    return string_format("Python %u.%u cannot give the names of a script's functions; "
                         "3.12 and later can, with --script.",
                         (unsigned)major, (unsigned)minor);
}

static char *advise_on_script(const Profile *profile, Sighting sighting, bool was_asked)
{
    bool lacks_names = !sighting.has_scripts ||
                       compare_share(sighting.nameless_cost, profile->totals[0], PERCENT_UNIT) > 0;
    if (!lacks_names)
        return NULL;
    if (sighting.runtime == RUNTIME_NONE)
        return string_format("--script found neither CPython nor node in this run.");
    const char *name = sighting.runtime == RUNTIME_PYTHON ? "Python" : "node";
    char *excuse = explain_old_python(sighting.object);
    if (excuse)
        return excuse;
    return string_format(was_asked ? "This %s gave no names for the script's functions."
                                   : "This is %s. Add --script to see the script's own functions.",
                         name);
}

// The object with the most cost in functions that have no source file.
static Unplaced find_most_unplaced(const Profile *profile)
{
    Map objects = map_new(sizeof(Name), sizeof(Unplaced));
    Unplaced most = {0};
    for (size_t i = 0; i < profile->contexts.count; i++) {
        const Context *context = profile_context(profile, i);
        const Symbol *symbol = &context->symbol;
        if (strcmp(symbol->object, UNKNOWN_NAME) == 0)
            continue;
        Unplaced *sum = map_get(&objects, &symbol->object);
        sum->is_rust |= text_after(symbol->name, "std::rt::lang_start") != NULL;
        sum->cost += strcmp(symbol->file, UNKNOWN_NAME) == 0 ? context->self[0] : 0;
        most = sum->cost >= most.cost ? *sum : most;
    }
    map_clear(&objects);
    return most;
}

static char *advise_on_debug_information(const Profile *profile)
{
    Unplaced most = find_most_unplaced(profile);
    if (most.cost == 0 || compare_share(most.cost, profile->totals[0], HOT_SHARE) < 0)
        return NULL;
    const char *remedy = most.is_rust ? "Build it with -g, or use 'arcgrind cargo'"
                                      : "Build it with -g, and do not strip it";
    if (text_after(most.object, "/usr/bin/") || text_after(most.object, "/usr/lib") ||
        text_after(most.object, "/lib"))
        remedy = "Install its debug package, or set DEBUGINFOD_URLS";
    return string_format("%s of the cost is in code of %s that has no debug information. %s.",
                         number_share(most.cost, profile->totals[0]).text,
                         path_tail(most.object, 1), remedy);
}

char *advice_for(const Profile *profile, bool asked_for_script)
{
    Sighting sighting = look_for_interpreter(profile, asked_for_script);
    return sighting.runtime != RUNTIME_NONE || asked_for_script
               ? advise_on_script(profile, sighting, asked_for_script)
               : advise_on_debug_information(profile);
}
