// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/data_rows.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_machine.h"
#include "pub_tool_oset.h"
#include "pub_tool_threadstate.h"
#include "tool/runtime/heap_sites.h"
#include "tool/runtime/live_blocks.h"

enum { PAGE_BITS = 12, KNOWN_PAGES = 1 << 14 };
// Without a limit, memory would grow with each thread that a program starts.
enum { MOST_STACK_ROWS = 256 };

typedef struct {
    const Object *object;
    Range range;
} ExtentKey;

// A variable, or a gap between two.
typedef struct {
    ExtentKey key;
    DataRow *row; // NULL in a gap
} Extent;

typedef struct {
    UWord number, version;
    DataRow *row;         // of the bytes that are in no block and no variable
    const Object *object; // whose variables may lie in it, or NULL
    const Extent *last;   // that was found in it, or NULL
} Page;

static KeyedTable rows = KEYED_TABLE(DataRowKey);
static OSet *extents;
static Page pages[KNOWN_PAGES];
static UWord version = 1;
static Name **stack_names; // by ThreadId
static ThreadId highest_tid;

void data_rows_forget_pages(void)
{
    version++;
}

void data_rows_begin_thread(ThreadId tid, UInt number)
{
    if (!stack_names)
        stack_names = allocate_forever(VG_N_THREADS * sizeof(Name *));
    stack_names[tid] = number <= MOST_STACK_ROWS ? names_format("stack of thread %u", number)
                                                 : names_intern("stacks of later threads");
    highest_tid = MAX(highest_tid, tid);
    data_rows_forget_pages();
}

static DataRow *row_for(DataRowKey key)
{
    DataRow *row = keyed_find(&rows, &key);
    if (!row) {
        row = keyed_add(&rows, &key, sizeof *row);
        row->serial = keyed_count(&rows);
    }
    return row;
}

static const Object *object_with_data(Addr address, const HChar *path)
{
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info));) {
        Addr text = VG_(DebugInfo_get_text_avma)(info), bss = VG_(DebugInfo_get_bss_avma)(info);
        Range zeroed = {bss >> PAGE_BITS << PAGE_BITS, bss + VG_(DebugInfo_get_bss_size)(info)};
        if (VG_(DebugInfo_get_text_size)(info) &&
            (path ? VG_STREQ(path, VG_(DebugInfo_get_filename)(info))
                  : range_holds(zeroed, address))) {
            const Object *object = objects_at(text);
            return object == objects_anonymous() ? NULL : object;
        }
    }
    return NULL;
}

// After the last thread, the core would look at every one that is possible.
static ThreadId thread_with_stack(Range page)
{
    ThreadId tid;
    Addr sp, top;
    VG_(thread_stack_reset_iter)(&tid);
    while (tid != highest_tid && VG_(thread_stack_next)(&tid, &sp, &top))
        if (stack_names[tid] &&
            ranges_overlap(page, (Range){top + 1 - VG_(thread_get_stack_size)(tid), top + 1}))
            return tid;
    return VG_INVALID_THREADID;
}

static NEVER_INLINE Page survey_page(UWord number)
{
    Addr start = number << PAGE_BITS;
    const NSegment *segment = VG_(am_find_nsegment)(start);
    const HChar *file = segment ? VG_(am_get_filename)(segment) : NULL;
    Name *path = file ? names_intern(file) : NULL;
    Page page = {number, version, .object = object_with_data(start, file)};
    ThreadId tid = thread_with_stack((Range){start, start + (1 << PAGE_BITS)});
    if (path || page.object)
        page.row = row_for((DataRowKey){DATA_FILE, .name = path ? path : page.object->path});
    else if (tid != VG_INVALID_THREADID)
        page.row = row_for((DataRowKey){DATA_STACK, .name = stack_names[tid]});
    else
        page.row = row_for((DataRowKey){DATA_OTHER, .name = names_intern("other")});
    return page;
}

