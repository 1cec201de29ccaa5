// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/libtest.h"

#include "base/memory.h"
#include "base/names.h"
#include "launch/environment.h"
#include "launch/process.h"

#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// LIBTEST_ENTRY as each of the two schemes mangles it. If the harness is in a shared library, the
// program has only a reference to its main function.
static bool is_entry(const char *symbol)
{
    return strstr(symbol, "4test16test_main_static") ||
           strstr(symbol, "4test28__rust_begin_short_backtrace") ||
           strstr(symbol, "4test28___rust_begin_short_backtrace");
}

static bool has_entry(Elf *elf, Elf_Scn *section)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
        return false;
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
        if (name && is_entry(name))
            return true;
    }
    return false;
}

bool libtest_is_harness_of(const CargoProgram *program)
{
    elf_version(EV_CURRENT);
    int file = open(program->argv.items[0], O_RDONLY | O_CLOEXEC);
    Elf *elf = file >= 0 ? elf_begin(file, ELF_C_READ_MMAP, NULL) : NULL;
    bool is_found = false;
    for (Elf_Scn *section = NULL; elf && !is_found && (section = elf_nextscn(elf, section));)
        is_found = has_entry(elf, section);
    elf_end(elf);
    if (file >= 0)
        close(file);
    return is_found;
}

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

static bool has_flag(const CargoProgram *program, const char *const *flags)
{
    bool is_found = false;
    for (size_t i = 1; i < program->argv.count; i++)
        is_found |= is_one_of(program->argv.items[i], flags);
    return is_found;
}

// Runs natively. Each line of the list is "NAME: test" or "NAME: benchmark".
static List ask_for_list(const CargoProgram *program, char *flag, bool only_benchmarks)
{
    List argv = {0};
    list_add_all(&argv, program->argv.items);
    list_add_all(&argv, (char *[]){"--list", flag, NULL});
    bool succeeded = false;
    List environment = {0};
    list_add_all(&environment, environ);
    environment_apply(&environment, &program->variables);
    char *answer = process_capture_with(argv.items, environment.items, &succeeded);
    list_free(&environment);
    List lines = {0};
    list_add_words(&lines, answer, "\n");
    free(answer);
    list_free(&argv);
    if (!succeeded)
        fail("%s does not list its tests: %s", program->argv.items[0],
             lines.count > 0 ? lines.items[0] : "it has failed");
    List names = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *kind = strrchr(lines.items[i], ':');
        if (kind &&
            (strcmp(kind, ": benchmark") == 0 || (!only_benchmarks && strcmp(kind, ": test") == 0)))
            list_take(&names, string_copy(lines.items[i], (size_t)(kind - lines.items[i])));
    }
    list_free(&lines);
    return names;
}

List libtest_list(const CargoProgram *program, bool only_benchmarks)
{
    List all = ask_for_list(program, NULL, only_benchmarks);
    if (has_flag(program, (const char *const[]){"--ignored", "--include-ignored", NULL}))
        return all;
    List ignored = ask_for_list(program, "--ignored", only_benchmarks);
    List names = {0};
    // Both lists are in the same order.
    for (size_t i = 0, next = 0; i < all.count; i++) {
        if (next < ignored.count && strcmp(all.items[i], ignored.items[next]) == 0)
            next++;
        else
            list_add(&names, all.items[i]);
    }
    list_free(&ignored);
    list_free(&all);
    return names;
}

// The filters have done their work in the list, and without --bench a benchmark runs as a test.
List libtest_command(const CargoProgram *program, const char *name)
{
    static const char *const with_value[] = {"--skip",    "--test-threads", "--color", "--format",
                                             "--logfile", "--shuffle-seed", "-Z",      NULL};
    static const char *const dropped[] = {"--skip", "--test-threads", "--exact", "--bench", NULL};
    List argv = {0};
    list_add(&argv, program->argv.items[0]);
    for (char *const *word = program->argv.items + 1; *word; word++) {
        bool is_kept =
            **word == '-' && !is_one_of(name_intern(*word, strcspn(*word, "=")), dropped);
        bool has_value = word[1] && is_one_of(*word, with_value);
        if (is_kept)
            list_add_all(&argv, (char *[]){word[0], has_value ? word[1] : NULL, NULL});
        word += has_value;
    }
    list_add_all(&argv, (char *[]){"--test-threads=1", "--exact", (char *)name, NULL});
    return argv;
}

bool libtest_shows_output(const CargoProgram *program)
{
    return has_flag(program,
                    (const char *const[]){"--nocapture", "--no-capture", "--show-output", NULL});
}
