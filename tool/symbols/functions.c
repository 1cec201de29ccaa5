// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/functions.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_oset.h"
#include "tool/core/debug_info.h"
#include "tool/core/translator.h"
#include "tool/symbols/generated_code.h"
#include "tool/symbols/harness.h"
#include "tool/symbols/sources.h"
#include "tool/symbols/symbol_names.h"
#include "tool/symbols/unbounded_code.h"

typedef struct {
    Range range;
    Object *object;
    Name *name; // NULL if it has none
} FunctionKey;

typedef struct {
    KeyedHeader header;
    FunctionKey key;
    Function function;
} FunctionRecord;

// A function whose lines have not arrived.
typedef struct {
    Function *function;
    Position start;
} Incomplete;

enum { RECENT_REGIONS = 4096, BYTES_PER_RECENT = 64 };

static KeyedTable functions = KEYED_TABLE(FunctionKey);
static OSet *regions; // of loaded objects
// New code mostly follows the last that was asked about, and its callees have often been seen.
static const Region *last_region, *recent_regions[RECENT_REGIONS];
static XArray *incomplete; // of Incomplete

// The declaration is what the inlined instances go by, so its file has the last word.
static SourceLine first_line_at(Position start)
{
    const Source *source = position_place(start)->source;
    SourceLine first = position_outermost_line(start);
    return source && source->declaration.file && source->declaration.file != first.file
               ? source->declaration
               : first;
}

static void complete_lines(void)
{
    sources_wait();
    for (Word i = 0; incomplete && i < VG_(sizeXA)(incomplete); i++) {
        Incomplete next = ELEMENT(Incomplete, incomplete, i);
        next.function->first_line = first_line_at(next.start);
        next.function->symbol->file = next.function->first_line.file;
    }
    if (incomplete)
        VG_(dropTailXA)(incomplete, VG_(sizeXA)(incomplete));
}

// Only the file tells two functions of one name apart, so the second cannot do without its lines.
static void give_symbol(Function *function, Name *name, Source *source)
{
    Name *object = function->object->path;
    Position start = position_in(source, function->range.start);
    if (source && !source->has_arrived && !symbols_has_name(name, object)) {
        if (!incomplete)
            incomplete = NEW_ARRAY(Incomplete);
        VG_(addToXA)(incomplete, &(Incomplete){function, start});
        function->symbol = symbols_intern(name, NULL, object);
        return;
    }
    if (symbols_has_name(name, object))
        complete_lines();
    function->first_line = first_line_at(start);
    function->symbol = symbols_intern(name, function->first_line.file, object);
}

// With --inline-frames a clone takes the name of its function, as the inlined instances do.
static Name *shown_name(FunctionKey key, const Source *source)
{
    Addr start = key.range.start;
    if (!key.name && source && source->code.start == start && source->entry_name)
        return source->entry_name;
    if (!key.name)
        return names_format(sizeof(Addr) == 8 ? "0x%016lx" : "0x%08lx", start - key.object->bias);
    if (!options.inline_frames || !key.object->info || symbol_is_piece(start))
        return key.name;
    return source && source->better_name ? source->better_name
                                         : symbol_name_without_suffixes(start);
}

static void find_allocator(const Allocator **allocator, const XArray *names)
{
    for (Word i = 0; !*allocator && i < VG_(sizeXA)(names); i++) {
        const HChar *name = ELEMENT(Name *, names, i)->text;
        *allocator = allocators_find(name);
        if (!*allocator && options.follows_heap)
            *allocator = allocators_find_freeing(name);
    }
}

static void apply_rules(Function *function, Name *own_name)
{
    if (!function_rules_count() && !options.collect_alloc && !options.follows_heap &&
        !options.timeline)
        return;
    XArray *names = NEW_ARRAY(Name *);
    VG_(addToXA)(names, &function->symbol->name);
    if (own_name)
        VG_(addToXA)(names, &own_name);
    if (own_name && function->object->info)
        symbol_add_aliases(function->object, function->range.start, names);
    function_rules_apply(&function->symbol->options, names, function->object->path);
    if ((options.collect_alloc || options.follows_heap) && !function->is_stub)
        find_allocator(&function->symbol->options.allocator, names);
    const SyncFunction **sync = &function->symbol->options.sync;
    for (Word i = 0; options.timeline && !function->is_stub && !*sync && i < VG_(sizeXA)(names);
         i++)
        *sync = sync_functions_find(ELEMENT(Name *, names, i)->text);
    VG_(deleteXA)(names);
}

static Function *function_for(FunctionKey key, Source *source)
{
    FunctionRecord *record = keyed_find(&functions, &key);
    if (record)
        return &record->function;

    record = keyed_add(&functions, &key, sizeof *record);
    Function *function = &record->function;
    *function = (Function){
        .range = key.range,
        .object = key.object,
        .scopes = source ? source->scopes : NULL,
        .is_unbounded = key.range.end == key.range.start,
        .has_name = key.name != NULL,
    };
    give_symbol(function, shown_name(key, source), source);
    apply_rules(function, key.name);
    FunctionOptions *settings = &function->symbol->options;
    settings->triggers |= harness_triggers(function->symbol->name, settings->triggers);
    if (!key.name && key.object == objects_anonymous())
        generated_await_name(key.range.start, function->symbol);
    return function;
}

