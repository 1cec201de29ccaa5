// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/classify.h"

#include "tool/base/arch.h"
#include "tool/runtime/stack_match.h"

enum {
    CALLERS_COMPARED = 32, // so that a switch takes the same time at any depth
    ALL_CALLERS = 0x7FFFFFFF
};

// The best match so far that leaves a doubt. It stands unless a later rule explains more.
typedef struct {
    GuestStack *stack; // NULL if there is none
    Match match;
    Addr unexplained; // the stack pointer of the call whose return address is missing, or 0
} Reserve;

typedef struct {
    const Transfer *transfer;
    GuestStack *running;
    const Frame *top, *head; // of the running stack
    Addr address, sp;        // where an activation has to go on; for a call, its site
    Bool is_doubtful;
    Verdict verdict;
    Reserve reserve;
} Search;

// A rule returns True once it has set the verdict.
static Bool decide(Search *search, Action action)
{
    search->verdict.action = action;
    return True;
}

static Bool go_on(Search *search, GuestStack *stack, Match match)
{
    search->verdict.stack = stack;
    search->verdict.depth = match.depth;
    search->verdict.is_return = match.is_return;
    return decide(search, GO_ON);
}

// A return that no open call expects may be one of a stack that has just been copied in.
static Bool is_unexpected_return(const Search *search, const GuestStack *stack, Match match)
{
    const Frame *left = callstack_frame(&stack->calls, match.depth);
    return search->transfer->kind == BY_RETURN &&
           !(match.is_return && left->sp == search->sp && left->return_to == search->address);
}

// Goes on if the match is beyond doubt. Otherwise it may become the reserve.
static Bool try_match(Search *search, GuestStack *stack, Match match, Bool may_lack_callers)
{
    if (!match.depth)
        return False;
    if (!search->is_doubtful)
        return go_on(search, stack, match);
    Evidence evidence = match_evidence(stack, match, search->sp, 0, CALLERS_COMPARED);
    Reserve *reserve = &search->reserve;
    if (evidence.is_true && evidence.end >= reserve->unexplained) {
        if (!is_unexpected_return(search, stack, match))
            return go_on(search, stack, match);
        if (!reserve->stack || reserve->unexplained)
            *reserve = (Reserve){stack, match, 0};
    } else if (!reserve->stack && may_lack_callers && search->transfer->kind != BY_CALL) {
        // A call can wait: it is made on a new piece, and the transfer after its return decides.
        *reserve = (Reserve){stack, match, evidence.end};
    }
    return False;
}

static Bool was_loaded(const Search *search)
{
    return search->transfer->sp_before_load != 0;
}

static Bool is_root(const Frame *frame)
{
    return (frame->flags & FRAME_ROOT) != 0;
}

static Bool is_in_top_activation(const Search *search, Addr sp)
{
    return match_top_frame(search->top, sp, search->transfer->sp_before_load);
}

static Bool is_as_at_entry(const Search *search)
{
    return search->sp + CALL_PUSH_SIZE == search->top->sp;
}

static Match staying(const GuestStack *stack)
{
    return (Match){callstack_depth(&stack->calls), False};
}

static Match returning(const GuestStack *stack, const Frame *head)
{
    return (Match){callstack_depth_of(&stack->calls, head) - 1, True};
}

static Bool returns_here(const Search *search, const Frame *head)
{
    return head->return_to == search->address && !is_root(head);
}

// The innermost call of a piece of the running stack.
static const Frame *head_of_piece(const Search *search, Word index)
{
    const GuestStack *stack = search->running;
    return frame_head(callstack_frame(&stack->calls, stack_piece(stack, index, 0).end - 1));
}

static Destination destination(const Search *search)
{
    return destination_at(search->address, search->sp);
}

static Bool call_by_handler(Search *search)
{
    Addr return_to = arch_pushed_return_address(search->sp);
    return return_to && search->sp < search->transfer->sp_before_load &&
           is_in_top_activation(search, search->sp) &&
           search->address == functions_called_at(search->address)->range.start &&
           function_may_hold(frame_function(search->top), return_to) &&
           decide(search, CALL_BY_HANDLER);
}

static Bool other_callee(Search *search)
{
    return callstack_top_is_fresh() &&
           (is_as_at_entry(search) || (search->top->flags & FRAME_TAIL)) &&
           decide(search, CORRECT_CALLEE);
}

static Bool plain_call(Search *search)
{
    return (!was_loaded(search) || is_in_top_activation(search, search->sp)) &&
           go_on(search, search->running, staying(search->running));
}

static Bool plain_return(Search *search)
{
    Word last = stack_piece_count(search->running) - 1;
    for (Word i = last; i >= (was_loaded(search) ? 0 : last); i--) {
        const Frame *head = head_of_piece(search, i);
        if (returns_here(search, head) && head->sp == search->sp)
            return try_match(search, search->running, returning(search->running, head), True);
    }
    return False;
}

