// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/scripts.h"

#include "base/lines.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "select/runtimes.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NODE_VARIABLE "NODE_OPTIONS"
// Without the second, all that V8 has not compiled yet runs in one nameless function.
#define NODE_FLAGS "--perf-basic-prof --interpreted-frames-native-stack"

// What the program would get without --script.
static const char *users_node_options(const List *variables, bool is_stable)
{
    const char *value = is_stable ? NULL : getenv(NODE_VARIABLE);
    for (size_t i = 0; i < variables->count; i++) {
        const char *rest = text_after(variables->items[i], NODE_VARIABLE);
        if (rest && (*rest == '=' || !*rest))
            value = *rest ? rest + 1 : getenv(NODE_VARIABLE);
    }
    return value ? value : "";
}

// The tool skips the interpreter, since hiding it afterwards would not be exact: stacks collapse
// its recursion, even where that runs different functions of the script.
void scripts_prepare(List *variables, List *valgrind_options, bool is_stable)
{
    const char *options = users_node_options(variables, is_stable);
    list_take(variables,
              string_format(NODE_VARIABLE "=%s%s" NODE_FLAGS, options, *options ? " " : ""));
    list_add(variables, "PYTHONPERFSUPPORT=1");
    for (const RuntimeObject *object = runtime_objects; object->pattern; object++)
        list_take(valgrind_options, string_format("--obj-skip=%s", object->pattern));
}

// An older file is that of another process with the same pid. File times come from a coarser clock.
static void remove_new(char *pattern, struct timespec run_started)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0) {
        struct stat status;
        for (size_t i = 0; i < found.gl_pathc; i++) {
            if (lstat(found.gl_pathv[i], &status) == 0 && status.st_mtime + 1 >= run_started.tv_sec)
                unlink(found.gl_pathv[i]);
        }
        globfree(&found);
    }
    free(pattern);
}

void scripts_clean_up(const List *profiles, struct timespec run_started)
{
    for (size_t i = 0; i < profiles->count; i++) {
        Lines lines;
        if (!lines_open(&lines, profiles->items[i]))
            continue;
        for (const char *line; (line = lines_next(&lines));) {
            const char *text = text_after(line, "pid: ");
            uint64_t pid = 0;
            if (!text || !parse_number(text, &pid))
                continue;
            remove_new(string_format("/tmp/perf-%s.map", text), run_started);
            remove_new(string_format("isolate-0x*-%s-v8.log", text), run_started);
        }
        lines_close(&lines);
    }
}
