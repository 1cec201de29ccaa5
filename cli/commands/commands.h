// SPDX-License-Identifier: GPL-2.0-or-later
// The subcommands. Each is defined in the file of its name, apart from flame, which is in html.c.
// commands.c has what they share.
#ifndef ARCGRIND_COMMANDS_COMMANDS_H
#define ARCGRIND_COMMANDS_COMMANDS_H

#include "base/options.h"
#include "model/layout.h"
#include "read/benchmarks.h"
#include "read/label_choice.h"
#include "select/visible.h"
#include "names/naming.h"
#include "text/screen.h"

extern const Command annotate_command;
extern const Command as_callgrind_command;
extern const Command cargo_command;
extern const Command control_command;
extern const Command data_command;
extern const Command diff_command;
extern const Command export_command;
extern const Command flame_command;
extern const Command html_command;
extern const Command merge_command;
extern const Command paths_command;
extern const Command report_command;
extern const Command run_command;
extern const Command timeline_command;
extern const Command trend_command;
extern const Command workers_command;

// What runs when this program is started through the link `valgrind` that as-callgrind makes.
_Noreturn void as_callgrind_stand_in(char **argv);

// Sums files into a new profile, without the hidden functions, apart from `function`,
// which may be NULL. `kept` is as for profile_new(). A bad file ends the command, and so does
// one that lacks the stacks that `kept` needs.
Profile *commands_load(Operands files, unsigned kept, Hiding *hiding, const char *function);

// Like benchmarks_read(), but a bad file ends the command.
Benchmarks commands_load_benchmarks(Operands files, Grouping grouping, Hiding *hiding);

// Reads a timeline, lays it out and prints its warnings. A file that is bad or has none ends the
// command. It finishes the hiding.
Layout commands_lay_out(Operands files, Timeline *timeline, Hiding *hiding);

// Only `report` has the last, and after it one for each further HistoryFormat.
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_MARKDOWN, FORMAT_HISTORY } Format;

// The outcome of FORMAT_OPTION and JSON_OPTION.
Format commands_choose_format(const Command *command, int format, bool as_json);

// Standard output, for text or Markdown.
Screen commands_screen(Format format);

// Options that mean the same wherever they appear.
#define BASE_OPTION(target)                                                                        \
    {                                                                                              \
        "base", 0, "OLD", option_list, target, "show what changed since OLD; may be repeated"      \
    }
#define BUDGET_OPTION(budgets)                                                                     \
    {                                                                                              \
        "budget", 0, "[EVENT:][LABEL:]N", limits_option_budget, &(budgets)->limits,                \
            "exit 1 if a cost is above N; may be repeated"                                         \
    }
#define BY_OPTION(target)                                                                          \
    {                                                                                              \
        "by", 0, "function|label|call", option_choice, target,                                     \
            "a row for each function, benchmark, or call of one"                                   \
    }
#define EVENT_OPTION(target)                                                                       \
    {                                                                                              \
        "event", 'e', "NAME", option_text, target,                                                 \
            "an event or a formula (default: the first event)"                                     \
    }
#define EVENTS_OPTION(target)                                                                      \
    {                                                                                              \
        "event", 'e', "NAME,...", option_text, target,                                             \
            "events or formulas, side by side (default: the first)"                                \
    }
#define HIDE_OPTION(hiding)                                                                        \
    {                                                                                              \
        "hide", 0, "PATTERN", option_list, &(hiding)->patterns,                                    \
            "charge a name, a path, 'system' or 'runtime' to callers"                              \
    }
#define LABEL_OPTION                                                                               \
    {                                                                                              \
        "label", 0, "NAME", option_text, &label_choice,                                            \
            "only this benchmark, or one call, as in 'NAME #2'"                                    \
    }
#define ALLOW_UNSEEN_OPTION(target)                                                                \
    {                                                                                              \
        "allow-unseen", 0, NULL, option_flag, target,                                              \
            "accept a process that is missing, unseen or killed"                                   \
    }
#define NAMES_OPTION                                                                               \
    {                                                                                              \
        "names", 0, "short|full", option_choice, &naming_style,                                    \
            "without parameters and template arguments, or never cut"                              \
    }
#define OUTPUT_OPTION(target)                                                                      \
    {                                                                                              \
        "output", 'o', "OUT", option_text, target, "the file to write, or - for standard output"   \
    }
#define FORMAT_OPTION(target)                                                                      \
    {                                                                                              \
        "format", 0, "text|json|markdown", option_choice, target,                                  \
            "the form of the output (default: text)"                                               \
    }
#define SOURCE_DIRECTORY_OPTION(target)                                                            \
    {                                                                                              \
        "source-dir", 'I', "DIR", option_list, target,                                             \
            "look for sources in DIR first; may be repeated"                                       \
    }
#define NO_SOURCE_OPTION(target)                                                                   \
    {                                                                                              \
        "no-source", 0, NULL, option_flag, target, "leave source and arguments out of the page"    \
    }
#define JSON_OPTION(target)                                                                        \
    {                                                                                              \
        "json", 0, NULL, option_flag, target, "print JSON"                                         \
    }

#endif
