// SPDX-License-Identifier: GPL-2.0-or-later
#include "base/progress.h"

#include "base/utf8.h"
#include "base/numbers.h"
#include "base/text.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { QUIET_MS = 1000, REDRAW_MS = 100 };

static uint64_t next_draw_ms;
static bool is_shown;

static uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void progress_update(const char *path, uint64_t done, uint64_t size)
{
    uint64_t now = now_ms();
    if (next_draw_ms == 0)
        next_draw_ms = now + QUIET_MS;
    if (now < next_draw_ms || !isatty(STDERR_FILENO))
        return;
    next_draw_ms = now + REDRAW_MS;

    char name[48]; // Short enough not to wrap, since only one line can be taken back.
    snprintf(name, sizeof name, "%s", path_tail(path, 1));
    progress_clear();
    fputs("Reading ", stderr);
    utf8_write_printable(stderr, name);
    if (size > 0)
        fprintf(stderr, ": %s", number_share(done, size).text);
    else
        fprintf(stderr, ": %s bytes", number_grouped(done).text);
    fflush(stderr);
    is_shown = true;
}

bool progress_show(const char *text)
{
    if (!isatty(STDERR_FILENO))
        return false;
    char line[72];
    snprintf(line, sizeof line, "%s", text);
    progress_clear();
    utf8_write_printable(stderr, line);
    fflush(stderr);
    is_shown = true;
    return true;
}

void progress_clear(void)
{
    if (is_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    is_shown = false;
}
