// SPDX-License-Identifier: GPL-2.0-or-later
// Reads what a part says about its place in the run: its label, and whether its process ended.
#ifndef ARCGRIND_READ_READER_RUN_H
#define ARCGRIND_READ_READER_RUN_H

#include "read/reader_state.h"

// Ignores a comment that is about something else.
bool reader_run_comment(Reader *reader, const char *line);

// After the header: completes `reader->part`, and decides where its costs go.
bool reader_run_place_part(Reader *reader);

// Throws away the costs of a part that is not wanted, and returns whether this was one.
bool reader_run_drop_unwanted(Reader *reader);

// Adds the part's facts to the profile.
void reader_run_end_part(Reader *reader);

// Forgets what the next part must not inherit.
void reader_run_forget_part(Reader *reader);

// Marks the profile as incomplete if the process of the last part never wrote its end.
void reader_run_end_process(Reader *reader);

// Marks the profile, so that no gate accepts it. `sign` is what shows that it is incomplete.
void reader_warn_incomplete(Reader *reader, const char *sign);

#endif
