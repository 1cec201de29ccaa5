// SPDX-License-Identifier: GPL-2.0-or-later
// An output file that is whole or absent. A regular file is written under another name and renamed
// once complete, so a failure leaves the old one as it was. A device or a pipe is written through,
// and the path "-" is standard output. Any failure ends the command with a message.
#ifndef ARCGRIND_BASE_OUTPUT_H
#define ARCGRIND_BASE_OUTPUT_H

#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *path;
    char *target;    // The path with links resolved.
    char *temporary; // NULL when writing through.
} Output;

Output output_open(const char *path);
void output_commit(Output *output);

// Fails now if the path could not be written later.
void output_check(const char *path);

// The same, and also if it is one of the inputs, an array that ends in NULL or is NULL itself.
void output_check_apart(const char *path, char *const *inputs);

void output_flush_stdout(void);

#endif
