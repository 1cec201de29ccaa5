// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/layouts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// Past these limits, a struct within the type is one field.
enum { MOST_FIELDS = 4096, DEEPEST_NESTING = 32 };
// Up to this size a library's class, such as a string, is one field too.
enum { LARGEST_WHOLE_CLASS = 64 };
#define NO_END (UINT32_MAX / 2)

typedef struct {
    uint64_t offset, size, stride;
    char *name;
} Member;

typedef struct {
    Object *object;
    Array members;
} Flattening;

static bool starts_with(const char *text, const char *prefix)
{
    return text && strncmp(text, prefix, strlen(prefix)) == 0;
}

Dwarf_Die *layouts_type_of(Dwarf_Die *die, Dwarf_Die *result)
{
    Dwarf_Die type;
    if (!die_reference(die, DW_AT_type, &type) || dwarf_peel_type(&type, result) != 0)
        return NULL;
    *result = die_follow(*result, DW_AT_signature);
    return result;
}

uint64_t layouts_size_of(Dwarf_Die *type)
{
    Dwarf_Word size = 0;
    return dwarf_aggregate_size(type, &size) == 0 ? size : 0;
}

static bool strip_arrays(Dwarf_Die *type)
{
    for (unsigned depth = 0; dwarf_tag(type) == DW_TAG_array_type; depth++)
        if (depth == DEEPEST_NESTING || !layouts_type_of(type, type))
            return false;
    return true;
}

// False for what takes no fixed room in the struct: methods, static members and virtual bases.
static bool find_offset(Dwarf_Die *member, uint64_t *offset)
{
    int tag = dwarf_tag(member);
    if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || die_flag(member, DW_AT_declaration))
        return false;
    Dwarf_Attribute attribute;
    Dwarf_Op *steps;
    size_t count;
    *offset = die_number(member, DW_AT_data_bit_offset) / 8;
    if (!dwarf_attr(member, DW_AT_data_member_location, &attribute))
        return true;
    if (dwarf_getlocation(&attribute, &steps, &count) != 0 || count != 1)
        return false;
    *offset = steps->number;
    return true;
}

Dwarf_Die *layouts_type_at(Dwarf_Die type, uint64_t offset, const char **name, Dwarf_Die *result)
{
    for (unsigned depth = 0; depth < DEEPEST_NESTING && strip_arrays(&type); depth++) {
        uint64_t size = layouts_size_of(&type), start;
        if (!size || dwarf_tag(&type) == DW_TAG_union_type)
            return NULL;
        offset %= size;
        if (!die_is_class(&type)) {
            *result = type;
            return offset == 0 ? result : NULL;
        }
        Dwarf_Die outer = type;
        FOR_EACH_CHILD (member, &outer)
            if (find_offset(&member, &start) && layouts_type_of(&member, result) &&
                offset - start < layouts_size_of(result) &&
                (dwarf_tag(&member) == DW_TAG_member || layouts_size_of(result) > 1)) {
                type = *result;
                offset -= start;
                *name = dwarf_diename(&member);
                break;
            }
    }
    return NULL;
}

static bool is_of_library(Object *object, Dwarf_Die type)
{
    static const char *const namespaces[] = {"std", "__gnu_cxx", "core", "alloc"};
    Dwarf_Die parent;
    for (unsigned depth = 0; depth < MAX_DEPTH && die_parent(&object->children, &type, &parent);
         depth++)
        type = parent;
    const char *name = dwarf_tag(&type) == DW_TAG_namespace ? dwarf_diename(&type) : NULL;
    for (size_t i = 0; name && i < COUNT_OF(namespaces); i++)
        if (strcmp(name, namespaces[i]) == 0)
            return true;
    return false;
}

static bool has_members(Dwarf_Die *type)
{
    uint64_t offset;
    if (die_is_class(type) && dwarf_tag(type) != DW_TAG_union_type)
        FOR_EACH_CHILD (member, type)
            if (find_offset(&member, &offset))
                return true;
    return false;
}

static bool is_one_field(Object *object, Dwarf_Die *type)
{
    const char *name = dwarf_diename(type);
    return !has_members(type) ||
           (layouts_size_of(type) <= LARGEST_WHOLE_CLASS && !starts_with(name, "pair<") &&
            !starts_with(name, "_Impl") && is_of_library(object, *type));
}

// The nodes of libstdc++'s containers keep their value in a buffer of bytes.
static void see_through_buffer(Dwarf_Die *type)
{
    Dwarf_Die buffer = *type;
    if (starts_with(dwarf_diename(&buffer), "__aligned_"))
        FOR_EACH_CHILD (child, &buffer)
            if (dwarf_tag(&child) == DW_TAG_template_type_parameter &&
                layouts_type_of(&child, type))
                return;
    *type = buffer;
}

