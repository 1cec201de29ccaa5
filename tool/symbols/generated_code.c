// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/generated_code.h"

#include "pub_tool_wordfm.h"
#include "tool/core/translator.h"
#include "tool/symbols/unbounded_code.h"

// These exist once generated code has run.
static WordFM *nameless;  // of Symbol *, by the start of the function
static XArray *displaced; // of Range

// The start of the first nameless function from this address on, or the highest address.
static Addr next_nameless(Addr address)
{
    UWord start = ~(UWord)0;
    VG_(initIterAtFM)(nameless, address);
    VG_(nextIterFM)(nameless, &start, NULL);
    VG_(doneIterFM)(nameless);
    return start;
}

static void note_entry(Range range, PerfEntry *entry, Bool displaces)
{
    for (Addr start; (start = next_nameless(range.start)) < range.end;) {
        UWord symbol;
        VG_(delFromFM)(nameless, NULL, &symbol, start);
        ((Symbol *)symbol)->name = entry->name;
        entry->has_run = True;
    }
    if (displaces)
        VG_(addToXA)(displaced, &range);
}

const PerfEntry *generated_entry_at(Addr address)
{
    if (!nameless) {
        nameless = VG_(newFM)(VG_(malloc), "arcgrind.nameless", VG_(free), NULL);
        displaced = NEW_ARRAY(Range);
    }
    perfmap_refresh(note_entry);
    PerfEntry *entry = perfmap_find(address);
    if (entry)
        entry->has_run = True;
    return entry;
}

void generated_await_name(Addr start, Symbol *symbol)
{
    VG_(addToFM)(nameless, start, (UWord)symbol);
}

void generated_read_map(void)
{
    if (nameless)
        perfmap_refresh(note_entry);
}

Bool generated_discard_displaced(void)
{
    Word count = displaced ? VG_(sizeXA)(displaced) : 0;
    if (!count)
        return False;
    for (Word i = 0; i < count; i++) {
        unbounded_release(ELEMENT(Range, displaced, i));
        core_discard_translations(ELEMENT(Range, displaced, i));
    }
    VG_(dropTailXA)(displaced, count);
    return True;
}
