// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/runtime/heap_sites.h"

#include "debuginfo/protocol.h"
#include "tool/symbols/libraries.h"

// What the helper has said of a call.
typedef struct {
    KeyedHeader header;
    const Block *site;
    SourceFrame own;
    Shape result;
} CallRecord;

static KeyedTable calls = KEYED_TABLE(const Block *);

// NULL for a root, and for a stub that has a frame of its own.
static const CallRecord *record_of(const Caller *call)
{
    const ArcKey *arc = &call->key.arc->key;
    const Block *site = arc->caller ? arc->site : NULL;
    if (site && site->function->is_stub)
        site = arc->caller->key.host_site;
    if (!site || site->function->is_stub)
        return NULL;
    CallRecord *record = keyed_find(&calls, &site);
    if (record)
        return record;
    record = keyed_add(&calls, &site, sizeof *record);
    Object *object = site->function->object;
    record->own =
        sources_own_frame_at(object, block_last_address(site), site->function->symbol->name);
    if (!libraries_have_object(object->path))
        record->result =
            data_shapes_of_result(object, site->code.end, !(site->flags & BLOCK_CALLS));
    return record;
}

// If all callers are libraries, the nearest will have to do.
static SourceFrame asking_frame(const Holder *holder)
{
    const Function *nearest = NULL;
    for (const Caller *call = holder->key.call; call; call = call->key.outer) {
        const CallRecord *record = record_of(call);
        if (record && record->own.function) {
            SourceFrame frame = record->own;
            frame.line.file =
                frame.line.file ? frame.line.file : record->site->function->object->path;
            return frame;
        }
        nearest = nearest || !record ? nearest : record->site->function;
    }
    nearest = nearest ? nearest : holder->key.probe->block->function;
    return (SourceFrame){nearest->symbol->name, {nearest->object->path, 0}};
}

// A pointer tells the type only if the block was handed to it, perhaps through wrappers. One of
// those may put a header in front. The size mostly shows that, but any size fits a flexible array.
static const Shape *typed_shape(const Holder *holder)
{
    Bool is_handed_on = True, is_unchanged = True;
    for (const Caller *call = holder->key.call; call; call = call->key.outer) {
        const CallRecord *record = record_of(call);
        if (!record)
            continue;
        const Shape *shape = &record->result;
        if (shape->layout && (shape->flags & SHAPE_IS_OF_CONTAINER))
            return shape;
        if (shape->layout && is_handed_on)
            return is_unchanged || !shape->layout->is_open_ended ? shape : NULL;
        is_unchanged &= (shape->flags & SHAPE_IS_RETURNED) != 0;
        is_handed_on &= (shape->flags & SHAPE_IS_IN_WRAPPER) != 0;
        if ((shape->flags & SHAPE_ENDS_SEARCH) || (record->own.function && !is_handed_on))
            break;
    }
    return NULL;
}

static BlockForm form_of(const Holder *holder, const Shape *shape)
{
    const HChar *allocator = holder->key.probe->block->function->symbol->name->text;
    if (VG_(strstr)(allocator, "operator new[]("))
        return COUNTED_ELEMENTS;
    return VG_(strstr)(allocator, "operator new(") && !(shape->flags & SHAPE_IS_OF_CONTAINER)
               ? ONE_ELEMENT
               : ELEMENTS;
}

HeapSite heap_sites_of(const Holder *holder)
{
    const Shape *shape = typed_shape(holder);
    SourceFrame frame = asking_frame(holder);
    return shape ? (HeapSite){frame, shape->layout, shape->name, form_of(holder, shape)}
                 : (HeapSite){.frame = frame};
}