static Function *stub_for(Object *object, Range range)
{
    Function *stub = function_for((FunctionKey){range, object, NULL}, NULL);
    stub->is_stub = True;
    if (options.skip_plt)
        stub->symbol->options = (FunctionOptions){.is_skipped = True, .recursion_levels = 1};
    return stub;
}

static Region find_region(Object *object, Addr address)
{
    Region region = {.range = *elf_find_segment(&object->layout, (Range){address, address + 1}),
                     .object = object};
    if (elf_find_stub(&object->layout, address, &region.range)) {
        region.function = stub_for(object, region.range);
        return region;
    }
    Name *name =
        core_find_symbol(object->info, address, &region.range) ? symbol_name_at(address) : NULL;
    Bool is_bounded = name || elf_find_frame(&object->layout, address, &region.range);
    // Callgrind gives no lines to the nameless code of .init and .fini.
    if (is_bounded || options.inline_frames || object_has_in_text(object, address))
        region.source = sources_find(object, region.range);
    if (is_bounded)
        region.function = function_for((FunctionKey){region.range, object, name}, region.source);
    return region;
}

static Word compare_to_region(const void *key, const void *element)
{
    Addr address = *(const Addr *)key;
    Range range = ((const Region *)element)->range;
    return address < range.start ? -1 : address >= range.end;
}

// Mappings outside objects come and go unannounced, so these regions are not remembered.
static Region anonymous_region(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    Range range =
        segment ? (Range){segment->start, segment->end + 1} : (Range){address, address + 1};
    perfmap_narrow(address, &range);
    return (Region){.range = range, .object = objects_anonymous()};
}

Region functions_region_at(Addr address)
{
    const Region **recent = &recent_regions[address / BYTES_PER_RECENT % RECENT_REGIONS];
    if (last_region && range_holds(last_region->range, address))
        return *(*recent = last_region);
    if (*recent && range_holds((*recent)->range, address))
        return *(last_region = *recent);

    if (!regions)
        regions = VG_(OSetGen_Create_With_Pool)(0, compare_to_region, VG_(malloc),
                                                "arcgrind.regions", VG_(free), 256, sizeof(Region));
    Region *region = VG_(OSetGen_Lookup)(regions, &address);
    if (!region) {
        Object *object = objects_at(address);
        if (!object->info)
            return anonymous_region(address);
        region = VG_(OSetGen_AllocNode)(regions, sizeof *region);
        *region = find_region(object, address);
        VG_(OSetGen_Insert)(regions, region);
    }
    last_region = *recent = region;
    return *region;
}

Position position_at(Addr address)
{
    return position_in(functions_region_at(address).source, address);
}

static Function *unclaimed_function(Addr address, Region region, Function *origin)
{
    Object *object = region.object;
    const PerfEntry *entry = object == objects_anonymous() ? generated_entry_at(address) : NULL;
    if (entry)
        return function_for((FunctionKey){{entry->start, entry->start}, object, entry->name}, NULL);
    if (origin && origin->is_unbounded && !origin->has_name && origin->object == object)
        return origin;
    return function_for((FunctionKey){{address, address}, object, NULL}, region.source);
}

Function *functions_reached_at(Addr address, Function *origin)
{
    Function *owner = unbounded_owner(address);
    if (owner)
        return owner;
    Region region = functions_region_at(address);
    return region.function ? region.function : unclaimed_function(address, region, origin);
}

Function *functions_called_at(Addr address)
{
    return functions_reached_at(address, NULL);
}

Bool function_may_hold(const Function *function, Addr address)
{
    if (!function->is_unbounded)
        return range_holds(function->range, address) && function->object->info;
    Region region = functions_region_at(address);
    return !region.function && region.object == function->object;
}

Function *functions_claim(Range code, Function *origin)
{
    Function *owner = functions_reached_at(code.start, origin);
    unbounded_set_owner(code, owner);
    return owner;
}

static void forget_regions(Range range)
{
    for (;;) {
        VG_(OSetGen_ResetIterAt)(regions, &range.start);
        const Region *region = VG_(OSetGen_Next)(regions);
        if (!region || region->range.start >= range.end)
            break;
        VG_(OSetGen_FreeNode)(regions, VG_(OSetGen_Remove)(regions, &region->range.start));
    }
    last_region = NULL;
    VG_(memset)(recent_regions, 0, sizeof recent_regions);
}

Bool functions_unmap(Range range)
{
    Bool any = False;
    unbounded_release(range);
    for (const Object *object; (object = objects_unload_one(range)); any = True) {
        for (UInt i = 0; i < object->layout.segment_count; i++) {
            forget_regions(object->layout.segments[i]);
            unbounded_release(object->layout.segments[i]);
            // What is left of the object must not run on the old boundaries.
            core_discard_translations(object->layout.segments[i]);
        }
    }
    // The program is now free to overwrite the file, which the helper may not have read yet.
    if (any)
        complete_lines();
    return any;
}

void functions_complete(void)
{
    complete_lines();
    generated_read_map();
}

UInt functions_count(void)
{
    return symbols_count();
}
