// SPDX-License-Identifier: GPL-2.0-or-later
// In the listings F is a light frame, S a shortcut, and `active` a function's count of open calls.
#include "tool/direct/frames.h"

#include "tool/direct/clocks.h"
#include "tool/direct/light_frames.h"
#include "tool/model/timeline.h"
#include "tool/runtime/stack_match.h"

#define IN_FRAME(frame, field) FIELD_AT(frame, LightFrame, field)
#define IN_SHORTCUT(shortcut, field) FIELD_AT(shortcut, Shortcut, field)
#define IN_HEADER(field)                                                                           \
    moved_by(FIELD_AT(SHORTCUT, FurtherShortcut, field), -(Word)sizeof(FurtherShortcut))
#define TOP variable(&machine.top)
#define NEWEST variable(&machine.newest)
#define BELOW_IN(frame) at(frame, (Word)(light_frame_size() - sizeof(LoggedLink)))

static const Code *unusual_return, *return_past_arguments, *search_chain;

static Operand word_of(Operand first, UInt word)
{
    return moved_by(first, word * (Word)sizeof(ULong));
}

// The byte of a word that has this bit, and the bit within that.
static Operand byte_with(Operand word, UInt bit)
{
    return moved_by(word, bit / 8);
}

static UChar mask_of(UInt bit)
{
    return 1 << bit % 8;
}

static void test_mark(Reg frame, UInt bit)
{
    test_bits(byte_with(IN_FRAME(frame, sp), bit), mask_of(bit));
}

//     mov frame, [frame + F.sp];  shl frame, 2;  shr frame, 2
static void load_unmarked_sp(Reg frame)
{
    enum { SHIFT = 0xC1, LEFT = 4, RIGHT = 5 };
    load(frame, IN_FRAME(frame, sp));
    encode_with(WORD64, SHIFT, LEFT, in(frame), 1, 64 - STAND_IN_BIT);
    encode_with(WORD64, SHIFT, RIGHT, in(frame), 1, 64 - STAND_IN_BIT);
}

static void step_to_frame_below(Reg frame)
{
    if (options.has_paths)
        load(frame, BELOW_IN(frame));
    else
        load_address(frame, at(frame, -(Word)light_frame_size()));
}

// A function that code does not reach is always entered through C, and so has no light frames.
static Bool is_in_reach(const Function *function)
{
    return code_reaches(function) && code_reaches(function->symbol);
}

static Bool counts_open_calls(const Function *function)
{
    return shortcuts_count_open_calls(function) && is_in_reach(function);
}

//     lea r10, [r11 + S]
void frames_emit_site(const Block *site)
{
    shortcuts_note_site(site);
    load_address(SHORTCUT, counter(shortcut_slot_of(site)));
}

// A return leaves its shortcut in R11, and has put the landing where the return address was.
//
//     mov [rsp - 8], RETURN_ADDRESS;  mov r11, [r11 + S.caller_counters];  restore the flags
void frames_emit_landing(const Block *site, Bool are_flags_needed)
{
    const Code *start = code_here();
    if (is_low(site->code.end)) {
        store_constant(WORD64, at(RSP, -CALL_PUSH_SIZE), site->code.end);
    } else {
        load(SCRATCH, IN_SHORTCUT(R11, return_to));
        store(at(RSP, -CALL_PUSH_SIZE), SCRATCH);
    }
    tl_assert(code_here() == start + FIRST_STEP_OF_LANDING);
    switch_counters(IN_SHORTCUT(R11, caller_counters));
    if (are_flags_needed)
        restore_flags(SCRATCH);
}

//     movq reg, mm0;  test reg, reg;  jns otherwise
static void check_budget(Reg spare, const Code *otherwise)
{
    mmx_store(in(spare), MM0);
    test(WORD64, spare);
    jump_if(NOT_NEGATIVE, otherwise);
}

// C closes a call that is long enough for the timeline.
//
//     mov r10, [top];  r10 = the instructions since F.entered
//     cmp r10, [threshold];  jae otherwise
static void check_length(const Code *otherwise)
{
    load(R10, TOP);
    clocks_emit_elapsed(R10, IN_FRAME(R10, entered));
    arithmetic(WORD64, COMPARE, R10, variable(&timeline.threshold));
    jump_if(NOT_BELOW, otherwise);
}

