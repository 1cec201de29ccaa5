// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind control: looks at or steers a run in progress.
#include "commands/commands.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "launch/monitor.h"
#include "text/screen.h"
#include "reports/status.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *monitor_command;
    const char *outcome; // NULL for an action that only looks.
} Action;

static const Action actions[] = {
    {"status", "status internal", NULL},
    {"backtrace", "status internal", NULL},
    {"dump", "dump", "dumped"},
    {"zero", "zero", "costs zeroed"},
    {"on", "instrumentation on", "instrumentation on"},
    {"off", "instrumentation off", "instrumentation off"},
};

typedef struct {
    pid_t pid;
    const Action *action;
    const char *hint;
} Request;

static Request parse_request(char **words)
{
    Request request = {0};
    uint64_t pid = 0;
    if (parse_number(*words, &pid)) {
        if (pid == 0 || pid > INT_MAX)
            fail("%s is not a process id", *words);
        request.pid = (pid_t)pid;
        words++;
    }
    for (size_t i = 0; *words && i < COUNT_OF(actions); i++) {
        if (strcmp(*words, actions[i].name) == 0)
            request.action = &actions[i];
    }
    if (!request.action)
        options_fail(&control_command, "expected status, backtrace, dump, zero, on or off");
    request.hint = words[1];
    if (request.hint && (strcmp(request.action->name, "dump") != 0 || words[2]))
        options_fail(&control_command, "too many arguments");
    return request;
}

// The reply to a dump has a line "wrote: FILE" or "failed: FILE: CAUSE" for each of its files.
static bool print_outcome(const Action *action, pid_t pid, const char *reply)
{
    List lines = {0};
    list_add_words(&lines, reply, "\n");
    bool is_done = !text_after(reply, "failed: ") && !strstr(reply, "\nfailed: ");
    if (is_done)
        printf("pid %d: %s\n", (int)pid, action->outcome);
    for (size_t i = 0; i < lines.count; i++) {
        const char *file = text_after(lines.items[i], "wrote: ");
        const char *failure = text_after(lines.items[i], "failed: ");
        if (file) {
            printf("pid %d: wrote ", (int)pid);
            utf8_write_printable(stdout, file);
            putchar('\n');
        } else if (failure) {
            message("pid %d: cannot write %s", (int)pid, failure);
        }
    }
    list_free(&lines);
    return is_done;
}

static bool print_status(const Action *action, const Target *target, char *reply)
{
    Screen screen = screen_for(stdout);
    printf("Pid:     %d\n", (int)target->pid);
    screen_field(&screen, "Program:", target->program);
    bool is_printed = status_print(reply, strcmp(action->name, "backtrace") == 0);
    if (!is_printed)
        message("pid %d gave no status: %s", (int)target->pid, reply);
    return is_printed;
}

static bool perform(const Request *request, const Target *target)
{
    const Action *action = request->action;
    char *reply = monitor_send(target, action->monitor_command, request->hint);
    bool is_done = reply && (action->outcome ? print_outcome(action, target->pid, reply)
                                             : print_status(action, target, reply));
    free(reply);
    return is_done;
}

// Zeroing the wrong run would lose its data, so only looking applies to several at once.
static bool check_targets(const Request *request, const Target *targets, size_t count)
{
    if (count == 0 && request->pid)
        message("pid %d is not a run of Arcgrind that you can control", (int)request->pid);
    else if (count == 0)
        message("found no run of Arcgrind that you can control");
    if (count <= 1 || !request->action->outcome)
        return count > 0;
    message("%zu runs are in progress; give the pid of one:", count);
    for (size_t i = 0; i < count; i++)
        message("  %d %s", (int)targets[i].pid, targets[i].program);
    return false;
}

static int control(int argc, char **argv)
{
    const char *prefix = NULL;
    const Option options[] = {
        {"vgdb-prefix", 0, "PATH", option_text, &prefix, "only runs started with this option"},
        {0},
    };
    Request request = parse_request(options_parse(&control_command, options, argc, argv).items);
    size_t count = 0;
    Target *targets = monitor_find(request.pid, prefix, &count);
    bool may_proceed = check_targets(&request, targets, count);
    bool succeeded = may_proceed;
    for (size_t i = 0; may_proceed && i < count; i++) {
        if (i > 0)
            putchar('\n');
        succeeded &= perform(&request, &targets[i]);
    }
    free(targets);
    return succeeded ? EXIT_SUCCESS : EXIT_TROUBLE;
}

const Command control_command = {"control", "[PID] status|backtrace|dump [HINT]|zero|on|off",
                                 "Look at or steer a run in progress", "1234 dump after-warm-up",
                                 control};
