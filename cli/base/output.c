// SPDX-License-Identifier: GPL-2.0-or-later
#include "base/output.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void fail_to_write(const char *path, const char *temporary)
{
    int error = errno;
    if (temporary)
        unlink(temporary);
    fail("cannot write %s: %s", path, strerror(error));
}

static mode_t default_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

// The temporary name is hidden and unlike the target's, since KCachegrind loads every file that
// starts with the name it is given.
static void open_temporary(Output *output, mode_t mode)
{
    output->target = realpath(output->path, NULL);
    if (!output->target)
        output->target = string_format("%s", output->path);
    int directory_length = (int)(path_tail(output->target, 1) - output->target);
    output->temporary = string_format("%.*s.arcgrind-XXXXXX", directory_length, output->target);
    int descriptor = mkstemp(output->temporary);
    if (descriptor < 0)
        fail_to_write(output->path, NULL);
    fchmod(descriptor, mode); // Some file systems have no modes, which is no reason to fail.
    output->stream = fdopen(descriptor, "w");
}

// Whether the path is a device, a pipe, a dangling link, or a name for one of our descriptors.
static bool is_written_through(const char *path)
{
    struct stat status;
    if (text_after(path, "/dev/std") || text_after(path, "/dev/fd/"))
        return true;
    return stat(path, &status) == 0 ? !S_ISREG(status.st_mode) : lstat(path, &status) == 0;
}

Output output_open(const char *path)
{
    Output output = {.path = path};
    struct stat status;
    signal(SIGXFSZ, SIG_IGN); // Past a limit on file size, fail as on a full disk.
    if (strcmp(path, "-") == 0)
        output.stream = stdout;
    else if (is_written_through(path))
        output.stream = fopen(path, "w");
    else if (stat(path, &status) != 0)
        open_temporary(&output, default_mode());
    else if (access(path, W_OK) == 0)
        open_temporary(&output, status.st_mode & 0777);
    if (!output.stream)
        fail_to_write(path, output.temporary);
    return output;
}

void output_commit(Output *output)
{
    if (output->stream == stdout)
        return;
    if (fflush(output->stream) != 0 || ferror(output->stream) || fclose(output->stream) != 0 ||
        (output->temporary && rename(output->temporary, output->target) != 0))
        fail_to_write(output->path, output->temporary);
    free(output->target);
    free(output->temporary);
}

void output_check(const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    char *directory = string_format("%.*s.", (int)(path_tail(path, 1) - path), path);
    if (exists && S_ISDIR(status.st_mode))
        fail("cannot write %s: %s", path, strerror(EISDIR));
    if (strcmp(path, "-") != 0 && access(exists ? path : directory, W_OK) != 0)
        fail_to_write(path, NULL);
    free(directory);
}

void output_check_apart(const char *path, char *const *inputs)
{
    struct stat output;
    struct stat input;
    output_check(path);
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return;
    for (; inputs && *inputs; inputs++) {
        if (stat(*inputs, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            fail("writing %s would overwrite the input %s", path, *inputs);
    }
}

void output_flush_stdout(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fail_to_write("to standard output", NULL);
}
