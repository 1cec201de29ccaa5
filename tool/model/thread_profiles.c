// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/thread_profiles.h"

#include "tool/model/packed_costs.h"
#include "tool/model/path_contexts.h"

typedef struct ThreadEntry {
    struct ThreadEntry *next;
    ThreadProfile *profile;
    PackedCosts *packed; // its costs, if the profile does not hold them
    // Once the profile has gone to other threads, these are no longer in it.
    Bool has_given_up_profile;
    UInt number;
    Name *name;
} ThreadEntry;

static ThreadEntry *first, **end = &first;
static XArray *spare; // of ThreadProfile *
static ULong calls_taken_out;

// Contexts are keyed by the address of their profile, so it is never freed.
ThreadProfile *thread_profiles_add(UInt thread_number)
{
    Word spares = spare ? VG_(sizeXA)(spare) : 0;
    ThreadProfile *profile =
        spares ? ELEMENT(ThreadProfile *, spare, spares - 1) : allocate_forever(sizeof *profile);
    if (spares)
        VG_(dropTailXA)(spare, 1);
    *end = VG_(calloc)("arcgrind.profile", 1, sizeof **end);
    (*end)->profile = profile;
    profile->entry = *end;
    if (options.has_paths && !profile->paths)
        profile->paths = call_tree_add_base();
    profile->thread_number = thread_number;
    profile->thread_name = NULL;
    end = &(*end)->next;
    return profile;
}

static void clear(ThreadProfile *profile)
{
    calls_taken_out += thread_profile_calls(profile);
    thread_profile_clear(profile);
}

static void pack(ThreadEntry *entry)
{
    path_contexts_gather(entry->profile);
    entry->packed = costs_pack(entry->profile);
    clear(entry->profile);
}

static void unpack(ThreadEntry *entry)
{
    if (!entry->packed)
        return;
    costs_unpack(entry->packed);
    entry->packed = NULL;
    calls_taken_out -= thread_profile_calls(entry->profile);
}

void thread_profiles_end(ThreadProfile *profile)
{
    // The cache lines that it has loaded are still to be charged to its contexts.
    if (options.cacheuse) {
        profile->has_ended = True;
        return;
    }
    ThreadEntry *entry = profile->entry;
    entry->has_given_up_profile = True;
    entry->number = profile->thread_number;
    entry->name = profile->thread_name;
    pack(entry);
    profile->packed_threads++;
    if (!spare)
        spare = NEW_ARRAY(ThreadProfile *);
    VG_(addToXA)(spare, &profile);
}

static Bool visit_profile(ThreadProfile *profile, ProfileVisitor *visit, void *closure)
{
    Bool is_done = visit(profile, closure);
    if (is_done)
        clear(profile);
    return is_done;
}

// Returns whether the entry is no longer needed.
static Bool visit_entry(ThreadEntry *entry, ProfileVisitor *visit, void *closure)
{
    ThreadProfile *profile = entry->profile;
    unpack(entry);
    if (!entry->has_given_up_profile)
        return visit_profile(profile, visit, closure) && profile->has_ended;

    UInt number = profile->thread_number;
    Name *name = profile->thread_name;
    profile->thread_number = entry->number;
    profile->thread_name = entry->name;
    Bool is_done = visit_profile(profile, visit, closure);
    if (is_done)
        profile->packed_threads--;
    else
        pack(entry);
    profile->thread_number = number;
    profile->thread_name = name;
    return is_done;
}

void thread_profiles_visit(ThreadProfile *only, ProfileVisitor *visit, void *closure)
{
    if (only) {
        visit_profile(only, visit, closure);
        return;
    }
    // A live thread comes after all that have had its profile, and makes room for them till then.
    for (ThreadEntry *entry = first; entry; entry = entry->next)
        if (!entry->has_given_up_profile && entry->profile->packed_threads)
            pack(entry);
    for (end = &first; *end;) {
        ThreadEntry *entry = *end;
        if (visit_entry(entry, visit, closure)) {
            *end = entry->next;
            VG_(free)(entry);
        } else {
            end = &entry->next;
        }
    }
}

static Bool discard(ThreadProfile *profile UNUSED, void *closure UNUSED)
{
    return True;
}

void thread_profiles_clear(ThreadProfile *only)
{
    thread_profiles_visit(only, discard, NULL);
}

UInt thread_profiles_count(void)
{
    UInt count = 0;
    for (const ThreadEntry *entry = first; entry; entry = entry->next)
        count++;
    return count;
}

ULong thread_profiles_call_count(void)
{
    counters_recall(NULL);
    ULong calls = calls_taken_out;
    for (const ThreadEntry *entry = first; entry; entry = entry->next)
        calls += entry->has_given_up_profile ? 0 : thread_profile_calls(entry->profile);
    return calls;
}
