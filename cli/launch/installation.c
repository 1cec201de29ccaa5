// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/installation.h"

#include "base/memory.h"
#include "base/text.h"
#include "launch/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *beside(const char *file, const char *relative)
{
    return string_format("%.*s%s", (int)(path_tail(file, 1) - file), file, relative);
}

char *installation_self(void)
{
    char *path = realpath("/proc/self/exe", NULL);
    if (!path)
        fail("cannot find this program's own file through /proc/self/exe");
    return path;
}

// The directory next to this program comes first, so that a build tree or a moved prefix uses its
// own tool.
const char *installation_select_tool(void)
{
    char *self = installation_self();
    char *nearby = beside(self, "../libexec/arcgrind");
    char *directory = realpath(nearby, NULL);
    if (!directory)
        directory = realpath(TOOL_DIRECTORY, NULL);
    if (!directory)
        fail("cannot find the tool in %s or %s", nearby, TOOL_DIRECTORY);
    setenv("VALGRIND_LIB", directory, 1);
    free(directory);
    free(nearby);
    free(self);
    return getenv("VALGRIND_LIB");
}

// The tool has its own copy of the core, so ask one of Valgrind's tools, which an upgrade replaces.
void installation_check_version(void)
{
    char *argv[] = {VALGRIND, "--command-line-only=yes", "--tool=none", "--version", NULL};
    bool succeeded = false;
    char *reply = process_capture(argv, &succeeded);
    reply[strcspn(reply, "\n")] = '\0';
    const char *version = text_after(reply, "valgrind-");
    if (!succeeded || !version)
        message("warning: Arcgrind was built for Valgrind " VALGRIND_VERSION
                ", which no longer answers (%s); rebuild Arcgrind",
                reply);
    else if (strcmp(version, VALGRIND_VERSION) != 0)
        message("warning: Arcgrind was built for Valgrind " VALGRIND_VERSION
                ", but %s is installed; rebuild Arcgrind",
                version);
    free(reply);
}

const char *installation_bare_launcher(void)
{
    return access(VALGRIND ".bin", X_OK) == 0 ? VALGRIND ".bin" : VALGRIND;
}

char *installation_vgdb(void)
{
    return beside(VALGRIND, "vgdb");
}
