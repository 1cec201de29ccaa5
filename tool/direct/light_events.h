// SPDX-License-Identifier: GPL-2.0-or-later
// Counts the simulators' misses for copies, mostly without completing their light frames.
#ifndef ARCGRIND_DIRECT_LIGHT_EVENTS_H
#define ARCGRIND_DIRECT_LIGHT_EVENTS_H

#include "tool/direct/machine.h"

void light_events_init(void);

// These emit code that overwrites R10 and the flags.
// Counts the probe's first event. R11 must point to the counters.
void light_events_emit_count(const Probe *probe, Event event);
// Has C simulate the access, whose address is in R10.
void light_events_emit_access(const Probe *probe);

#endif
