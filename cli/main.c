// SPDX-License-Identifier: GPL-2.0-or-later
// The arcgrind command: hands over to a subcommand.
#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"
#include "commands/commands.h"
#include "launch/cargo_build.h"

#include <stdlib.h>
#include <string.h>

static const Command *const commands[] = {
    &run_command,      &cargo_command,   &report_command,   &paths_command,
    &annotate_command, &data_command,    &diff_command,     &trend_command,
    &merge_command,    &workers_command, &timeline_command, &html_command,
    &flame_command,    &export_command,  &control_command,  &as_callgrind_command,
};

static void print_usage(FILE *out)
{
    fputs("Usage: arcgrind COMMAND [OPTION...] [ARGUMENT...]\n"
          "Record, read and compare exact call-graph profiles.\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-14s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'arcgrind COMMAND --help' lists a command's options, and 'arcgrind --version'\n"
          "shows the version. See also: man arcgrind\n",
          out);
}

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    }
    fail("unknown command '%s'; see 'arcgrind --help'", name);
}

static int dispatch(int argc, char **argv)
{
    bool asks_for_help = strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 ||
                         strcmp(argv[0], "help") == 0;
    if (asks_for_help && argc > 1)
        return find_command(argv[1])->run(2, (char *[]){argv[1], "--help", NULL});
    if (asks_for_help)
        print_usage(stdout);
    else if (strcmp(argv[0], "--version") == 0)
        puts("arcgrind " PACKAGE_VERSION " (built for Valgrind " VALGRIND_VERSION ")");
    else
        return find_command(argv[0])->run(argc, argv);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    setvbuf(stderr, NULL, _IOLBF, 0); // Whole lines, even when several runs share it.
    if (argc > 0 && strcmp(path_tail(argv[0], 1), "valgrind") == 0)
        as_callgrind_stand_in(argv);
    if (argc > 0)
        cargo_stand_in(argv);
    // Cargo passes the name of its subcommand too.
    if (argc > 0 && strcmp(path_tail(argv[0], 1), "cargo-arcgrind") == 0) {
        int skipped = argc > 1 && strcmp(argv[1], "arcgrind") == 0;
        return cargo_command.run(argc - skipped, argv + skipped);
    }
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_TROUBLE;
    }
    int status = dispatch(argc - 1, argv + 1);
    output_flush_stdout();
    return status;
}
