// SPDX-License-Identifier: GPL-2.0-or-later
// A run ends where the code may leave early, and where it falls into another function.
#include "tool/instrument/outline.h"

#include "tool/instrument/ir.h"
#include "tool/instrument/memory_access.h"
#include "tool/runtime/dynamic_events.h"
#include "tool/runtime/simulators.h"
#include "tool/symbols/unbounded_code.h"

typedef struct {
    const IRSB *in;
    const Bool *counted_loads;
    Int statement, stub_start, end;
    Addr address; // of the current instruction
    UInt length;
    UWord fetched_line;
    Function *function;
    Region region;
    Bool checks_function;
    Block *draft;
    ProbeInput *inputs; // those of the run, after those of the runs before it
    IRExpr **bases;     // the same
    UInt base_count;
    const IRExpr **definitions; // of each temporary, with the cache simulator
} Splitter;

static const IRStmt *statement_at(const Splitter *splitter, Int index)
{
    return splitter->in->stmts[index];
}

static Bool is_instruction(const IRStmt *statement)
{
    return statement->tag == Ist_IMark;
}

// An exit that raises a signal abandons its instruction, as a fault does.
static Bool is_side_exit(const IRStmt *statement)
{
    if (statement->tag != Ist_Exit)
        return False;
    IRJumpKind kind = statement->Ist.Exit.jk;
    return kind != Ijk_SigSEGV && kind != Ijk_SigBUS && kind != Ijk_SigILL && kind != Ijk_SigFPE &&
           kind != Ijk_SigFPE_IntDiv && kind != Ijk_SigFPE_IntOvf;
}

static Addr end_of_code(const Splitter *splitter)
{
    Int last = MIN(splitter->end, splitter->stub_start) - 1;
    while (!is_instruction(statement_at(splitter, last)))
        last--;
    return statement_at(splitter, last)->Ist.IMark.addr +
           statement_at(splitter, last)->Ist.IMark.len;
}

// Claiming unbounded code may read more of the perf map, which then narrows its region.
static void enter_region(Splitter *splitter, Addr address, Bool is_first)
{
    splitter->region = functions_region_at(address);
    if (splitter->region.function) {
        splitter->function = splitter->region.function;
        return;
    }
    splitter->function =
        is_first ? functions_claim((Range){address, end_of_code(splitter)}, splitter->function)
                 : functions_reached_at(address, splitter->function);
    splitter->region = functions_region_at(address);
    if (splitter->region.object == objects_anonymous())
        unbounded_rely_on_mapping(address);
    splitter->checks_function = True;
}

// An illegal instruction ends its superblock, and raises a signal instead of running.
static Int statements_that_run(const IRSB *in)
{
    Int end = in->stmts_used;
    if (in->jumpkind == Ijk_NoDecode || in->jumpkind == Ijk_SigILL)
        while (end > 0 && !is_instruction(in->stmts[--end]))
            continue;
    return end;
}

static const IRExpr **definitions_in(const IRSB *in)
{
    SizeT size = (in->tyenv->types_used + 1) * sizeof(IRExpr *);
    const IRExpr **definitions = VG_(memset)(LibVEX_Alloc(size), 0, size);
    for (Int i = 0; i < in->stmts_used; i++)
        if (in->stmts[i]->tag == Ist_WrTmp)
            definitions[in->stmts[i]->Ist.WrTmp.tmp] = in->stmts[i]->Ist.WrTmp.data;
    return definitions;
}

static void start(Splitter *splitter, const IRSB *in, const Setting *setting, Int stub_start)
{
    // A statement adds at most one instruction and two probes, and a run's end a few more.
    SizeT most = in->stmts_used + 2;
    *splitter = (Splitter){.in = in,
                           .counted_loads = setting->counted_loads,
                           .end = statements_that_run(in),
                           .stub_start = stub_start,
                           .fetched_line = ~(UWord)0,
                           .function = setting->origin,
                           .checks_function = setting->is_redirected,
                           .draft = LibVEX_Alloc(block_size(most)),
                           .inputs = LibVEX_Alloc(2 * most * sizeof(ProbeInput)),
                           .bases = LibVEX_Alloc(2 * most * sizeof(IRExpr *)),
                           .definitions = options.cache_sim ? definitions_in(in) : NULL};
    splitter->draft->probes = LibVEX_Alloc(2 * most * sizeof(Probe));
    while (splitter->statement < splitter->end &&
           !is_instruction(statement_at(splitter, splitter->statement)))
        splitter->statement++;
    if (splitter->statement < splitter->end)
        enter_region(splitter, statement_at(splitter, splitter->statement)->Ist.IMark.addr, True);
}

