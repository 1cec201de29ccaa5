// SPDX-License-Identifier: GPL-2.0-or-later
#include "launch/scratch.h"

#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *scratch_create(void)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/')
        parent = "/tmp";
    char *directory = string_format("%s/arcgrind-XXXXXX", parent);
    if (!mkdtemp(directory))
        fail("cannot make a directory in %s: %s", parent, strerror(errno));
    return directory;
}

void scratch_remove(char *directory)
{
    DIR *listing = directory ? opendir(directory) : NULL;
    if (listing) {
        for (const struct dirent *entry; (entry = readdir(listing));)
            unlinkat(dirfd(listing), entry->d_name, 0);
        closedir(listing);
        rmdir(directory);
    }
    free(directory);
}
