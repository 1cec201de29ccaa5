// SPDX-License-Identifier: GPL-2.0-or-later
// Opens, renames and removes the run's output files for a process that no longer can.
#ifndef ARCGRIND_DEBUGINFO_OUTPUTS_H
#define ARCGRIND_DEBUGINFO_OUTPUTS_H

void outputs_configure(const char *profile_pattern, const char *stacks_pattern);
// Serves one request. Opening a pipe may have to wait.
void outputs_serve(int socket);

#endif
