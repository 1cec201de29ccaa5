// SPDX-License-Identifier: GPL-2.0-or-later
// The text of the source files that a profile names, as they were when it was recorded. That is
// what the profile keeps, or else a file with the digest that it has recorded.
#ifndef ARCGRIND_SOURCE_SOURCES_H
#define ARCGRIND_SOURCE_SOURCES_H

#include "base/options.h"
#include "model/profile.h"

#include <time.h>

typedef enum {
    SOURCE_SURE,      // It is the text that ran.
    SOURCE_UNCHECKED, // The profile has no digest for it.
    SOURCE_NEWER,     // The same, and the file was written after the profile.
    // These have no lines.
    SOURCE_MISSING,
    SOURCE_CHANGED,
    SOURCE_PRIVATE, // It lies outside the places that may be read.
} SourceState;

typedef struct {
    Name name;
    SourceState state;
    Name path;   // Where it was found, or else its name.
    Name digest; // That the profile has, or NULL.
    List lines;
} Source;

typedef struct {
    const Profile *profile;
    const List *directories;
    // If set, only files below the working directory, `directories` or the system's headers are
    // read. A profile from elsewhere can name any file.
    bool is_confined;
    struct timespec recorded; // When the oldest of the profile's files was written.
    Map known;
} Sources;

// Looks in each directory for ever shorter tails of a name, and then at the name itself.
Sources sources_new(const Profile *profile, Operands files, const List *directories);
void sources_free(Sources *sources);

// The result lasts until the sources are freed.
const Source *sources_find(Sources *sources, Name name);

static inline bool source_has_text(const Source *source)
{
    return source->state < SOURCE_MISSING;
}

// Empty if there is no such line.
static inline const char *source_line(const Source *source, uint64_t number)
{
    return number > 0 && number <= source->lines.count ? source->lines.items[number - 1] : "";
}

#endif
