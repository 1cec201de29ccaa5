// SPDX-License-Identifier: GPL-2.0-or-later
// What a process hands to the image that it execs. It travels as a hidden option, since the core
// passes its own arguments on to a traced exec.
#ifndef ARCGRIND_BASE_INHERITANCE_H
#define ARCGRIND_BASE_INHERITANCE_H

#include "tool/base/lineage.h"
#include "tool/base/option_values.h"

#define INHERITANCE_OPTION "--arcgrind-inherited"

typedef enum { OUTPUT_PROFILE, OUTPUT_STACKS, OUTPUT_KINDS } OutputKind;

enum { NO_STREAM = -1 };

typedef struct {
    const HChar *pattern; // of the files' names
    Long stream;          // the open pipe or device that takes their place, or NO_STREAM
    Long run_started_at;  // by the clock of the files' directory, in microseconds
} InheritedOutput;

// Every number is a Long, so that one list can write and read them all.
typedef struct {
    // Of the run:
    Long first_pid;
    const HChar *first_command;
    const HChar *directory; // where the first process started, and so where all files go
    InheritedOutput outputs[OUTPUT_KINDS];
    Long helper_socket; // 0 if there is none

    // Of this process:
    Lineage lineage;
    Long is_child;
    Long file_id; // stands for it in the names of its files; 0 until it has written one
    Long next_part;
    Long highest_thread; // that has a file of its own
    Long has_written, has_failed;
    Long is_inside;     // a function of --collect-inside
    const HChar *label; // of the benchmark that it is inside, or ""
    Long is_excluded;   // from that
    Long random_seed;
    Long fixed_time, fixed_busy_time;                       // see fixed_clock.h
    Long syscall_pass;                                      // see seccomp.h
    Long has_new_root;                                      // see files.h
    Long timeline_thread, timeline_threads, timeline_clock; // see timeline.h
} Inheritance;

// What the process that the user started begins with.
Inheritance inheritance_of_first_process(void);
OptionParser inheritance_parse;
// Makes the next traced exec start from this.
void inheritance_pass_on(Inheritance inheritance);

static inline Bool inheritance_is_from_exec(const Inheritance *inheritance)
{
    return inheritance->next_part > 1;
}

#endif
