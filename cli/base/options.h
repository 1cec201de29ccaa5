// SPDX-License-Identifier: GPL-2.0-or-later
// Command lines. A subcommand lists its options once, and both parsing and --help come from that
// list. A mistake ends the command with a message.
#ifndef ARCGRIND_BASE_OPTIONS_H
#define ARCGRIND_BASE_OPTIONS_H

#include "base/list.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *operands; // As the usage line shows them.
    const char *summary;
    const char *example;
    int (*run)(int argc, char **argv);
} Command;

typedef struct Option Option;

struct Option {
    const char *name;
    char letter;       // Or 0.
    const char *value; // What --help calls the value; NULL for a flag.
    void (*store)(const Option *option, const char *text);
    void *target;
    const char *help;
};

// The ways to store a value, with the type that `target` points to.
void option_flag(const Option *option, const char *text);    // bool
void option_text(const Option *option, const char *text);    // const char *
void option_list(const Option *option, const char *text);    // List; may be repeated
void option_count(const Option *option, const char *text);   // uint64_t
void option_percent(const Option *option, const char *text); // Percent
void option_choice(const Option *option, const char *text);  // int: the index in a `value` of a|b|c

// Marks a count or a percentage whose option was not given.
#define OPTION_UNSET UINT64_MAX

typedef struct {
    char **items;
    size_t count;
} Operands;

// `options` ends with a zeroed entry. There must be at least one operand.
Operands options_parse(const Command *command, const Option *options, int argc, char **argv);

// For a subcommand that starts a program: options end at the first operand. Unknown options go to
// `others`, or are refused if that is NULL.
Operands options_parse_leading(const Command *command, const Option *options, int argc, char **argv,
                               List *others);

_Noreturn void options_fail(const Command *command, const char *cause);

#endif
