// SPDX-License-Identifier: GPL-2.0-or-later
// The tool's end of the talk with the helper that reads DWARF, which debuginfo/protocol.h
// describes. If the helper fails, the user is told once, and no question gets an answer any more.
#ifndef ARCGRIND_SYMBOLS_HELPER_H
#define ARCGRIND_SYMBOLS_HELPER_H

#include "debuginfo/protocol.h"
#include "tool/base/names.h"

// Takes over the socket that the image before an exec left open, or starts a helper if it is 0.
// The patterns name the files that it may be asked to act on.
void helper_start(Int inherited_socket, const HChar *profile_pattern, const HChar *stacks_pattern);
void helper_forked_child(void);
// Returns the socket, which now stays open in an exec; or 0 if there is no helper.
Int helper_pass_on(void);
// Undoes that, after an exec that failed.
void helper_take_back(void);

void helper_send_file(ULong id, Int descriptor);
// Whether so many questions are waiting that asking another might have to wait too.
Bool helper_is_behind(void);
// Queries and their answers go in the same order.
void helper_ask(RequestKind kind, const Query *queries, UInt count);

// The arrays are valid until the next answer is read.
typedef struct {
    Answer answer;
    const void *parts[PART_COUNT];
} Reply;

#define REPLY_COUNT(type, reply, part) ((reply)->answer.sizes[part] / sizeof(type))

static inline const HChar *reply_text(const Reply *reply, UInt start)
{
    return (const HChar *)reply->parts[PART_TEXT] + start;
}

// The reply is empty if the helper has failed. `object` is for messages.
Reply helper_read_reply(const Name *object);

// Returns False if the helper has refused or failed. `file` is one that it has opened, or -1.
Bool helper_act_on_output(const OutputRequest *request, OutputResult *result, Int *file);

// A mark is a number that any process of the run can set.
void helper_set_mark(UInt number);
// Ends this process's talk. If it is the run's last, this waits for the helper to end, says which
// of the marks below `count` are set, and returns True.
Bool helper_leave(Bool *marks, UInt count);
Bool helper_has_failed(void);

#endif
