// SPDX-License-Identifier: GPL-2.0-or-later
// Finds the name under which one run wrote its files: NAME[.pPID][.PART][-THREAD]. Files of the
// same name from earlier runs are told apart by a look at the directory before the run.
#ifndef ARCGRIND_LAUNCH_PRODUCTS_H
#define ARCGRIND_LAUNCH_PRODUCTS_H

#include "base/list.h"
#include "base/map.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    const char *pattern; // With Valgrind's %p, %n, %q{VARIABLE} and %%.
    char *const *environment;
    Map earlier;
} Products;

// Call this before the run. Both arguments must last.
Products products_watch(const char *pattern, char *const *environment);

// The profile's name, as a string to free, or NULL if the run of the process with this pid has
// written no regular file. If a signal kept it from replacing an earlier run's profile, that is
// removed, since it would stand for this run. Ends the watch.
char *products_find_name(Products *products, pid_t pid, bool was_signalled);

// The name that a pattern would have for this process, as a string to free. Refuses %n.
char *products_own_name(const char *pattern);

#endif
