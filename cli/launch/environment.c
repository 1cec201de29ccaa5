// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/environment.h"

#include "base/memory.h"
#include "launch/installation.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STABLE_DIRECTORY_LENGTH = 200 };

// Lazy binding charges a symbol's look-up to whichever benchmark calls it first. OpenMP's threads
// spin for a while before they sleep, in GCC's runtime and in LLVM's.
static const char *const repeatable_settings[] = {"LD_BIND_NOW=1", "OMP_WAIT_POLICY=passive",
                                                  "GOMP_SPINCOUNT=0", "KMP_BLOCKTIME=0"};

// The program sees the tool's directory in VALGRIND_LIB and LD_PRELOAD, where its length moves the
// stack and keeps the dynamic loader busy. Slashes bring it to the same length in any prefix.
static char *padded_tool_setting(const char *directory)
{
    char slashes[STABLE_DIRECTORY_LENGTH + 1] = {0};
    if (strlen(directory) < STABLE_DIRECTORY_LENGTH)
        memset(slashes, '/', STABLE_DIRECTORY_LENGTH - strlen(directory));
    return string_format("VALGRIND_LIB=%s%s", directory, slashes);
}

static void apply(List *environment, const char *setting)
{
    size_t name_length = strcspn(setting, "=");
    if (name_length == 0)
        fail("--env takes NAME or NAME=VALUE, not '%s'", setting);
    const char *value = setting[name_length] ? setting + name_length + 1 : getenv(setting);
    if (!value)
        return;
    char *entry = string_format("%.*s=%s", (int)name_length, setting, value);
    for (size_t i = 0; i < environment->count; i++) {
        if (strncmp(environment->items[i], entry, name_length + 1) == 0) {
            free(environment->items[i]);
            environment->items[i] = entry;
            return;
        }
    }
    list_take(environment, entry);
}

void environment_apply(List *environment, const List *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        apply(environment, settings->items[i]);
}

List environment_build(bool is_stable, bool is_repeatable, const List *settings)
{
    const char *directory = installation_select_tool();
    List environment = {0};
    if (is_stable) {
        list_add(&environment, "PATH=/usr/local/bin:/usr/bin:/bin");
        list_take(&environment, padded_tool_setting(directory));
    } else {
        list_add_all(&environment, environ);
    }
    for (size_t i = 0; is_repeatable && i < COUNT_OF(repeatable_settings); i++)
        apply(&environment, repeatable_settings[i]);
    environment_apply(&environment, settings);
    return environment;
}
