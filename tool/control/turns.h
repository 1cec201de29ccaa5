// SPDX-License-Identifier: GPL-2.0-or-later
// For --timeline: cuts time slices short, so that things happen in the order that they would have
// on many cores, however busy the machine is.
//
// In a whole slice one thread could finish its work before another has begun to wait for it, and
// the wait would never be seen. So after a thread has been started or woken, all that can run are
// kept in step: none may lead the slowest by more than a margin, which starts small and grows
// to a whole slice. That takes many switches between threads, so it is rationed.
#ifndef ARCGRIND_CONTROL_TURNS_H
#define ARCGRIND_CONTROL_TURNS_H

#include "tool/model/timeline.h"

void turns_code_starts(ThreadId tid);
void turns_enter_child(void);

// The others need not keep in step with a thread during its system call. That may sleep on the
// futex, unless it is 0.
void turns_note_absence(TimelineThread *thread, Addr futex);
void turns_note_return(TimelineThread *thread);
// It pauses or yields, which counts as keeping up with the others.
void turns_note_spin(TimelineThread *thread);
void turns_note_start(void);
// Up to `count` of the futex's sleepers are about to be woken. Returns whether they are kept in
// step.
Bool turns_note_wake(Addr futex, UInt count);

// A thread that pauses, yields, starts or wakes another is often about to wait for the others.
// Until it has gone on, they get one short slice each time that it gives way.
void turns_give_way(TimelineThread *thread);
void turns_go_on(const TimelineThread *thread);

#endif