static Bool odd_return(Search *search)
{
    const Frame *head = search->head;
    if (was_loaded(search) || is_root(head))
        return False;
    Bool pops_arguments = returns_here(search, head) &&
                          search->sp - head->sp <= LARGEST_ADJUSTMENT &&
                          search->sp < frame_below(head)->sp;
    Bool has_other_address = search->transfer->kind == BY_RETURN && search->sp == head->sp;
    return (pops_arguments || has_other_address) &&
           try_match(search, search->running, returning(search->running, head), True);
}

// A return whose address was pushed inside the activation, and is not the activation's own.
static Bool is_return_as_jump(const Search *search)
{
    return !was_loaded(search) && search->sp < search->head->sp &&
           !returns_here(search, search->head);
}

static Bool return_from_unseen_call(Search *search)
{
    return search->transfer->may_lack_calls && is_return_as_jump(search) &&
           arch_follows_call(search->address) && !destination(search).is_entry &&
           !frame_in_chain(callstack_running_top(), functions_called_at(search->address)) &&
           decide(search, REBUILD_STACK);
}

static Bool plain_jump(Search *search)
{
    TransferKind kind = search->transfer->kind;
    Bool stays;
    if (was_loaded(search))
        stays = is_as_at_entry(search) ||
                (kind == BY_DIRECT_JUMP && is_in_top_activation(search, search->sp));
    else if (kind == BY_RETURN)
        stays = is_return_as_jump(search);
    else
        stays = search->sp + CALL_PUSH_SIZE <= search->top->sp || is_root(search->head);
    return stays && try_match(search, search->running, staying(search->running), True);
}

static Bool switch_back(Search *search)
{
    GuestStack *stack;
    if (!suspended_below(search->sp, &stack, 1) || suspension_is_stale(stack->suspension))
        return False;
    const Frame *head = frame_head(stack->calls.top);
    if (returns_here(search, head) && head->sp == search->sp)
        return try_match(search, stack, returning(stack, head), True);
    return !is_root(head) && head->sp == search->sp + CALL_PUSH_SIZE &&
           arch_pushed_return_address(search->sp) == head->return_to &&
           try_match(search, stack, staying(stack), True);
}

static Bool moved_stack(Search *search)
{
    GuestStack *stack = search->running;
    for (Word i = stack_piece_count(stack); i-- > 0;) {
        const Frame *head = head_of_piece(search, i);
        Word distance = (Word)(search->sp - head->sp);
        if (!returns_here(search, head) || (head->flags & FRAME_NEW_PIECE))
            continue;
        Match match = returning(stack, head);
        Evidence evidence = match_evidence(stack, match, search->sp, distance, ALL_CALLERS);
        if (evidence.is_true && evidence.end >= search->reserve.unexplained) {
            search->verdict.distance = distance;
            return go_on(search, stack, match);
        }
    }
    return False;
}

static Bool return_with_frame(Search *search)
{
    return !was_loaded(search) && returns_here(search, search->head) &&
           search->head->sp - search->sp <= LARGEST_ADJUSTMENT &&
           try_match(search, search->running, returning(search->running, search->head), True);
}

typedef Match StackTest(const GuestStack *stack, Addr lowest, Destination to);

static Bool try_suspended(Search *search, GuestStack *stack, StackTest *test, Bool may_lack_callers)
{
    return stack && stack->suspension.serial && !suspension_is_stale(stack->suspension) &&
           try_match(search, stack, test(stack, stack_lowest(stack), destination(search)),
                     may_lack_callers);
}

// The running stack, those that its signals interrupted, and the thread's own.
static Bool try_live_stacks(Search *search, StackTest *test, Bool may_lack_callers)
{
    GuestStack *stack = search->running;
    Match match = test(stack, search->transfer->sp_before_load, destination(search));
    if (try_match(search, stack, match, may_lack_callers))
        return True;
    while ((stack = suspended_find(stack->interrupted)))
        if (try_suspended(search, stack, test, may_lack_callers))
            return True;
    return try_suspended(search, stacks_thread()->own, test, may_lack_callers);
}

static Bool into_live_stack(Search *search)
{
    return try_live_stacks(search, match_by_code, True);
}

static Bool into_suspended_stack(Search *search)
{
    GuestStack *neighbours[NEIGHBOURS_TRIED];
    UInt count = suspended_below(search->sp + STACK_SLACK, neighbours, NEIGHBOURS_TRIED);
    for (UInt i = 0; i < count; i++)
        if (try_suspended(search, neighbours[i], match_by_code, True))
            return True;
    return False;
}

static Bool copied_stack(Search *search)
{
    if (!search->is_doubtful || destination(search).is_entry)
        return False;
    const CallChain *chain = stacks_find_chain(search->address, search->sp);
    if (!chain || search->sp + call_chain_size(chain) < search->reserve.unexplained)
        return False;
    search->verdict.chain = chain;
    return decide(search, GO_ON_IN_CHAIN);
}

