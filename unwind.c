// SPDX-License-Identifier: GPL-2.0-or-later
#include "unwind.h"

#include "arch.h"
#include "callstack.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_machine.h"
#include "pub_tool_stacktrace.h"
#include "pub_tool_vki.h"

// Innermost first. A caller's address is the last byte of its call.
typedef struct {
    Addr *addresses, *sps;
    UInt depth;
} Trace;

static Trace take_trace(ThreadId tid, Addr address)
{
    for (UInt room = 256;; room *= 4) {
        Addr *memory = VG_(malloc)("arcgrind.trace", sizeof(Addr) * 2 * room);
        Trace trace = {memory, memory + room, 0};
        trace.depth = VG_(get_StackTrace)(tid, trace.addresses, room, trace.sps, NULL,
                                          (Word)(address - VG_(get_IP)(tid)));
        if (trace.depth < room)
            return trace;
        VG_(free)(memory);
    }
}

// The core guesses when it has no unwind information, and walks on through signal frames.
static Bool is_caller(const Trace *trace, UInt level)
{
    Addr return_to = trace->addresses[level] + 1;
    return trace->sps[level] >= trace->sps[level - 1] + CALL_PUSH_SIZE &&
           VG_(am_is_valid_for_client)(return_to - LONGEST_CALL, LONGEST_CALL,
                                       VKI_PROT_READ | VKI_PROT_EXEC) &&
           arch_ends_with_call((const UChar *)return_to);
}

void unwind_rebuild(ThreadId tid, Addr address)
{
    Trace trace = take_trace(tid, address);
    UInt depth = 1;
    while (depth < trace.depth && is_caller(&trace, depth))
        depth++;

    XArray *calls = NEW_ARRAY(Call);
    Function *function = functions_called_at(address);
    for (UInt level = 1; level <= depth; level++) {
        Call call = {.function = function,
                     .sp = trace.sps[level - 1] + CALL_PUSH_SIZE,
                     .flags = FRAME_FOUND,
                     .is_rebuilt = True};
        if (level < depth) {
            function = functions_called_at(trace.addresses[level]);
            call.site = blocks_site(function, trace.addresses[level]);
            call.sp = trace.sps[level];
            call.return_to = trace.addresses[level] + 1;
            call.is_internal = options.skip_direct_rec && function == call.function;
        }
        VG_(addToXA)(calls, &call);
    }
    callstack_replay(calls);
    VG_(free)(trace.addresses);
}