// With the shortcut in R11. Lanes must not overflow: see clocks.c.
//
//     with lanes:  check the budget;  cmp byte [r11 + S.cost + 7], 0;  js otherwise
//     mov r10, [top]
//     for each word:  movq mm7, WORD;  psubq mm7, [r10 + F.entered]
//                     paddq mm7, [r11 + S.cost];  movq [r11 + S.cost], mm7
//     sub [top], FRAME_SIZE
//
// With stacks, each difference also replaces the word in the frame, and the end is
//
//     movq mm7, [r10 + F.below];  movq [top], mm7
static void pop_frame(const Code *otherwise)
{
    if (options.timeline)
        check_length(otherwise);
    if (clocks_have_lanes()) {
        check_budget(R10, otherwise);
        compare_byte(byte_with(IN_SHORTCUT(R11, cost), 63), 0);
        jump_if(NEGATIVE, otherwise);
    }
    load(R10, TOP);
    for (UInt i = 0; i < clocks_word_count(); i++) {
        mmx_copy(MMX_SCRATCH, i);
        mmx_arithmetic(MMX_SUBTRACT, MMX_SCRATCH, word_of(IN_FRAME(R10, entered), i));
        if (options.has_paths)
            mmx_store(word_of(IN_FRAME(R10, entered), i), MMX_SCRATCH);
        mmx_arithmetic(MMX_ADD, MMX_SCRATCH, word_of(IN_SHORTCUT(R11, cost), i));
        mmx_store(word_of(IN_SHORTCUT(R11, cost), i), MMX_SCRATCH);
    }
    if (options.has_paths) {
        mmx_load(MMX_SCRATCH, BELOW_IN(R10));
        mmx_store(TOP, MMX_SCRATCH);
    } else {
        arithmetic_with(WORD64, SUBTRACT, TOP, (Word)light_frame_size());
    }
}

// A function with inlined code runs in a twin, so only later frames in the log need its own.
//
//     cmp r10, [newest];  jne 1f;  sub [newest], FRAME_SIZE;  1:
static void drop_from_log(void)
{
    arithmetic(WORD64, COMPARE, R10, NEWEST);
    Code *if_needed = skip_if(NOT_EQUAL);
    arithmetic_with(WORD64, SUBTRACT, NEWEST, (Word)light_frame_size());
    skip_ends(if_needed);
}

// With the program's return address in R10. `function` is NULL in the code that all share.
//
//     mov r11, [top];  cmp rsp, [r11 + F.sp];  jne other_frame
//     mov r11, [r11 + F.shortcut];  cmp r10, [r11 + S.return_to];  jne otherwise
//     pop the frame;  dec [active]
//     mov r10, [r10 + F.landing];  mov [rsp], r10;  ret
static Hole emit_plain_return(const Function *function, const Code *otherwise)
{
    load(R11, TOP);
    arithmetic(WORD64, COMPARE, RSP, IN_FRAME(R11, sp));
    Hole if_other_frame = jump_if(NOT_EQUAL, otherwise);
    load(R11, IN_FRAME(R11, shortcut));
    arithmetic(WORD64, COMPARE, R10, IN_SHORTCUT(R11, return_to));
    jump_if(NOT_EQUAL, otherwise);
    pop_frame(otherwise);
    if (function && counts_open_calls(function))
        decrement(WORD32, nearby(&function->symbol->active));
    if (function && function->scopes && options.has_paths)
        drop_from_log();
    load(R10, IN_FRAME(R10, landing));
    store(at(RSP, 0), R10);
    emit_return();
    return if_other_frame;
}

