// SPDX-License-Identifier: GPL-2.0-or-later
// GCC inlines enlarge(), and hoists its load of `bytes` to where it runs on every call of add().
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *bytes;
    size_t room, used;
} Text;

static void enlarge(Text *text, size_t room)
{
    char *bytes = realloc(text->bytes, room);
    if (!bytes)
        abort();
    text->bytes = bytes;
    text->room = room;
}

__attribute__((noinline)) void add(Text *text, const char *piece, size_t length)
{
    if (text->room < text->used + length)
        enlarge(text, 2 * text->used + length);
    memcpy(text->bytes + text->used, piece, length);
    text->used += length;
}

int main(int argc, char **argv)
{
    Text text = {malloc(1 << 20), 1 << 20, 0};
    for (int i = 0; i < 5000; i++)
        add(&text, *argv, (size_t)argc);
    free(text.bytes);
}