// Only the start of the key counts.
static Word compare_extents(const void *key, const void *element)
{
    const ExtentKey *a = key, *b = element;
    if (a->object != b->object)
        return ORDER(a->object, b->object);
    return range_holds(b->range, a->range.start) ? 0 : ORDER(a->range.start, b->range.start);
}

static const Extent *extent_at(const Object *object, Addr address)
{
    if (!extents)
        extents = VG_(OSetGen_Create)(0, compare_extents, VG_(malloc), "arcgrind.data", VG_(free));
    Extent *extent = VG_(OSetGen_Lookup)(extents, &(ExtentKey){object, {address, address}});
    if (extent)
        return extent;
    Shape shape = data_shapes_of_variable(object, address);
    // Once the helper has failed, its gap covers the variables that it has told of before.
    if (VG_(OSetGen_Contains)(extents, &(ExtentKey){object, shape.range}))
        shape = (Shape){.range = {address, address + 1}};
    extent = VG_(OSetGen_AllocNode)(extents, sizeof *extent);
    *extent = (Extent){{object, shape.range}, NULL};
    if (shape.name)
        extent->row = row_for((DataRowKey){DATA_VARIABLE, shape.name,
                                           shape.line.file ? shape.line.file : object->path,
                                           shape.line.line, shape.layout, NULL});
    VG_(OSetGen_Insert)(extents, extent);
    return extent;
}

ALWAYS_INLINE DataPlace place_in(DataRow *row, SizeT offset)
{
    const Layout *layout = row->key.layout;
    if (!layout)
        return (DataPlace){row, MIN(offset, LAST_UNNAMED_OFFSET)};
    if (offset >= layout->size && !layout->is_open_ended)
        offset %= layout->size;
    return (DataPlace){row, offset < layout->known_bytes ? layout->field_offsets[offset]
                                                         : data_shapes_field_at(layout, offset)};
}

static NEVER_INLINE void find_row(Holder *holder)
{
    HeapSite site = heap_sites_of(holder);
    holder->form = site.form;
    holder->row = row_for((DataRowKey){DATA_HEAP, site.frame.function, site.frame.line.file,
                                       site.frame.line.line, site.layout, site.evidence});
}

// Where the first element starts. If the block's size does not fit the type, that is its end.
static SizeT start_of_elements(const LiveBlock *block, const Layout *layout)
{
    if (layout->is_open_ended)
        return block->size >= layout->size ? 0 : block->size;
    SizeT rest = block->size % layout->size;
    Bool may_be_count = rest >= sizeof(SizeT) && !(rest & (rest - 1)) && layout->size % rest == 0;
    BlockForm form = block->holder->form;
    return form != ONE_ELEMENT && (!rest || (form == COUNTED_ELEMENTS && may_be_count))
               ? rest
               : block->size;
}

ALWAYS_INLINE DataPlace place_in_block(const LiveBlock *block, SizeT offset)
{
    if (UNLIKELY(!block->holder->row))
        find_row(block->holder);
    DataRow *row = block->holder->row;
    const Layout *layout = row->key.layout;
    SizeT start = !layout || block->size == layout->size ? 0 : start_of_elements(block, layout);
    if (offset >= start)
        return place_in(row, offset - start);
    if (!row->untyped)
        row->untyped = row_for(
            (DataRowKey){DATA_HEAP, row->key.name, row->key.file, row->key.line, NULL, NULL});
    return place_in(row->untyped, offset);
}

static NEVER_INLINE DataPlace place_outside_blocks(Addr address)
{
    Page *page = &pages[(address >> PAGE_BITS) % KNOWN_PAGES];
    if (page->number != address >> PAGE_BITS || page->version != version)
        *page = survey_page(address >> PAGE_BITS);
    if (page->object && !(page->last && range_holds(page->last->key.range, address)))
        page->last = extent_at(page->object, address);
    return page->last && page->last->row
               ? place_in(page->last->row, address - page->last->key.range.start)
               : (DataPlace){page->row, 0};
}

DataPlace data_rows_at(Addr address)
{
    const LiveBlock *block = live_blocks_around(address);
    return block ? place_in_block(block, address - block->start) : place_outside_blocks(address);
}