// The rule `odd_return` of classify.c, for a callee that frees its arguments. `own.rsp` gets the
// place where a plain return would have found its address.
//
//     own.rsp = rsp + bytes popped;  r11 = the first frame from the top that is no tail call
//     to_c unless that is light, is at most LARGEST_ADJUSTMENT below own.rsp, returns to [rsp],
//     and the frame below it is above own.rsp
static void check_return_past_arguments(const Code *to_c)
{
    load(R10, variable(&machine.exit));
    load(R10, FIELD_AT(R10, Exit, target));
    arithmetic(WORD64, ADD, R10, in(RSP));
    store(variable(&machine.own[RSP]), R10);
    load(R11, TOP);
    const Code *again = code_here();
    test_mark(R11, STAND_IN_BIT);
    jump_if(NOT_EQUAL, to_c);
    test_mark(R11, TAIL_BIT);
    Code *if_first = skip_if(EQUAL);
    step_to_frame_below(R11);
    jump(again);
    skip_ends(if_first);

    arithmetic(WORD64, SUBTRACT, R10, IN_FRAME(R11, sp));
    arithmetic_with(WORD64, COMPARE, in(R10), LARGEST_ADJUSTMENT);
    jump_if(ABOVE, to_c);
    load(R10, IN_FRAME(R11, shortcut));
    load(R10, IN_SHORTCUT(R10, return_to));
    arithmetic(WORD64, COMPARE, R10, at(RSP, 0));
    jump_if(NOT_EQUAL, to_c);
    step_to_frame_below(R11);
    load_unmarked_sp(R11);
    arithmetic(WORD64, COMPARE, R11, variable(&machine.own[RSP]));
    jump_if(NOT_ABOVE, to_c);
}

// The program's stack stays as it is, so the landing's first step is left out. The `ret` only
// keeps the processor's predictions of later ones right. Returns the way in for code that has
// stored the exit already.
//
//     again:  mov r11, [top];  mov r11, [r11 + F.shortcut];  pop the frame
//             if it was a tail call:  mov r11, [r11 + S.caller_active];  dec [r11];  jmp again
//             mov r10, [r10 + F.landing];  mov rsp, [host_sp];  push 1f;  ret
//     1:      mov rsp, [own.rsp];  add rsp, 8;  add r10, FIRST_STEP;  jmp r10
static const Code *emit_return_past_arguments(const Code *to_c)
{
    const Code *after_return = code_here();
    restore_register(RSP);
    load_address(RSP, at(RSP, CALL_PUSH_SIZE));
    load_address(R10, at(R10, FIRST_STEP_OF_LANDING));
    jump_through(in(R10));

    return_past_arguments = code_here();
    store(variable(&machine.exit), R11);
    const Code *with_exit_stored = code_here();
    check_return_past_arguments(to_c);
    const Code *again = code_here();
    load(R11, TOP);
    load(R11, IN_FRAME(R11, shortcut));
    pop_frame(to_c);
    test_mark(R10, TAIL_BIT);
    Code *if_first = skip_if(EQUAL);
    load(R11, IN_SHORTCUT(R11, caller_active));
    decrement(WORD32, at(R11, 0));
    jump(again);
    skip_ends(if_first);
    load(R10, IN_FRAME(R10, landing));
    load(RSP, variable(&machine.host_sp));
    push_from(nearby(code_add_data(&after_return, sizeof after_return)));
    emit_return();
    return with_exit_stored;
}

// Closes tail calls until their first call is on top. The top frame's function has been counted as
// closed whenever this loop starts, and C takes that back if it gets no further.
//
//     unusual:  mov [exit], r11
//     again:    mov r10, [rsp];  a plain return, or else, if its frame has another sp:
//               mov r10, 1 << TAIL_BIT;  or r10, rsp;  cmp r10, [r11 + F.sp];  jne past_arguments
//               mov r11, [r11 + F.shortcut];  pop the frame
//               mov r11, [r11 + S.caller_active];  dec [r11];  jmp again
static void emit_unusual_return(const Code *past_arguments, const Code *to_c)
{
    unusual_return = code_here();
    store(variable(&machine.exit), R11);
    const Code *again = code_here();
    load(R10, at(RSP, 0));
    Hole if_other_frame = emit_plain_return(NULL, to_c);
    fill(if_other_frame, code_here());
    load_constant(R10, 1ULL << TAIL_BIT);
    arithmetic(WORD64, OR, R10, in(RSP));
    arithmetic(WORD64, COMPARE, R10, IN_FRAME(R11, sp));
    jump_if(NOT_EQUAL, past_arguments);
    load(R11, IN_FRAME(R11, shortcut));
    pop_frame(to_c);
    load(R11, IN_SHORTCUT(R11, caller_active));
    decrement(WORD32, at(R11, 0));
    jump(again);
}

