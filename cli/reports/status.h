// SPDX-License-Identifier: GPL-2.0-or-later
// Shows a running profiler's reply to the monitor command "status internal".
#ifndef ARCGRIND_REPORTS_STATUS_H
#define ARCGRIND_REPORTS_STATUS_H

#include <stdbool.h>

// Prints each thread's cost and running function, or with `with_stacks` its whole stack. Returns
// false if the reply is no status.
bool status_print(const char *reply, bool with_stacks);

#endif