// An appended stub counts as part of the instruction that goes to it.
static Bool is_in_stub(const Splitter *splitter)
{
    return splitter->statement >= splitter->stub_start;
}

static void add_instruction(Splitter *splitter)
{
    Block *draft = splitter->draft;
    if (!draft->instruction_count)
        draft->code.start = splitter->address;
    draft->code.end = splitter->address + splitter->length;
    draft->instructions[draft->instruction_count++] =
        (Instruction){position_at(splitter->address), splitter->length, {0}};
}

static void add_count(Splitter *splitter, Event event, Int amount)
{
    Block *draft = splitter->draft;
    if (events_enabled(event))
        draft->instructions[draft->instruction_count - 1].counts[events.index[event]] += amount;
}

// Splits an address into a constant and the rest, which neighbouring accesses often share.
static void split_address(Splitter *splitter, IRExpr *address, Probe *probe)
{
    probe->offset = 0;
    for (const IRExpr *sum; address->tag == Iex_RdTmp; address = sum->Iex.Binop.arg1) {
        sum = splitter->definitions[address->Iex.RdTmp.tmp];
        if (!sum || sum->tag != Iex_Binop || sum->Iex.Binop.arg2->tag != Iex_Const ||
            (sum->Iex.Binop.op != WORD_OP(Add) && sum->Iex.Binop.op != WORD_OP(Sub)))
            break;
        Addr term = address_in(sum->Iex.Binop.arg2->Iex.Const.con);
        probe->offset += sum->Iex.Binop.op == WORD_OP(Add) ? term : -term;
    }
    if (address->tag == Iex_Const) {
        probe->offset += address_in(address->Iex.Const.con);
        return;
    }
    splitter->bases[splitter->base_count] = address;
    for (probe->base = NO_BASE + 1; !eqIRAtom(splitter->bases[probe->base], address);)
        probe->base++;
    splitter->base_count += probe->base == splitter->base_count;
}

static void add_probe(Splitter *splitter, ProbeKind kind, UInt size, ProbeInput input)
{
    Block *draft = splitter->draft;
    tl_assert(draft->probe_count < MAX_PROBES);
    splitter->inputs[draft->probe_count] = input;
    Probe *probe = &draft->probes[draft->probe_count++];
    *probe = (Probe){.events = dynamic_events_of(kind),
                     .offset = splitter->address,
                     .instruction = draft->instruction_count - 1,
                     .kind = kind,
                     .size = simulators_access_size(size)};
    if (input.address)
        split_address(splitter, input.address, probe);
}

// An instruction that stays in the line of the one before it is sure to hit.
static void note_instruction(Splitter *splitter, const IRStmt *mark)
{
    splitter->address = mark->Ist.IMark.addr;
    splitter->length = mark->Ist.IMark.len;
    if (!is_in_stub(splitter))
        add_instruction(splitter);
    add_count(splitter, EV_IR, 1);
    if (!options.cache_sim)
        return;
    UWord line = simulators_code_line(splitter->address + splitter->length - 1);
    if (line != splitter->fetched_line || options.cacheuse)
        add_probe(splitter, PROBE_FETCH, splitter->length, (ProbeInput){0});
    splitter->fetched_line = line;
}

static void note_read(Splitter *splitter, IRExpr *address, UInt size)
{
    add_count(splitter, EV_DR, 1);
    add_probe(splitter, PROBE_READ, size, (ProbeInput){.address = address});
}

// An instruction that reads a place and then writes it makes one reference, a write.
static void note_write(Splitter *splitter, IRExpr *address, UInt size)
{
    Block *draft = splitter->draft;
    const Probe *last = draft->probes + draft->probe_count - 1;
    if (draft->probe_count && last->kind == PROBE_READ &&
        last->instruction == draft->instruction_count - 1 &&
        last->size == simulators_access_size(size) &&
        eqIRAtom(splitter->inputs[draft->probe_count - 1].address, address)) {
        draft->probe_count--;
        add_count(splitter, EV_DR, -1);
    }
    add_count(splitter, EV_DW, 1);
    add_probe(splitter, PROBE_WRITE, size, (ProbeInput){.address = address});
}

