// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/cargo_build.h"

#include "base/memory.h"
#include "base/text.h"
#include "launch/installation.h"
#include "launch/process.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WRAPPER_LINK "arcgrind-rustc"
#define RUNNER_LINK "arcgrind-runner"
#define USERS_WRAPPER "ARCGRIND_RUSTC_WRAPPER"

// This file has one entry after another: one of the letters, a text and a NUL.
#define NOTES_FILE "programs"
enum { NOTE_DIRECTORY = 'D', NOTE_ARGUMENT = 'A', NOTE_VARIABLE = 'V' };

// Only the second scheme of mangling spells out the arguments of a generic function.
static _Noreturn void wrap_rustc(char **argv)
{
    const char *wrapper = getenv(USERS_WRAPPER);
    List command = {0};
    if (wrapper && *wrapper)
        list_add(&command, wrapper);
    list_add_all(&command, argv + 1);
    list_add_all(&command, (char *[]){"-Cdebuginfo=2", "-Cstrip=none", "-Csplit-debuginfo=off",
                                      "-Csymbol-mangling-version=v0", NULL});
    process_exec(command.items, environ);
}

static void write_notes(FILE *out, char kind, char *const *texts)
{
    for (; *texts; texts++)
        fprintf(out, "%c%s%c", kind, *texts, '\0');
}

