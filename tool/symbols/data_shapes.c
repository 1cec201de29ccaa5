// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/data_shapes.h"

#include "tool/base/keyed_table.h"
#include "tool/symbols/helper.h"
#include "tool/symbols/libraries.h"
#include "tool/symbols/symbol_names.h"

typedef struct {
    Name *name;
    UWord size, digest; // of its fields
} LayoutKey;

typedef struct {
    KeyedHeader header;
    LayoutKey key;
    Layout layout;
} LayoutRecord;

static KeyedTable layouts = KEYED_TABLE(LayoutKey);

SizeT data_shapes_field_at(const Layout *layout, SizeT offset)
{
    for (const Field *array = layout->arrays, *end = array + layout->array_count;
         array < end && array->offset <= offset; array++)
        if (offset - array->offset < array->size)
            offset = array->offset + (offset - array->offset) % array->stride;
    if (!layout->field_count)
        return offset;
    const Field *field = layout->fields;
    for (UInt left = layout->field_count; left > 1; left -= left / 2)
        field += field[left / 2].offset <= offset ? left / 2 : 0;
    return offset - field->offset < field->size ? field->offset : offset;
}

static void tabulate_fields(Layout *layout)
{
    enum { MOST_KNOWN_BYTES = 1024 };
    layout->known_bytes = MIN(layout->size, MOST_KNOWN_BYTES);
    layout->field_offsets = allocate_forever(layout->known_bytes * sizeof(UShort));
    for (SizeT offset = 0; offset < layout->known_bytes; offset++)
        layout->field_offsets[offset] = data_shapes_field_at(layout, offset);
}

static Field field_at(const Reply *reply, UInt index)
{
    const DataField *field = (const DataField *)reply->parts[PART_FIELDS] + index;
    return (Field){field->offset, field->size, field->stride,
                   names_intern(reply_text(reply, field->name))};
}

static const Layout *take_layout(const Reply *reply, const DataShape *shape)
{
    UInt count = REPLY_COUNT(DataField, reply, PART_FIELDS), arrays = 0;
    LayoutKey key = {names_intern(reply_text(reply, shape->type)), shape->element_size, 0};
    for (UInt i = 0; i < count; i++) {
        Field field = field_at(reply, i);
        key.digest = hash_mix(hash_mix(key.digest, field.offset), field.name->serial);
        arrays += field.stride != 0;
    }
    LayoutRecord *record = keyed_find(&layouts, &key);
    if (record)
        return &record->layout;
    Field *all = allocate_forever((count + 1) * sizeof(Field));
    for (UInt i = 0; i < count; i++)
        all[i] = field_at(reply, i);
    record = keyed_add(&layouts, &key, sizeof *record);
    record->layout = (Layout){.name = key.name,
                              .size = key.size,
                              .is_open_ended = (shape->flags & SHAPE_IS_OPEN_ENDED) != 0,
                              .array_count = arrays,
                              .field_count = count - arrays,
                              .arrays = all,
                              .fields = all + arrays};
    tabulate_fields(&record->layout);
    return &record->layout;
}

// Without an answer, the whole of memory is one gap.
static Shape ask(const Object *object, RequestKind kind, Addr address, ULong detail)
{
    Shape shape = {.range = {0, ~(Addr)0}};
    if (!object->file_id)
        return shape;
    helper_ask(kind, &(Query){object->file_id, address - object->bias, detail}, 1);
    Reply reply = helper_read_reply(object->path);
    if (!REPLY_COUNT(DataShape, &reply, PART_SHAPE))
        return shape;
    const DataShape *given = reply.parts[PART_SHAPE];
    shape.range = (Range){given->start + object->bias, given->end + object->bias};
    shape.name = given->name ? symbol_demangled(reply_text(&reply, given->name)) : NULL;
    if (given->file)
        shape.line = (SourceLine){names_intern(reply_text(&reply, given->file)), given->line};
    shape.layout = given->element_size ? take_layout(&reply, given) : NULL;
    shape.flags = given->flags;
    return shape;
}

// To search all the DWARF of the C library would take longer than most runs.
Shape data_shapes_of_variable(const Object *object, Addr address)
{
    Shape shape =
        ask(object, libraries_have_object(object->path) ? REQUEST_SYMBOL : REQUEST_VARIABLE,
            address, 0);
    if (!range_holds(shape.range, address) || shape.range.end < shape.range.start)
        shape = (Shape){.range = {address, address + 1}};
    return shape;
}

Shape data_shapes_of_result(const Object *object, Addr after_call, Bool is_tail_call)
{
    return ask(object, REQUEST_RESULT, after_call, is_tail_call ? AFTER_TAIL_CALL : 0);
}
