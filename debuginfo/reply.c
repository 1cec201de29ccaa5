// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/reply.h"

#include <string.h>

Reply reply_start(Query query)
{
    Reply reply = {.query = query};
    reply_add_text(&reply, "");
    return reply;
}

uint32_t reply_add_text(Reply *reply, const char *text)
{
    uint32_t start = reply->parts[PART_TEXT].size;
    array_append(&reply->parts[PART_TEXT], text, strlen(text) + 1);
    return start;
}

uint32_t reply_add_file(Reply *reply, const char *path)
{
    if (!path)
        return 0;
    for (size_t number = ARRAY_COUNT(const char *, &reply->paths); number > 0; number--)
        if (ARRAY_AT(const char *, &reply->paths, number - 1) == path)
            return number;
    ARRAY_ADD(const char *, &reply->paths, path);
    ARRAY_ADD(uint32_t, &reply->parts[PART_FILES], reply_add_text(reply, path));
    return ARRAY_COUNT(const char *, &reply->paths);
}

void reply_finish(Reply *reply, Array *output)
{
    for (size_t i = 0; i < PART_COUNT; i++)
        reply->answer.sizes[i] = reply->parts[i].size;
    size_t padding = -answer_size(&reply->answer) % sizeof(uint64_t);
    array_append(&reply->parts[PART_TEXT], &(uint64_t){0}, padding);
    reply->answer.sizes[PART_TEXT] += padding;
    array_append(output, &reply->answer, sizeof reply->answer);
    for (size_t i = 0; i < PART_COUNT; i++) {
        array_append(output, reply->parts[i].bytes, reply->parts[i].size);
        array_free(&reply->parts[i]);
    }
    array_free(&reply->paths);
}
