// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/objects.h"

#include "pub_tool_aspacemgr.h"
#include "tool/base/keyed_table.h"
#include "tool/base/syscalls.h"
#include "tool/symbols/dataless.h"
#include "tool/symbols/helper.h"

typedef struct {
    Name *path;
    PtrdiffT bias;
} PlaceKey;

// The file that was last mapped under one path at one address.
typedef struct {
    KeyedHeader header;
    PlaceKey key;
    Object *object;
} PlaceRecord;

typedef struct {
    ULong file_id;
    PlaceKey place;
} ObjectKey;

typedef struct {
    KeyedHeader header;
    ObjectKey key;
    Object object;
} ObjectRecord;

static KeyedTable places = KEYED_TABLE(PlaceKey);
static KeyedTable records = KEYED_TABLE(ObjectKey);
static XArray *loaded; // of Object *

Object *objects_anonymous(void)
{
    static Object anonymous;
    anonymous.path = names_unknown();
    return &anonymous;
}

static Word find_loaded(Range range)
{
    for (Word i = loaded ? VG_(sizeXA)(loaded) : 0; i-- > 0;)
        if (elf_find_segment(&ELEMENT(Object *, loaded, i)->layout, range))
            return i;
    return -1;
}

static Range text_of(const DebugInfo *info)
{
    Addr start = VG_(DebugInfo_get_text_avma)(info);
    return (Range){start, start + VG_(DebugInfo_get_text_size)(info)};
}

Bool object_has_in_text(const Object *object, Addr address)
{
    return range_holds(text_of(object->info), address);
}

static ULong mix(ULong hash, ULong value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15ULL;
    return hash ^ (hash >> 32);
}

// The same in every process of the run, and new whenever the file is written.
static ULong id_of(const struct vg_stat *file, const Name *build_id)
{
    ULong id =
        mix(mix(mix(mix(mix(0, file->dev), file->ino), file->size), file->ctime), file->ctime_nsec);
    for (const HChar *digit = build_id ? build_id->text : ""; *digit; digit++)
        id = mix(id, *digit);
    return id;
}

// Returns -1 if the path no longer names the file that is mapped.
static Int open_mapped_file(const DebugInfo *info, struct vg_stat *status)
{
    const NSegment *text = VG_(am_find_nsegment)(VG_(DebugInfo_get_text_avma)(info));
    Int file = syscalls_open(VG_(DebugInfo_get_filename)(info), VKI_O_RDONLY | VKI_O_NONBLOCK);
    if (file < 0 || (syscalls_fstat(file, status) == 0 &&
                     (!text || text->kind != SkFileC || text->ino == status->ino)))
        return file;
    syscalls_close(file);
    return -1;
}

static Object *read_object(const DebugInfo *info, PlaceKey place, Int file,
                           const struct vg_stat *status)
{
    Name *build_id = file < 0 ? NULL : elf_read_build_id(file);
    ObjectKey key = {file < 0 ? 0 : id_of(status, build_id), place};
    ObjectRecord *record = keyed_find(&records, &key);
    if (record)
        return &record->object;

    record = keyed_add(&records, &key, sizeof *record);
    record->object = (Object){.path = place.path,
                              .bias = place.bias,
                              .layout = elf_read_layout(file, place.bias, text_of(info)),
                              .build_id = build_id,
                              .file_id = key.file_id,
                              .lacks_lines = file < 0};
    if (file >= 0)
        helper_send_file(key.file_id, file);
    return &record->object;
}

static Object *object_for(const DebugInfo *info, Bool may_be_new)
{
    PlaceKey key = {names_intern(VG_(DebugInfo_get_filename)(info)),
                    VG_(DebugInfo_get_text_bias)(info)};
    PlaceRecord *place = keyed_find(&places, &key);
    if (place && !may_be_new)
        return place->object;

    struct vg_stat status;
    Int file = open_mapped_file(info, &status);
    if (!place)
        place = keyed_add(&places, &key, sizeof *place);
    if (!place->object || file >= 0)
        place->object = read_object(info, key, file, &status);
    if (file >= 0)
        syscalls_close(file);
    return place->object;
}

// The next of the core's objects that has the path of the mapping at the address.
static const DebugInfo *next_of_file(const DebugInfo *info, Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    const HChar *path = segment ? VG_(am_get_filename)(segment) : NULL;
    while (path && (info = VG_(next_DebugInfo)(info)))
        if (VG_(DebugInfo_get_text_size)(info) && VG_STREQ(path, VG_(DebugInfo_get_filename)(info)))
            return info;
    return NULL;
}

// Whether the core has read an object whose code lies in the mapping at the address.
static Bool has_symbols_for(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    for (const DebugInfo *info = NULL; (info = next_of_file(info, address));)
        if (ranges_overlap(text_of(info), (Range){segment->start, segment->end + 1}))
            return True;
    return False;
}

void objects_note_mapping(Addr address, Bool has_symbols)
{
    if (!has_symbols && (has_symbols_for(address) || !dataless_read_symbols(address)))
        return;
    // Looking up an address reorders the core's list, so that waits until the walk is over.
    XArray *texts = NEW_ARRAY(Addr);
    for (const DebugInfo *info = NULL; (info = next_of_file(info, address));) {
        object_for(info, True);
        VG_(addToXA)(texts, &(Addr){VG_(DebugInfo_get_text_avma)(info)});
    }
    // From 3.22 on, the core reads a separate debug file's symbols only when it needs a name.
    const HChar *name;
    for (Word i = 0; i < VG_(sizeXA)(texts); i++)
        VG_(get_fnname)(VG_(current_DiEpoch)(), ELEMENT(Addr, texts, i), &name);
    VG_(deleteXA)(texts);
}

// The core finds an object by its .text alone, which leaves out .init and the PLT.
static const DebugInfo *info_at(Addr address)
{
    DiEpoch epoch = VG_(current_DiEpoch)();
    const DebugInfo *info = VG_(find_DebugInfo)(epoch, address);
    if (info)
        return info;
    while ((info = next_of_file(info, address)))
        if (elf_find_segment(&object_for(info, False)->layout, (Range){address, address + 1}))
            return VG_(find_DebugInfo)(epoch, VG_(DebugInfo_get_text_avma)(info));
    return NULL;
}

static Bool overlaps_loaded(const Object *object)
{
    for (UInt i = 0; i < object->layout.segment_count; i++)
        if (find_loaded(object->layout.segments[i]) >= 0)
            return True;
    return False;
}

Object *objects_at(Addr address)
{
    Range byte = {address, address + 1};
    Word index = find_loaded(byte);
    if (index >= 0)
        return ELEMENT(Object *, loaded, index);

    const DebugInfo *info = info_at(address);
    Object *object = info ? object_for(info, False) : NULL;
    if (!object || !elf_find_segment(&object->layout, byte) || overlaps_loaded(object))
        return objects_anonymous();
    if (!loaded)
        loaded = NEW_ARRAY(Object *);
    object->info = info;
    VG_(addToXA)(loaded, &object);
    return object;
}

Object *objects_unload_one(Range range)
{
    Word index = find_loaded(range);
    if (index < 0)
        return NULL;
    Object *object = ELEMENT(Object *, loaded, index);
    VG_(removeIndexXA)(loaded, index);
    object->info = NULL;
    return object;
}
