// SPDX-License-Identifier: GPL-2.0-or-later
// Runs numbered jobs in child processes, some side by side.
#ifndef ARCGRIND_LAUNCH_JOBS_H
#define ARCGRIND_LAUNCH_JOBS_H

#include <stddef.h>

typedef struct {
    size_t count, most_at_once;
    void (*run)(size_t job, void *data);               // In the child, which it must end.
    void (*ended)(size_t job, int status, void *data); // With a status as from waitpid.
    void *data;
} Jobs;

// Starts them in order. Returns 0, or else the signal that has stopped them all.
int jobs_run(const Jobs *jobs);

#endif