// A test of the documentation has no name here, and rustdoc deletes it at once, so it just runs.
static _Noreturn void note_program(char **argv)
{
    if (strcmp(path_tail(argv[1], 1), "rust_out") == 0)
        process_exec(argv + 1, environ);
    char *path = string_format("%.*s" NOTES_FILE, (int)(path_tail(*argv, 1) - *argv), *argv);
    char *directory = getcwd(NULL, 0);
    FILE *out = directory ? fopen(path, "a") : NULL;
    if (out) {
        write_notes(out, NOTE_DIRECTORY, (char *[]){directory, NULL});
        write_notes(out, NOTE_ARGUMENT, argv + 1);
        write_notes(out, NOTE_VARIABLE, environ);
    }
    if (!out || ferror(out) || fclose(out) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
    free(directory);
    free(path);
    exit(EXIT_SUCCESS);
}

void cargo_stand_in(char **argv)
{
    const char *name = path_tail(argv[0], 1);
    if (argv[1] && strcmp(name, WRAPPER_LINK) == 0)
        wrap_rustc(argv);
    if (argv[1] && strcmp(name, RUNNER_LINK) == 0)
        note_program(argv);
}

// As a subcommand, this program is told which Cargo has started it.
static char *cargo_path(void)
{
    char *path = getenv("CARGO");
    return path && *path ? path : "cargo";
}

// Finds --NAME=VALUE or --NAME VALUE at the start. Returns how many words that is, or 0.
static size_t match_option(char *const *words, const char *name, const char **value)
{
    const char *rest = text_after(words[0], name);
    if (!rest || (*rest ? *rest != '=' : !words[1]))
        return 0;
    *value = *rest ? rest + 1 : words[1];
    return *rest ? 1 : 2;
}

static const char *value_in(char *const *words, const char *name)
{
    const char *value = NULL;
    for (; *words && strcmp(*words, "--") != 0; words++)
        match_option(words, name, &value);
    return value;
}

// What follows the key in Cargo's answer, to free. Ends the command if it gives none.
static char *ask_cargo(char *const *argv, const char *key)
{
    bool succeeded = false;
    char *answer = process_capture(argv, &succeeded);
    const char *found = succeeded ? strstr(answer, key) : NULL;
    if (!found) {
        fputs(answer, stderr);
        free(answer);
        fail("'cargo %s' has failed", argv[1]);
    }
    memmove(answer, found + strlen(key), strlen(found + strlen(key)) + 1);
    return answer;
}

// Cargo does not notice the wrapper's flags, so these builds must not mix with its ordinary ones.
static char *choose_target_directory(char *const *words)
{
    const char *given = value_in(words, "--target-dir");
    if (given)
        return string_format("%s/arcgrind", given);
    char *manifest = (char *)value_in(words, "--manifest-path");
    char *path = ask_cargo((char *[]){cargo_path(), "metadata", "--no-deps", "--format-version=1",
                                      manifest ? "--manifest-path" : NULL, manifest, NULL},
                           "\"target_directory\":\"");
    char *out = path;
    for (const char *next = path; *next && *next != '"'; next++) {
        next += *next == '\\' && next[1];
        *out++ = *next;
    }
    char *directory = string_format("%.*s/arcgrind", (int)(out - path), path);
    free(path);
    return directory;
}

// The variable for a platform overrides any runner in the project's configuration.
static void set_runner(const char *platform, const char *runner)
{
    char *name = string_format("CARGO_TARGET_%.*s_RUNNER", (int)strcspn(platform, "\n"), platform);
    for (char *next = name; *next; next++)
        *next = isalnum((unsigned char)*next) ? (char)toupper((unsigned char)*next) : '_';
    setenv(name, runner, 1);
    free(name);
}

static char *link_to_self(const char *scratch, const char *name)
{
    char *self = installation_self();
    char *link = string_format("%s/%s", scratch, name);
    if (symlink(self, link) != 0)
        fail("cannot make %s: %s", link, strerror(errno));
    free(self);
    return link;
}

// The runner of the command line serves for a platform that only the configuration names.
static _Noreturn void start_cargo(char *const *words, const char *scratch, const char *directory,
                                  const char *host)
{
    char *runner = link_to_self(scratch, RUNNER_LINK);
    const char *target = value_in(words, "--target");
    set_runner(target ? target : host, runner);
    const char *wrapper = getenv("RUSTC_WRAPPER");
    setenv(USERS_WRAPPER, wrapper ? wrapper : "", 1);
    setenv("RUSTC_WRAPPER", link_to_self(scratch, WRAPPER_LINK), 1);
    setenv("CARGO_BUILD_BUILD_DIR", directory, 1);
    List argv = {0};
    list_add_all(&argv,
                 (char *[]){cargo_path(), *words++, "--target-dir", (char *)directory, NULL});
    list_take(&argv, string_format("--config=target.'cfg(all())'.runner='%s'", runner));
    for (const char *ignored; *words && strcmp(*words, "--") != 0;) {
        size_t length = match_option(words, "--target-dir", &ignored);
        if (length == 0)
            list_add(&argv, *words++);
        words += length;
    }
    list_add_all(&argv, words);
    process_exec(argv.items, environ);
}

// What start_cargo() has set is for Cargo alone. PATH is left to the user, or to --stable.
static bool is_cargos_own(const char *setting, const char *scratch)
{
    static const char *const others[] = {
        "PATH=", "_=", "CARGO_BUILD_BUILD_DIR=", USERS_WRAPPER "="};
    bool is_own = !strstr(setting, scratch);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        is_own &= !text_after(setting, others[i]);
    for (char **inherited = environ; *inherited; inherited++)
        is_own &= strcmp(*inherited, setting) != 0;
    return is_own;
}

static CargoPrograms read_notes(const char *scratch)
{
    CargoPrograms programs = {0};
    char *path = string_format("%s/" NOTES_FILE, scratch);
    FILE *in = fopen(path, "r");
    char *note = NULL;
    size_t capacity = 0;
    for (CargoProgram *last = NULL; in && getdelim(&note, &capacity, '\0', in) > 0;) {
        if (*note == NOTE_DIRECTORY) {
            programs.items = reallocate(programs.items, programs.count + 1, sizeof *last);
            last = &programs.items[programs.count++];
            *last = (CargoProgram){.directory = string_format("%s", note + 1)};
        } else if (last && *note == NOTE_ARGUMENT) {
            list_add(&last->argv, note + 1);
        } else if (last && is_cargos_own(note + 1, scratch)) {
            list_add(&last->variables, note + 1);
        }
    }
    if (in)
        fclose(in);
    free(note);
    free(path);
    return programs;
}

int cargo_build(Operands arguments, const char *scratch, CargoPrograms *programs)
{
    if (strpbrk(scratch, " \t\n'%"))
        fail("%s will not do for Cargo; set TMPDIR to a path without blanks, quotes or %%",
             scratch);
    char *host = ask_cargo((char *[]){cargo_path(), "-vV", NULL}, "\nhost: ");
    char *directory = choose_target_directory(arguments.items);
    pid_t child = process_fork();
    if (child == 0)
        start_cargo(arguments.items, scratch, directory, host);
    int status = process_wait(child);
    *programs = read_notes(scratch);
    free(directory);
    free(host);
    return status;
}

void cargo_programs_free(CargoPrograms *programs)
{
    for (size_t i = 0; i < programs->count; i++) {
        free(programs->items[i].directory);
        list_free(&programs->items[i].argv);
        list_free(&programs->items[i].variables);
    }
    free(programs->items);
}