// Sets the zero flag if the chain is short, all light, and without the callee of the shortcut in
// R10. The top frame is a tail call of another function.
//
//     mov [shortcut], r10;  mov r11, [top];  if that is no light frame, goto done
//     a few times:  r11 = the frame below;  if it is no light one, goto done
//                   mov r10, [r11 + F.shortcut];  if that has the same callee, goto found
//                   if the frame is no tail call, goto done
//     found:  test r11, r11;  done:  mov r10, [shortcut];  jmp [after_routine]
static void emit_chain_search(void)
{
    enum { MOST_STEPS = 4 };
    static UInt sought;
    const Code *found = code_here();
    test(WORD64, R11);
    const Code *done = code_here();
    load(SHORTCUT, variable(&machine.shortcut));
    jump_through(variable(&machine.after_routine));

    search_chain = code_here();
    store(variable(&machine.shortcut), SHORTCUT);
    load32(R10, IN_SHORTCUT(SHORTCUT, callee_key));
    store32(variable(&sought), R10);
    load(R11, TOP);
    test_mark(R11, STAND_IN_BIT);
    jump_if(NOT_EQUAL, done);
    for (UInt i = 0; i < MOST_STEPS; i++) {
        step_to_frame_below(R11);
        test_mark(R11, STAND_IN_BIT);
        jump_if(NOT_EQUAL, done);
        load(R10, IN_FRAME(R11, shortcut));
        load32(R10, IN_SHORTCUT(R10, callee_key));
        arithmetic(WORD32, COMPARE, R10, variable(&sought));
        jump_if(EQUAL, found);
        test_mark(R11, TAIL_BIT);
        jump_if(EQUAL, done);
    }
    jump(found);
}

void frames_init(void)
{
    emit_chain_search();
    const Code *to_c = code_here();
    load(R11, variable(&machine.exit));
    jump(gate_to_server(FLAGS_SAVED));
    emit_unusual_return(emit_return_past_arguments(to_c), to_c);
}

void frames_undo_return(void)
{
    const Function *function = frame_function(callstack_running_top());
    function->symbol->active += shortcuts_count_open_calls(function);
}

//     a plain return, or else:  dec [active];  lea r11, [EXIT];  jmp unusual
void frames_emit_return(const Block *site, Addr bytes_popped)
{
    const Exit *exit =
        code_add_data(&(Exit){EXIT_RETURN, .target = bytes_popped, .site = site}, sizeof *exit);
    code_select(COLD);
    const Code *otherwise = code_here();
    if (shortcuts_count_open_calls(site->function)) {
        load_constant(R11, (Addr)&site->function->symbol->active);
        decrement(WORD32, at(R11, 0));
    }
    load_address(R11, nearby(exit));
    jump(bytes_popped ? return_past_arguments : unusual_return);
    code_select(HOT);
    if (bytes_popped)
        jump(otherwise);
    else
        emit_plain_return(site->function, otherwise);
}

// C hears of it unless load_only_frees() is sure to say yes.
//
//     save the flags;  mov r10, rsp;  sub r10, [sp_before_load];  jbe to_c
//     compare r10 with SMALLEST_STACK, or rsp with the top frame's;  restore the flags
void frames_emit_after_load(const Block *site, SpLoad kind)
{
    Exit *exit;
    const Code *to_c =
        gates_stub_for((Exit){EXIT_LOAD_OF_SP, .target = kind, .site = site}, FLAGS_SAVED, &exit);
    save_flags(SCRATCH);
    load(SCRATCH, in(RSP));
    arithmetic(WORD64, SUBTRACT, SCRATCH, variable(&machine.sp_before_load));
    jump_if(NOT_ABOVE, to_c);
    if (kind == FREES_NOTHING) {
        jump(to_c);
    } else if (kind == FREES_ARGUMENTS) {
        arithmetic_with(WORD64, COMPARE, in(SCRATCH), SMALLEST_STACK);
        jump_if(NOT_BELOW, to_c);
    } else {
        load(SCRATCH, TOP);
        load_unmarked_sp(SCRATCH);
        arithmetic(WORD64, COMPARE, RSP, in(SCRATCH));
        jump_if(kind == FREES_FRAME ? NOT_EQUAL : ABOVE, to_c);
    }
    restore_flags(SCRATCH);
    exit->hole = code_offset(code_here());
}

typedef struct {
    Function *callee;
    const Code *cannot_now; // turns to C, although there may be a shortcut
} Entry;

