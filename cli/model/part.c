// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/part.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// Without its directory and its arguments, a program has one frame in all processes and runs.
Symbol part_program(const Part *part)
{
    const char *command = part->command ? part->command : UNKNOWN_NAME;
    char *path = string_copy(command, strcspn(command, " \t"));
    char *name = string_format("[%s]", path_tail(path, 1));
    Name unknown = name_of(UNKNOWN_NAME);
    Symbol symbol = {.name = name_of(name), .file = unknown, .object = unknown};
    free(name);
    free(path);
    return symbol;
}
