// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/instrument/direct_exits.h"

#include "tool/base/arch.h"
#include "tool/core/translator.h"
#include "tool/base/keyed_table.h"
#include "tool/instrument/ir.h"

enum {
    SAMPLE_BITS = 6, // one run in 64
    SAMPLES = 256,   // by then, translating again has paid for itself
    TARGETS_TRACKED = 8,
    MOST_EXITS = 6,
    LEAST_SAMPLES = SAMPLES / 24,
    // Every discard empties the core's look-up cache, so they come in batches, ever more rarely.
    FIRST_PAUSE = 200000,
    PAUSE_GROWTH = 16
};

typedef struct {
    Addr address;
    UInt samples;
} Target;

typedef struct Site {
    KeyedHeader header;
    Addr address;
    UInt samples;
    struct Site *next_hot;
    Target targets[TARGETS_TRACKED]; // most frequent first
} Site;

static KeyedTable sites = KEYED_TABLE(Addr);
static Site *hot;

// A new target takes the place of the rarest.
static void sample(Addr site_address, Addr address)
{
    Site *site = keyed_find(&sites, &site_address);
    if (!site)
        site = keyed_add(&sites, &site_address, sizeof *site);
    if (site->samples == SAMPLES)
        return;
    UInt rank = 0;
    while (rank < TARGETS_TRACKED - 1 && site->targets[rank].address != address)
        rank++;
    Target target = {address,
                     site->targets[rank].address == address ? site->targets[rank].samples + 1 : 1};
    for (; rank > 0 && site->targets[rank - 1].samples <= target.samples; rank--)
        site->targets[rank] = site->targets[rank - 1];
    site->targets[rank] = target;

    if (++site->samples == SAMPLES) {
        site->next_hot = hot;
        hot = site;
    }
}

// The sample's place among each 64 runs moves on, so as not to keep step with a loop.
static IRExpr *is_sampled(IRSB *out, IRExpr *runs)
{
    IRExpr *word = sizeof(UWord) < sizeof(ULong) ? ir_unary(out, Iop_64to32, runs) : runs;
    IRExpr *place = ir_binary(out, WORD_OP(Xor), ir_shift_right(out, word, SAMPLE_BITS), word);
    place = ir_binary(out, WORD_OP(And), place, ir_word((1 << SAMPLE_BITS) - 1));
    return ir_binary(out, WORD_OP(CmpEQ), place, ir_word(0));
}

static const Site *finished_site(Addr address)
{
    const Site *site = keyed_find(&sites, &address);
    return site && site->samples == SAMPLES ? site : NULL;
}

void direct_exits_sample(IRSB *out, Addr address, IRExpr *target, IRExpr *runs)
{
    if (!finished_site(address))
        ir_call(out, is_sampled(out, runs), HELPER(sample),
                mkIRExprVec_2(ir_word(address), target));
}

void direct_exits_take(IRSB *out, Addr address, IRExpr *target, Range range, Bool inside)
{
    const Site *site = finished_site(address);
    for (UInt i = 0; site && i < MOST_EXITS && site->targets[i].samples >= LEAST_SAMPLES; i++) {
        IRExpr *likely = ir_word(site->targets[i].address);
        if (range_holds(range, site->targets[i].address) == inside)
            addStmtToIRSB(out, IRStmt_Exit(ir_binary(out, WORD_OP(CmpEQ), target, likely),
                                           Ijk_Boring, likely->Iex.Const.con, out->offsIP));
    }
}

void direct_exits_apply(ULong blocks_run)
{
    static ULong next_batch;
    if (!hot || blocks_run < next_batch)
        return;
    next_batch = blocks_run + FIRST_PAUSE + blocks_run / PAUSE_GROWTH;
    for (; hot; hot = hot->next_hot)
        core_discard_translations((Range){hot->address, hot->address + 1});
}
