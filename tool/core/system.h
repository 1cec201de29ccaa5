// SPDX-License-Identifier: GPL-2.0-or-later
// System calls and descriptors, beyond what the core's public headers offer.
#ifndef ARCGRIND_CORE_SYSTEM_H
#define ARCGRIND_CORE_SYSTEM_H

#include "global.h"
#include "pub_tool_vki.h"

// Moves a descriptor to where the program cannot see it, and makes an exec close it.
Int core_hide_file(Int file);
// Whether the core would follow an exec of this program. With "", whether it follows any.
// The arguments are in the program's memory, or NULL.
Bool core_traces_exec(const HChar *path, const HChar **arguments);
void core_set_traces_children(Bool traces);
// Whether the core would refuse to run the program, for its set-id bits or its capabilities.
Bool core_is_privileged(const HChar *path);
// The program's seccomp filters let these calls through, unlike those of the core's own functions.
// The fifth and sixth arguments are the halves of the pass that says so; see tool/base/seccomp.h.
SysRes core_syscall(UWord number, UWord first, UWord second, UWord third, UWord fourth);
void core_set_syscall_pass(ULong pass);
Bool core_logs_to_terminal(void);
const HChar *core_error_text(UWord error);
Bool core_is_writable(const HChar *path);

// Changes the hwcaps that VG_(machine_get_VexArchInfo) gives to everyone, the core included.
// Returns whether that took effect.
Bool core_set_processor_features(UInt features);

#endif