// The part of the effect that causes events.
static MemoryEffect counted_effect(const Splitter *splitter, const IRStmt *statement)
{
    if (!options.cache_sim && !options.collect_bus)
        return (MemoryEffect){0};
    IRTemp loaded = memory_loaded_into(statement);
    if (splitter->counted_loads && loaded != IRTemp_INVALID && !splitter->counted_loads[loaded])
        return (MemoryEffect){0};
    MemoryEffect effect = memory_effect(splitter->in, statement);
    effect.reads &= options.cache_sim;
    effect.writes &= options.cache_sim;
    effect.is_atomic &= options.collect_bus;
    return effect;
}

static void note_memory(Splitter *splitter, MemoryEffect effect)
{
    if (effect.is_atomic)
        add_count(splitter, EV_GE, 1);
    if (effect.guard && (effect.reads || effect.writes)) {
        add_probe(splitter, effect.reads ? PROBE_GUARDED_READ : PROBE_GUARDED_WRITE, effect.size,
                  (ProbeInput){.address = effect.address, .guard = effect.guard});
        return;
    }
    if (effect.reads)
        note_read(splitter, effect.address, effect.size);
    if (effect.writes)
        note_write(splitter, effect.address, effect.size);
}

// The first statement from `index` on that needs counting, or the end.
static Int next_counted(const Splitter *splitter, Int index)
{
    for (; index < splitter->end; index++) {
        const IRStmt *statement = statement_at(splitter, index);
        MemoryEffect effect = counted_effect(splitter, statement);
        if (is_instruction(statement) || is_side_exit(statement) || effect.reads || effect.writes ||
            effect.is_atomic)
            break;
    }
    return index;
}

// Stops at a side exit, or at an instruction of another function.
static void note_statements(Splitter *splitter)
{
    for (; splitter->statement < splitter->end; splitter->statement++) {
        const IRStmt *statement = statement_at(splitter, splitter->statement);
        if (is_side_exit(statement))
            return;
        if (!is_instruction(statement))
            note_memory(splitter, counted_effect(splitter, statement));
        else if (is_in_stub(splitter) ||
                 range_holds(splitter->region.range, statement->Ist.IMark.addr))
            note_instruction(splitter, statement);
        else
            return;
    }
}

static Bool any_from(const Splitter *splitter, Int index, Bool (*wanted)(const IRStmt *))
{
    for (; index < splitter->end; index++)
        if (wanted(statement_at(splitter, index)))
            return True;
    return False;
}

// Returns how the block leaves for a fixed address, and notes a target within the function.
static Leaving note_target(const Splitter *splitter, Addr address, Addr *target)
{
    if (!range_holds(splitter->region.range, address))
        return LEAVES_BY_JUMP;
    *target = address;
    return LEAVES_NOT;
}

static void note_side_exit(Splitter *splitter, Run *run)
{
    const IRStmt *exit = statement_at(splitter, run->counted);
    Block *draft = splitter->draft;
    draft->flags |= BLOCK_HAS_SIDE_EXIT;
    if (options.collect_jumps || (options.inline_frames && block_has_inlined_code(draft)))
        draft->flags |= BLOCK_COUNTS_PASSES;
    run->end = next_counted(splitter, run->counted + 1);
    if (exit->Ist.Exit.jk != Ijk_Boring)
        return;

    Addr target = address_in(exit->Ist.Exit.dst);
    run->side = note_target(splitter, target, &draft->side_target);
    if (options.branch_sim) {
        // The front end may turn a superblock's last branch around, so that it exits if not taken.
        Bool is_inverted = target == draft->code.end && !any_from(splitter, run->end, is_side_exit);
        add_count(splitter, EV_BC, 1);
        add_probe(splitter, PROBE_BRANCH, 0,
                  (ProbeInput){.condition = exit->Ist.Exit.guard, .is_inverted = is_inverted});
    }
}

static void note_call(Splitter *splitter, Run *run)
{
    Block *draft = splitter->draft;
    // A call to the next instruction only reads the program counter.
    const IRExpr *next = run->next_address;
    if (next->tag == Iex_Const && address_in(next->Iex.Const.con) == draft->code.end &&
        range_holds(splitter->region.range, draft->code.end)) {
        draft->next_target = draft->code.end;
        return;
    }
    run->next = LEAVES_BY_CALL;
    draft->flags |= BLOCK_CALLS;
}

static Bool is_syscall(IRJumpKind kind)
{
    return kind >= Ijk_Sys_syscall && kind <= Ijk_Sys_sysenter;
}