//     cmp [r10 + S.callee_key], KEY;  jne otherwise
//     mov r11d, [active];  sub r11d, [r10 + S.least];  cmp r11d, [r10 + S.span];  jae otherwise
static void check_shortcut(const Entry *entry, Bool checks_callee, const Code *otherwise)
{
    Bool checks_level = counts_open_calls(entry->callee);
    if (checks_callee || !checks_level) {
        encode_with(WORD32, 0x81, COMPARE, IN_SHORTCUT(SHORTCUT, callee_key), 4,
                    shortcut_key_of(entry->callee));
        jump_if(NOT_EQUAL, otherwise);
    }
    if (checks_level) {
        load32(R11, nearby(&entry->callee->symbol->active));
        arithmetic(WORD32, SUBTRACT, R11, IN_SHORTCUT(SHORTCUT, least));
        arithmetic(WORD32, COMPARE, R11, IN_SHORTCUT(SHORTCUT, span));
        jump_if(NOT_BELOW, otherwise);
    }
}

// Returns its start, and in `*found` the jump that it takes with a shortcut that fits in R10.
//
//     none:   mov r10, [shortcut];  turn to C
//     next:   mov r10, [r10 + next_in_bucket];  jmp try
//     start:  mov [shortcut], r10;  lea r11d, [r10 + KEY];  imul r11d, FACTOR;  shr r11d, 17
//             mov r10, [further_shortcuts + 8 * r11]
//     try:    test r10, r10;  jz none;  mov r11, [shortcut];  cmp r11, [r10 + first];  jne next
//             check the shortcut, or else next;  jmp found
static const Code *emit_search(const Entry *entry, const Exit *lacks_shortcut, Hole *found)
{
    const Code *none = code_here();
    load(SHORTCUT, variable(&machine.shortcut));
    gates_emit_exit(lacks_shortcut, FLAGS_SAVED);

    const Code *next = code_here();
    load(SHORTCUT, IN_HEADER(next_in_bucket));
    Hole to_try = jump(NULL);

    const Code *start = code_here();
    store(variable(&machine.shortcut), SHORTCUT);
    encode(WORD32, 0x8D, R11, at(SHORTCUT, (Int)shortcut_key_of(entry->callee)));
    multiply32(R11, in(R11), FURTHER_FACTOR);
    shift_right32(R11, 32 - FURTHER_BUCKET_BITS);
    load(SHORTCUT, indexed(variable(further_shortcuts), R11, 3));
    fill(to_try, code_here());
    test(WORD64, SHORTCUT);
    jump_if(EQUAL, none);
    load(R11, variable(&machine.shortcut));
    arithmetic(WORD64, COMPARE, R11, IN_HEADER(first));
    jump_if(NOT_EQUAL, next);
    check_shortcut(entry, True, next);
    *found = jump(NULL);
    return start;
}

// A callee that is open may be in the chain already, and C then resumes it. A computed jump is a
// tail call only with the stack as the activation found it. This leaves the top frame's sp in MM6.
//
//     mov r11, [top];  movq mm6, [r11 + F.sp]
//     test [r11 + F.sp], 1 << TAIL_BIT;  jz 1f;  cmp [r10 + S.least], 0;  je 1f
//     search the chain;  jne cannot_now;  1:
//     if computed:  movq r11, mm6;  xor r11, rsp;  shl r11, 2;  jnz cannot_now
static void check_chain(const Entry *entry, Bool is_computed)
{
    load(R11, TOP);
    mmx_load(MMX_SPARE, IN_FRAME(R11, sp));
    test_mark(R11, TAIL_BIT);
    Code *if_no_chain = skip_if(EQUAL);
    arithmetic_with(WORD32, COMPARE, IN_SHORTCUT(SHORTCUT, least), 0);
    Hole if_open = jump_if(NOT_EQUAL, NULL);
    skip_ends(if_no_chain);
    const Code *not_in_chain = code_here();
    code_select(COLD);
    const Code *after_search = code_here();
    jump_if(NOT_EQUAL, entry->cannot_now);
    jump(not_in_chain);
    fill(if_open, code_here());
    load_address(R11, nearby(after_search));
    store(variable(&machine.after_routine), R11);
    jump(search_chain);
    code_select(HOT);
    if (!is_computed)
        return;
    mmx_store(in(R11), MMX_SPARE);
    arithmetic(WORD64, XOR, R11, in(RSP));
    encode_with(WORD64, 0xC1, 4, in(R11), 1, 64 - STAND_IN_BIT);
    jump_if(NOT_EQUAL, entry->cannot_now);
}

