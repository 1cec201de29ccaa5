// SPDX-License-Identifier: GPL-2.0-or-later
// A private temporary directory, for files that must be gone when the command ends.
#ifndef ARCGRIND_LAUNCH_SCRATCH_H
#define ARCGRIND_LAUNCH_SCRATCH_H

// Returns its absolute path.
char *scratch_create(void);

// Removes the directory with the files in it, and frees the path. Does nothing for NULL.
void scratch_remove(char *directory);

#endif