static void note_last_exit(Splitter *splitter, Run *run)
{
    IRJumpKind kind = splitter->in->jumpkind;
    IRExpr *next = run->next_address = splitter->in->next;
    if (options.branch_sim && next->tag != Iex_Const && (kind == Ijk_Boring || kind == Ijk_Call)) {
        add_count(splitter, EV_BI, 1);
        add_probe(splitter, PROBE_INDIRECT_BRANCH, 0, (ProbeInput){.target = next});
    }
    if (options.systime && is_syscall(kind))
        add_probe(splitter, PROBE_SYSCALL, 0, (ProbeInput){0});

    if (kind == Ijk_Call || kind == Ijk_NoRedir)
        note_call(splitter, run);
    else if (kind == Ijk_Ret)
        run->next = LEAVES_BY_RETURN;
    else if (kind != Ijk_Boring)
        note_target(splitter, splitter->draft->code.end, &splitter->draft->next_target);
    else if (next->tag == Iex_Const)
        run->next =
            note_target(splitter, address_in(next->Iex.Const.con), &splitter->draft->next_target);
    else
        run->next = LEAVES_IF_FAR;
}

// The run is followed by another in the same superblock.
static void note_fall_through(Splitter *splitter, Run *run)
{
    const IRStmt *next = statement_at(splitter, run->end);
    const IRExpr *last = splitter->in->next;
    Block *draft = splitter->draft;
    if (is_instruction(next)) {
        run->next_address = ir_word(next->Ist.IMark.addr);
        run->next = note_target(splitter, next->Ist.IMark.addr, &draft->next_target);
    } else if (!any_from(splitter, run->end, is_side_exit) &&
               !any_from(splitter, run->end, is_instruction) && last->tag == Iex_Const) {
        // Only this instruction's accesses follow, so its jump is this run's.
        note_target(splitter, address_in(last->Iex.Const.con), &draft->next_target);
    }
}

static Bool enters_allocator(const Block *draft)
{
    const Function *function = draft->function;
    return function->symbol->options.allocator && draft->code.start == function->range.start &&
           draft->instructions[0].counts[IR_INDEX];
}

static void find_next_run(Splitter *splitter, Run *run)
{
    const IRStmt *first = statement_at(splitter, splitter->statement);
    if (is_instruction(first) && !range_holds(splitter->region.range, first->Ist.IMark.addr))
        enter_region(splitter, first->Ist.IMark.addr, False);

    Block *draft = splitter->draft;
    *draft = (Block){.function = splitter->function, .probes = draft->probes};
    *run = (Run){.first = splitter->statement,
                 .inputs = splitter->inputs,
                 .region = splitter->region.range,
                 .checks_function = splitter->checks_function};
    splitter->checks_function = False;
    splitter->base_count = NO_BASE + 1;
    if (!is_instruction(first))
        add_instruction(splitter);
    note_statements(splitter);
    if (enters_allocator(draft))
        add_probe(splitter, PROBE_ALLOCATION, 0, (ProbeInput){0});

    run->counted = run->end = splitter->statement;
    if (run->end < splitter->end && is_side_exit(statement_at(splitter, run->end)))
        note_side_exit(splitter, run);
    if (run->end == splitter->end)
        note_last_exit(splitter, run);
    else
        note_fall_through(splitter, run);
    splitter->statement = run->end;

    if (!draft->instructions[0].counts[IR_INDEX] && !(draft->flags & BLOCK_HAS_SIDE_EXIT) &&
        draft->instruction_count == 1)
        draft->next_target = 0; // the run before has counted that jump
    if (run->side != LEAVES_NOT || (run->next != LEAVES_NOT && run->next != LEAVES_BY_RETURN))
        draft->flags |= BLOCK_TRANSFERS;
    run->bases = splitter->bases;
    run->base_count = splitter->base_count;
    run->block = blocks_intern(draft);
    splitter->inputs += draft->probe_count;
    splitter->bases += splitter->base_count;
}

Outline outline_superblock(IRSB *in, const Setting *setting)
{
    Outline outline = {.stub = plt_stubs_append(in)};
    outline.load_of_sp = stack_pointer_find_load(in);
    Splitter splitter;
    start(&splitter, in, setting, outline.stub.first_statement);
    outline.first = splitter.statement;
    outline.end = splitter.end;
    outline.runs = LibVEX_Alloc((in->stmts_used + 1) * sizeof(Run));
    for (; splitter.statement < splitter.end; outline.run_count++)
        find_next_run(&splitter, &outline.runs[outline.run_count]);
    return outline;
}
