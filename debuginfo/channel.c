// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/channel.h"

#include "debuginfo/inlined_calls.h"
#include "debuginfo/lines.h"
#include "debuginfo/results.h"
#include "debuginfo/variables.h"

#include <stdlib.h>
#include <sys/socket.h>

// Answers are sent once they fill this many bytes, so that the tool reads while more are made.
enum { OUTPUT_BATCH = 1 << 16 };

static bool channel_read(int channel, void *bytes, size_t size)
{
    for (ssize_t got; size > 0; size -= got, bytes = (char *)bytes + got)
        if ((got = recv(channel, bytes, size, 0)) <= 0)
            return false;
    return true;
}

static bool channel_write(int channel, const void *bytes, size_t size)
{
    for (ssize_t sent; size > 0; size -= sent, bytes = (const char *)bytes + sent)
        if ((sent = send(channel, bytes, size, MSG_NOSIGNAL)) < 0)
            return false;
    return true;
}

static void read_answer(Object *object, RequestKind kind, Query query, Array *output)
{
    if (kind != REQUEST_SYMBOL)
        object_open_dwarf(object);
    Reply reply = reply_start(query);
    reply.answer.lacks_dwarf = kind != REQUEST_SYMBOL && !object->dwarf;
    if (kind == REQUEST_SYMBOL || kind == REQUEST_VARIABLE)
        variables_describe(object, &reply, kind == REQUEST_VARIABLE);
    else if (kind == REQUEST_RESULT)
        results_describe(object, &reply);
    else
        lines_describe(object, &reply, kind == REQUEST_CALLS ? SPELLING_PLAIN : SPELLING_CALLGRIND);
    if (kind == REQUEST_CALLS)
        inlined_calls_describe(object, &reply);
    if (object->problem && !object->has_told_problem) {
        reply.answer.problem = reply_add_text(&reply, object->problem);
        object->has_told_problem = true;
    }
    reply_finish(&reply, output);
}

// This depends on the links in the file system, so the cache has the paths from before it.
static void tidy_paths(Object *object, Answer *answer)
{
    const uint32_t *starts = (const uint32_t *)answer_part(answer, PART_FILES);
    for (size_t i = 0; i < answer->sizes[PART_FILES] / sizeof *starts; i++)
        path_tidy(answer_part(answer, PART_TEXT) + starts[i], &object->ambiguous_paths);
}

static void answer(Object *object, RequestKind kind, Query query, Array *output)
{
    size_t start = output->size;
    bool is_cached = cache_find(object->cache, kind, query, output);
    if (!is_cached)
        read_answer(object, kind, query, output);
    Answer *answer = (Answer *)&ARRAY_AT(char, output, start);
    if (!is_cached && !object->problem && !object->has_split_units)
        cache_add(object->cache, kind, query, answer);
    if (kind == REQUEST_CALLS)
        tidy_paths(object, answer);
}

static void prepare(Object *object, Query query)
{
    if (cache_find(object->cache, REQUEST_LINES, query, NULL))
        return;
    object_open_dwarf(object);
    lines_prepare(object, query);
}

// No object is locked while this writes, since the process at the other end may be stopped.
static bool serve_request(int channel, Request request)
{
    Query *queries = allocate(request.count * sizeof *queries);
    Array output = {0};
    bool is_open = channel_read(channel, queries, request.count * sizeof *queries);
    for (uint32_t i = 0; is_open && i < request.count; i++) {
        Object *object = objects_lock(queries[i].file);
        if (request.kind == REQUEST_PREPARE)
            prepare(object, queries[i]);
        else
            answer(object, request.kind, queries[i], &output);
        objects_unlock(object);
        if (output.size >= OUTPUT_BATCH || i + 1 == request.count ||
            queries[i + 1].file != queries[i].file) {
            is_open = channel_write(channel, output.bytes, output.size);
            output.size = 0;
        }
    }
    array_free(&output);
    free(queries);
    return is_open;
}

void channel_serve(int channel)
{
    Request request;
    while (channel_read(channel, &request, sizeof request) && serve_request(channel, request))
        continue;
}