static Bool best_match(Search *search)
{
    return search->reserve.stack && go_on(search, search->reserve.stack, search->reserve.match);
}

static Bool throw_into_other_code(Search *search)
{
    return try_live_stacks(search, match_by_sp, search->transfer->kind != BY_RETURN) ||
           best_match(search);
}

static Bool call_on_new_piece(Search *search)
{
    return decide(search, CALL_ON_NEW_PIECE);
}

static Bool root_ends(Search *search)
{
    return !was_loaded(search) && is_root(search->head) && decide(search, GO_ON_IN_NEW_ROOT);
}

static Bool frames_popped(Search *search)
{
    const CallStack *calls = &search->running->calls;
    if (was_loaded(search) || search->sp >= calls->frames->sp)
        return False;
    Word depth = callstack_depth(calls);
    while (callstack_frame(calls, depth - 1)->sp <= search->sp)
        depth--;
    return go_on(search, search->running, (Match){depth, False});
}

static Bool new_stack(Search *search)
{
    return decide(search, START_STACK);
}

enum { ANY = ~0, NO_CALL = ~BY_CALL };

// The first that applies decides.
static const struct {
    const HChar *name;
    Int kinds;
    Bool (*applies)(Search *search);
} rules[] = {
#define RULE(function, kinds)                                                                      \
    {                                                                                              \
#function, kinds, function                                                                 \
    }
    // The handler has pushed the interrupted address and set a function's start, to preempt.
    RULE(call_by_handler, BY_SIGNAL_RETURN),
    // Nothing has run since the last call, whose target was replaced or redirected.
    RULE(other_callee, BY_ARRIVAL),
    // The stack pointer has not left the calling activation.
    RULE(plain_call, BY_CALL),
    // Address and stack pointer are those that the innermost call of a piece expects.
    RULE(plain_return, NO_CALL),
    // One of them is: `ret 8`, or a return address that the callee has changed.
    RULE(odd_return, NO_CALL),
    // It follows a call that was made while instrumentation was off, and that unwinding missed.
    RULE(return_from_unseen_call, BY_RETURN),
    // The stack pointer has not left the activation: a tail call, or a return used as a jump.
    RULE(plain_jump, NO_CALL),
    // The nearest suspended stack returns from the call that left it, or tail-calls from there.
    RULE(switch_back, ANY),
    // A piece returns from its innermost call at another address, and all its callers are there.
    RULE(moved_stack, NO_CALL),
    // A helper has built its caller's frame, and so returns with a lower stack pointer.
    RULE(return_with_frame, BY_RETURN),
    // An activation holds both the code and the stack pointer: longjmp, or an exception.
    RULE(into_live_stack, ANY),
    RULE(into_suspended_stack, ANY),
    // The return addresses in memory are those of a stack that has been seen elsewhere or earlier.
    RULE(copied_stack, NO_CALL),
    // Nothing has explained more than the reserve. Programs do rewrite their return addresses.
    RULE(best_match, NO_CALL),
    // An activation holds the stack pointer, and another function takes it over.
    RULE(throw_into_other_code, NO_CALL),
    // What follows is left when no known activation goes on.
    RULE(call_on_new_piece, BY_CALL),
    RULE(root_ends, NO_CALL),
    RULE(frames_popped, NO_CALL),
    RULE(new_stack, NO_CALL),
#undef RULE
};

Bool transfer_is_doubtful(const Transfer *transfer)
{
    return transfer->sp_before_load ||
           (transfer->kind == BY_RETURN &&
            (frame_head(callstack_running_top())->flags & FRAME_CHECK_CALLERS));
}

Verdict classify(const Transfer *transfer)
{
    const Frame *top = callstack_running_top();
    Bool is_call = transfer->kind == BY_CALL;
    Search search = {.transfer = transfer,
                     .running = stacks_running(),
                     .top = top,
                     .head = frame_head(top),
                     .address = is_call ? block_last_address(transfer->site) : transfer->target,
                     .sp = transfer->sp + (is_call ? CALL_PUSH_SIZE : 0),
                     .is_doubtful = transfer_is_doubtful(transfer)};
    for (UInt i = 0;; i++) {
        search.verdict.rule = rules[i].name;
        if ((rules[i].kinds & transfer->kind) && rules[i].applies(&search))
            return search.verdict;
    }
}

Bool load_only_frees(SpLoad load, const Frame *top, Addr old_sp, Addr new_sp)
{
    if (new_sp <= old_sp)
        return False;
    return (load == FREES_VARIABLES && match_top_frame(top, new_sp, old_sp)) ||
           (load == FREES_FRAME && new_sp + CALL_PUSH_SIZE == top->sp) ||
           (load == FREES_ARGUMENTS && new_sp - old_sp < SMALLEST_STACK);
}
