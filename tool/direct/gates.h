// SPDX-License-Identifier: GPL-2.0-or-later
// The ways between the core, copies and C. Whenever C runs, the program's registers are in the
// guest state, apart from R10, R11 and the flags, which `machine` holds.
#ifndef ARCGRIND_DIRECT_GATES_H
#define ARCGRIND_DIRECT_GATES_H

#include "tool/direct/machine.h"

// A body runs in the context that is there. An entry opens a call first: see frames.h.
typedef enum __attribute__((packed)) {
    BODY,
    FETCHED_BODY, // for the cache simulator: one that follows code in its own first line
    ENTRY_BY_CALL,
    ENTRY_BY_COMPUTED_CALL,
    ENTRY_BY_JUMP,
    ENTRY_BY_COMPUTED_JUMP,
    NO_BODY // it is known that VEX has to run the code
} LinkKind;

typedef enum __attribute__((packed)) {
    // The program goes on at `target`.
    EXIT_LINK,       // in the same function; `hole`, if any, is to lead to its copy
    EXIT_STALE,      // whose copy has found that the code has changed
    EXIT_COUNT_JUMP, // by a computed jump from `site`, within its function
    // The site whose shortcut is in R10 goes to `target`, in the way that `link` says.
    EXIT_ENTER,          // `hole`, if any, is to lead to the target's entry
    EXIT_LACKS_SHORTCUT, // the entry of `function` has found none that fits
    EXIT_NOT_FOUND,      // a computed target, in machine.target, is not in the table
    // `site` ends.
    EXIT_COMPUTED_JUMP, // to machine.target, and always needs C
    EXIT_RETURN,        // and pops `target` bytes more
    // Visits: C does something in the middle of `site`, and the copy goes on at `hole`.
    EXIT_OTHER_FUNCTION,
    EXIT_LOAD_OF_SP, // of the kind that `target` says
    EXIT_NEW_LOCK,   // `target` is for timeline_locks_name()
    EXIT_ALLOCATION, // whose probe is `target`
    // These are finished outside copies.
    EXIT_BY_VEX,
    EXIT_FAULT,
    EXIT_KINDS
} ExitKind;

// A place where copies may turn to C. Its record lies in the code cache.
typedef struct Exit {
    ExitKind kind;
    LinkKind link;
    CodeOffset hole;
    Addr target;
    union {
        const Block *site;
        Function *function;
    };
} Exit;

typedef struct {
    Exit exit;
    Range region; // within which it stays in its function
} ComputedJump;

// Returns where copies go on, or NULL to leave them.
typedef Code *ExitServer(void);
// Runs the program, and returns a VEX_TRC_JMP_ value for the scheduler.
typedef UWord Runner(VexGuestAMD64State *guest);

void gates_init(Runner *run, ExitServer *serve);
// The start and the end of code that C calls, which may use any register.
void gates_emit_prologue(void);
void gates_emit_epilogue(void);
// A translation may call this. It does not return, but has `run` called and goes to the scheduler.
const Code *gate_from_core(void);

// These move what the guest state does not have while copies run: to it, and from it.
void gates_give_state(void);
void gates_take_state(VexGuestAMD64State *guest);
// The same for no more than x87 instructions need. The first returns what the second restores.
UInt gates_give_state_to_x87(Bool with_flags);
void gates_take_state_from_x87(Bool with_flags, UInt mxcsr);
// Runs copies until the exit server says to leave.
void gates_run(Code *first);

// Whether the processor has the program's flags, or machine.flags does, or they are of no use.
typedef enum { FLAGS_IN_PROCESSOR, FLAGS_SAVED } FlagsPlace;

// Where copies jump to turn to C, with the address of an Exit in R11.
const Code *gate_to_server(FlagsPlace flags);
// Emits such a jump.
void gates_emit_exit(const Exit *exit, FlagsPlace flags);
// Emits such a jump in the cold area, with a copy of the record. That is returned in `*added`.
const Code *gates_stub_for(Exit exit, FlagsPlace flags, Exit **added);
// Emits a visit to C that comes back to the code that follows, with the counters in R11.
void gates_emit_visit(Exit *exit);

// A quicker way to a function that looks at no register of the program's: emits a routine, once,
// and a call of it, which changes R10 and the flags. The vector registers stay the program's and
// the MMX registers stay the clocks, so the function must be compiled with -mgeneral-regs-only, and
// call others through the last of these. Its first argument is R10.
typedef void QuickFunction(UWord r10, UInt second, UInt third);
const Code *gates_emit_caller(QuickFunction *function);
// For a simulator. It gets a new time for an access, and returns what to add to the clocks' words.
typedef const ULong *CountingFunction(UWord r10, UInt second, UInt third, ULong now);
const Code *gates_emit_counting_caller(CountingFunction *function);
void gates_emit_call(const Code *caller, UInt second, UInt third);
extern UWord (*gates_call_keeping_vectors)(UWord argument, UWord (*function)(UWord));

#endif
