// SPDX-License-Identifier: GPL-2.0-or-later
// Messages on standard error. Each is one line, and what it quotes cannot steer a terminal.
#ifndef ARCGRIND_BASE_MESSAGE_H
#define ARCGRIND_BASE_MESSAGE_H

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Status 1 is kept for a gate that did its job, so that CI can tell a regression from an error.
enum { EXIT_REGRESSION = 1, EXIT_TROUBLE = 2 };

void message(const char *format, ...) PRINTF_LIKE(1);

// Prints the message and exits with EXIT_TROUBLE.
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);

#endif