static void add_members(Flattening *flat, Dwarf_Die *type, uint64_t start, const char *prefix,
                        unsigned depth);

// Takes over the name.
// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_NESTING bounds it.
static void add_member(Flattening *flat, Dwarf_Die type, Member member, unsigned depth)
{
    bool is_array = dwarf_tag(&type) == DW_TAG_array_type;
    bool is_known = strip_arrays(&type);
    see_through_buffer(&type);
    if (!is_known || !layouts_size_of(&type) || depth >= DEEPEST_NESTING ||
        ARRAY_COUNT(Member, &flat->members) >= MOST_FIELDS || is_one_field(flat->object, &type)) {
        array_append(&flat->members, &member, sizeof member);
        return;
    }
    if (is_array)
        ARRAY_ADD(Member, &flat->members, member.offset, member.size, layouts_size_of(&type), NULL);
    char *prefix = format("%s%s.", member.name, is_array ? "[]" : "");
    add_members(flat, &type, member.offset, prefix, depth + 1);
    free(prefix);
    free(member.name);
}

// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_NESTING bounds it.
static void add_members(Flattening *flat, Dwarf_Die *type, uint64_t start, const char *prefix,
                        unsigned depth)
{
    FOR_EACH_CHILD (member, type) {
        Dwarf_Die inner;
        uint64_t offset;
        if (!find_offset(&member, &offset) || !layouts_type_of(&member, &inner))
            continue;
        const char *name = dwarf_diename(&member);
        uint64_t size = layouts_size_of(&inner), bits = die_number(&member, DW_AT_bit_size);
        if (bits && dwarf_hasattr(&member, DW_AT_data_bit_offset))
            size = (die_number(&member, DW_AT_data_bit_offset) % 8 + bits + 7) / 8;
        if (!size && !depth && dwarf_tag(&inner) == DW_TAG_array_type &&
            offset + 2 * sizeof(uint64_t) > layouts_size_of(type))
            size = NO_END;
        if (!name && dwarf_tag(&inner) != DW_TAG_union_type && depth < DEEPEST_NESTING)
            add_members(flat, &inner, start + offset, prefix, depth + 1);
        else if (size)
            add_member(
                flat, inner,
                (Member){start + offset, size, 0, format("%s%s", prefix, name ? name : "(union)")},
                depth);
    }
}

static int compare_members(const void *left, const void *right)
{
    const Member *a = left, *b = right;
    int order = ORDER(!a->stride, !b->stride);
    order = order ? order : ORDER(a->offset, b->offset);
    order = order ? order : ORDER(b->size, a->size);
    return order || a->stride ? order : strcmp(a->name, b->name);
}

// Fields that share a byte, as bit-fields do, become one.
static void write_fields(Reply *reply, Member *members, size_t count, DataShape *shape)
{
    if (count)
        qsort(members, count, sizeof *members, compare_members);
    for (Member *member = members, *next; member < members + count; member = next) {
        for (next = member + 1; !member->stride && next < members + count &&
                                next->offset < member->offset + member->size;
             next++) {
            char *both = format("%s|%s", member->name, next->name);
            free(member->name);
            free(next->name);
            member->name = both;
            member->size = MAX(member->size, next->offset + next->size - member->offset);
        }
        shape->flags |= member->size == NO_END ? SHAPE_IS_OPEN_ENDED : 0;
        ARRAY_ADD(DataField, &reply->parts[PART_FIELDS], member->offset, member->size,
                  member->stride, member->name ? reply_add_text(reply, member->name) : 0, 0);
        free(member->name);
    }
}

// A struct without a tag goes by its typedef.
static const char *name_of_type(Dwarf_Die typed, Dwarf_Die *type)
{
    const char *name = dwarf_diename(type);
    for (unsigned depth = 0; !name && depth < DEEPEST_NESTING && typed.addr != type->addr &&
                             die_reference(&typed, DW_AT_type, &typed);
         depth++)
        name = dwarf_tag(&typed) == DW_TAG_typedef ? dwarf_diename(&typed) : NULL;
    return name ? name : dwarf_tag(type) == DW_TAG_pointer_type ? "pointer" : "(unnamed)";
}

void layouts_describe(Object *object, Reply *reply, Dwarf_Die *typed, DataShape *shape)
{
    Dwarf_Die type;
    if (!layouts_type_of(typed, &type) || !strip_arrays(&type) ||
        !(shape->element_size = layouts_size_of(&type)))
        return;
    shape->type = reply_add_text(reply, name_of_type(*typed, &type));
    Flattening flat = {.object = object};
    if (has_members(&type))
        add_members(&flat, &type, 0, "", 0);
    write_fields(reply, flat.members.bytes, ARRAY_COUNT(Member, &flat.members), shape);
    array_free(&flat.members);
}
