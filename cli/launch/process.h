// SPDX-License-Identifier: GPL-2.0-or-later
// Starting other programs and waiting for them.
#ifndef ARCGRIND_LAUNCH_PROCESS_H
#define ARCGRIND_LAUNCH_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

// Forks, and in the parent holds back the signals that process_wait passes on. The child is killed
// if this process ends first.
pid_t process_fork(void);

// From now on a write to a closed pipe, or past a limit on file size, fails without killing us.
void process_survive_failed_writes(void);

// Replaces this process, looking the program up on PATH. Fails as a shell does, with 126 or 127.
_Noreturn void process_exec(char *const *argv, char *const *environment);

// Returns the status of a child from process_fork. Meanwhile signals sent to us go to the child,
// so that we outlive it and can clean up.
int process_wait(pid_t child);

// Call this before process_fork: descendants that lose their parent then become our children.
// Returns false if we could not tell those from children that we had already.
bool process_adopt_orphans(void);

// After process_wait. Returns whether all of those ended within the time.
bool process_wait_for_orphans(unsigned seconds);

// Ends this process in the way that the status says the child ended.
_Noreturn void process_exit_like(int status);

// Runs a program, and returns what it wrote to both of its outputs as a string to free.
char *process_capture(char *const *argv, bool *succeeded);

// The same in another environment.
char *process_capture_with(char *const *argv, char *const *environment, bool *succeeded);

// The first executable of that name on PATH that `accept` agrees to, as a string to free, or NULL.
// `accept` may be NULL.
char *process_find(const char *name, bool (*accept)(const char *path));

// The file that a process is running, as a string to free, or NULL.
char *process_executable(pid_t pid);

#endif
