// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/usage.h"

#include "tool/base/options.h"

// As in the core's own part of --help.
enum { HELP_COLUMN = 30, LINE_WIDTH = 80 };

// Prints words from HELP_COLUMN on, and breaks lines between them. Returns the column after them.
static UInt print_words(UInt column, const HChar *text)
{
    while (*text) {
        UInt length = VG_(strcspn)(text, " ");
        if (column + 1 + length > LINE_WIDTH) {
            VG_(printf)("\n");
            column = 0;
        }
        do
            column += VG_(printf)(" ");
        while (column < HELP_COLUMN);
        for (UInt i = 0; i < length; i++)
            column += VG_(printf)("%c", text[i]);
        text += length + (text[length] == ' ');
    }
    return column;
}

static void print_option(const Option *option)
{
    HChar extra[LINE_WIDTH];
    UInt column = VG_(printf)("    %s=%s", option->name, option->values);
    if (column >= HELP_COLUMN) {
        VG_(printf)("\n");
        column = 0;
    }
    column = print_words(column, option->help);
    if (option->alias) {
        VG_(snprintf)(extra, sizeof extra, "(also %s)", option->alias);
        column = print_words(column, extra);
    }
    if (option->initial) {
        VG_(snprintf)(extra, sizeof extra, "[%s]", option->initial);
        print_words(column, extra);
    }
    VG_(printf)("\n");
}

void usage_print(void)
{
    for (const Option *option = option_table; option->name; option++) {
        if (option->heading)
            VG_(printf)("%s   %s:\n", option == option_table ? "" : "\n", option->heading);
        if (option->help)
            print_option(option);
    }
}

void usage_print_debug(void)
{
    VG_(printf)("    --check-ir=no|yes         have VEX check its IR after each step [no]\n"
                "    --direct-code-kb=<n>      the most memory for copies of code [1048576]\n"
                "    --trace-copies=no|yes     disassemble the copies as they are made [no]\n");
}