// This leaves the frame in R11.
//
//     mov r11, [top] or [newest];  add r11, FRAME_SIZE;  cmp r11, END;  jae cannot_now
//     with stacks:  mov [newest], r11;  movq mm7, [top];  movq [r11 + F.below], mm7
//     mov [top], r11;  mov [r11 + F.shortcut], r10;  for each word:  movq [r11 + F.entered], WORD
//     inc [r10 + S.calls];  inc [active]
static void push_frame(const Entry *entry)
{
    load(R11, options.has_paths ? NEWEST : TOP);
    arithmetic_with(WORD32, ADD, in(R11), (Word)light_frame_size());
    arithmetic_with(WORD32, COMPARE, in(R11), (Word)light_frames_end());
    jump_if(NOT_BELOW, entry->cannot_now);
    if (options.has_paths) {
        store(NEWEST, R11);
        mmx_load(MMX_SCRATCH, TOP);
        mmx_store(BELOW_IN(R11), MMX_SCRATCH);
    }
    store(TOP, R11);
    store(IN_FRAME(R11, shortcut), SHORTCUT);
    for (UInt i = 0; i < clocks_word_count(); i++)
        mmx_store(word_of(IN_FRAME(R11, entered), i), i);
    increment(WORD64, IN_SHORTCUT(SHORTCUT, calls));
    if (counts_open_calls(entry->callee))
        increment(WORD32, nearby(&entry->callee->symbol->active));
}

//     mov [r11 + F.sp], rsp;  pop [r11 + F.landing];  push [r10 + S.return_to]
static void start_activation(void)
{
    store(IN_FRAME(R11, sp), RSP);
    encode(WORD32, 0x8F, 0, IN_FRAME(R11, landing));
    push_from(IN_SHORTCUT(SHORTCUT, return_to));
}

// It has no landing, but the log needs one to know that it has returned.
//
//     pand mm6, ~MARKS;  por mm6, 1 << TAIL_BIT;  movq [r11 + F.sp], mm6
static void share_activation(void)
{
    static const ULong without_marks = ~(1ULL << STAND_IN_BIT), tail_mark = 1ULL << TAIL_BIT;
    mmx_arithmetic(MMX_AND, MMX_SPARE, variable(&without_marks));
    mmx_arithmetic(MMX_OR, MMX_SPARE, variable(&tail_mark));
    mmx_store(IN_FRAME(R11, sp), MMX_SPARE);
    if (options.has_paths)
        store(IN_FRAME(R11, landing), R11);
}

//     save the flags;  check the shortcut, or else search for another;  check the budget
//     push the frame;  mov r11, [r10 + S.callee_counters];  restore the flags
void frames_emit_entry(LinkKind kind, Addr target, Function *callee, Bool are_flags_needed)
{
    Exit lacks_shortcut = {EXIT_LACKS_SHORTCUT, kind, .target = target, .function = callee};
    Entry entry = {callee, .cannot_now = gates_stub_for((Exit){EXIT_ENTER, kind, .target = target},
                                                        FLAGS_SAVED, NULL)};
    const Exit *exit = code_add_data(&lacks_shortcut, sizeof lacks_shortcut);
    Hole found;
    code_select(COLD);
    const Code *search = emit_search(&entry, exit, &found);
    code_select(HOT);

    if (are_flags_needed)
        save_flags(R11);
    if (shortcuts_count_open_calls(callee) && !is_in_reach(callee))
        jump(entry.cannot_now);
    // Only a plain call of a bounded function has no other callee.
    check_shortcut(&entry, kind != ENTRY_BY_CALL || callee->is_unbounded, search);
    fill(found, code_here());
    check_budget(R11, entry.cannot_now);
    Bool is_tail = kind == ENTRY_BY_JUMP || kind == ENTRY_BY_COMPUTED_JUMP;
    if (is_tail)
        check_chain(&entry, kind == ENTRY_BY_COMPUTED_JUMP);
    push_frame(&entry);
    if (is_tail)
        share_activation();
    else
        start_activation();
    switch_counters(IN_SHORTCUT(SHORTCUT, callee_counters));
    if (are_flags_needed)
        restore_flags(SCRATCH);
}
