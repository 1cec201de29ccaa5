// SPDX-License-Identifier: GPL-2.0-or-later
// The subcommands. Each is defined in the file of its name.
#ifndef ARCGRIND_COMMANDS_COMMANDS_H
#define ARCGRIND_COMMANDS_COMMANDS_H

#include "base/options.h"

extern const Command annotate_command;
extern const Command as_callgrind_command;
extern const Command control_command;
extern const Command diff_command;
extern const Command export_command;
extern const Command flame_command;
extern const Command merge_command;
extern const Command report_command;
extern const Command run_command;
extern const Command workers_command;

// What runs when this program is started through the link `valgrind` that as-callgrind makes.
_Noreturn void as_callgrind_stand_in(char **argv);

// Options that mean the same wherever they appear.
#define EVENT_OPTION(target)                                                                       \
    {                                                                                              \
        "event", 'e', "NAME", option_text, target, "the event to use (default: the first)"         \
    }
#define OUTPUT_OPTION(target)                                                                      \
    {                                                                                              \
        "output", 'o', "OUT", option_text, target, "the file to write, or - for standard output"   \
    }
#define JSON_OPTION(target)                                                                        \
    {                                                                                              \
        "json", 0, NULL, option_flag, target, "print JSON"                                         \
    }

#endif
