// SPDX-License-Identifier: GPL-2.0-or-later
// Where in its run a part comes from. docs/format.md defines the lines.
#ifndef ARCGRIND_MODEL_ORIGIN_H
#define ARCGRIND_MODEL_ORIGIN_H

#include "model/run_facts.h"

#define MAIN_FILE_COMMENT "# main-file"

// A zeroed one knows nothing.
typedef struct {
    Name run; // Of two runs, the later has the later id, as strverscmp() orders them.
    uint64_t process, parent;
    uint64_t sequence; // Among the parts of its process, from 1 on.
    uint64_t children; // That the process has started so far.
    bool starts_main_file;
    bool ends_image;
    Name unseen_program; // Or NULL. The exec that comes next starts it, and it is not profiled.
    UnseenKind unseen_kind;
} Origin;

// Takes note of a comment line, if it is one of these. Returns false if it is, but is malformed.
bool origin_read_comment(Origin *origin, const char *line);

// The same for the value of a "desc:" line.
void origin_read_description(Origin *origin, const char *value);

// It is not for merged files, other producers' and those of the first two releases.
static inline bool origin_is_known(const Origin *origin)
{
    return origin->run && origin->process;
}

#endif
