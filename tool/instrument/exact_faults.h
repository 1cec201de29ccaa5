// SPDX-License-Identifier: GPL-2.0-or-later
// Makes a translation that faults leave the registers as they were before the faulting instruction.
//
// VEX is told to keep them up to date at every instruction. But it lets some instructions change a
// register before they touch memory, as `push` and `rep movs` do, and a program that resumes after
// the fault would have that done twice. So those changes are moved behind the accesses.
#ifndef ARCGRIND_INSTRUMENT_EXACT_FAULTS_H
#define ARCGRIND_INSTRUMENT_EXACT_FAULTS_H

#include "global.h"
#include "pub_tool_tooliface.h"

// Reorders the statements of flat IR in place.
void exact_faults_delay_registers(IRSB *in);

#endif
