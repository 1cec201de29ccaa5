// SPDX-License-Identifier: GPL-2.0-or-later
// Allocation that either succeeds or ends the command with a message.
#ifndef ARCGRIND_BASE_MEMORY_H
#define ARCGRIND_BASE_MEMORY_H

#include "base/message.h"

#include <stddef.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define NEVER_NULL __attribute__((returns_nonnull))

// Returns zeroed memory.
void *allocate(size_t count, size_t size) NEVER_NULL;
void *reallocate(void *memory, size_t count, size_t size) NEVER_NULL;

// These return strings for the caller to free.
char *string_copy(const char *text, size_t length) NEVER_NULL;
char *string_format(const char *format, ...) PRINTF_LIKE(1) NEVER_NULL;

// A stream that writes to a new string, which *text holds once the stream is closed.
FILE *string_stream(char **text, size_t *length) NEVER_NULL;

#endif
