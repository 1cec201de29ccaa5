// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/results.h"

#include "debuginfo/layouts.h"
#include "debuginfo/lines.h"
#include "debuginfo/result_flow.h"
#include "debuginfo/variables.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SCOPES = 128 };
enum { FRAME_REGISTER = 6 }; // amd64's, in DWARF's numbers

typedef struct {
    Object *object;
    Reply *reply;
    Unit *unit;
    uint64_t after;                // the call
    Dwarf_Die scopes[MOST_SCOPES]; // around it, from the function on
    size_t scope_count;
    DataShape shape;
} Search;

static bool fits(const char *text, const char *pattern)
{
    return text && fnmatch(pattern, text, 0) == 0;
}

static bool is_function(Dwarf_Die *scope)
{
    return dwarf_tag(scope) == DW_TAG_subprogram || dwarf_tag(scope) == DW_TAG_inlined_subroutine;
}

static bool enter_inner_scope(Search *search)
{
    FOR_EACH_CHILD (child, &search->scopes[search->scope_count - 1]) {
        int tag = dwarf_tag(&child);
        if ((tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine) &&
            dwarf_haspc(&child, search->after - 1) > 0) {
            search->scopes[search->scope_count++] = child;
            return search->scope_count < MOST_SCOPES;
        }
    }
    return false;
}

static bool find_scopes(Search *search)
{
    const Extent *range = units_find(search->object, search->after - 1, search->after);
    if (!range || search->object->has_supplement)
        return false;
    search->unit = range->owner;
    unit_read_functions(search->unit);
    const Extent *code = extents_find(&search->unit->functions, search->after - 1, search->after);
    if (!code)
        return false;
    search->scopes[search->scope_count++] = unit_function(search->unit, code->owner);
    while (enter_inner_scope(search))
        continue;
    return true;
}

// `typed` is an entry whose type is the block's.
static bool accept(Search *search, Dwarf_Die *typed, const char *evidence, const char *name)
{
    layouts_describe(search->object, search->reply, typed, &search->shape);
    char *words = format("%s%s", evidence, name ? name : "");
    search->shape.name = reply_add_text(search->reply, words);
    free(words);
    return true;
}

static bool is_pointer(Dwarf_Die *type)
{
    return type && dwarf_tag(type) == DW_TAG_pointer_type;
}

// A pointer to bytes says nothing of what they hold.
static bool is_of_more_than_bytes(Dwarf_Die *typed)
{
    Dwarf_Die target;
    return typed && layouts_type_of(typed, &target) &&
           (dwarf_tag(&target) != DW_TAG_array_type || layouts_type_of(&target, &target)) &&
           layouts_size_of(&target) > 1;
}

static bool is_telling(Dwarf_Die *type)
{
    return is_pointer(type) && is_of_more_than_bytes(type);
}

static Dwarf_Die *parameter_in(Dwarf_Die generic, const char *name, Dwarf_Die *result)
{
    FOR_EACH_CHILD (child, &generic)
        if (dwarf_tag(&child) == DW_TAG_template_type_parameter &&
            fits(dwarf_diename(&child), name)) {
            *result = child;
            return result;
        }
    return NULL;
}

static Dwarf_Die *template_parameter(Dwarf_Die function, const char *name, Dwarf_Die *result)
{
    return parameter_in(die_follow(function, DW_AT_abstract_origin), name, result)
               ? result
               : parameter_in(die_declaration(function), name, result);
}

static bool is_in_rust_container(const char *file)
{
    static const char *const files[] = {"*/src/alloc.rs",         "*/sys/alloc/*",
                                        "*/alloc/src/raw_vec*",   "*/alloc/src/boxed.rs",
                                        "*/alloc/src/vec/mod.rs", "*/vec_deque/mod.rs"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (fits(file, files[i]))
            return true;
    return false;
}

// The compiler merges the copies of grow_one for types of one size, so its own type may be another.
static Dwarf_Die *element_of(Search *search, Dwarf_Die *function, bool is_innermost,
                             Dwarf_Die *result)
{
    const char *name = die_text(function, DW_AT_name);
    const char *file = units_file_of(search->object, function, DW_AT_decl_file);
    Dwarf_Die target;
    if (fits(file, "*.rs")) {
        search->shape.flags |= is_in_rust_container(file) ? 0 : SHAPE_ENDS_SEARCH;
        return is_in_rust_container(file) && !fits(name, "grow_one*")
                   ? template_parameter(*function, "T", result)
                   : NULL;
    }
    if (is_innermost && fits(name, "make_unique*"))
        return template_parameter(*function, "_Tp", result);
    return fits(name, "allocate") && die_is_in_cxx(function) &&
                   is_pointer(layouts_type_of(function, result)) && layouts_type_of(result, &target)
               ? result
               : NULL;
}

static bool try_container(Search *search)
{
    bool is_innermost = true;
    for (size_t i = search->scope_count; i-- > 0 && !(search->shape.flags & SHAPE_ENDS_SEARCH);) {
        Dwarf_Die typed;
        if (!is_function(&search->scopes[i]))
            continue;
        if (element_of(search, &search->scopes[i], is_innermost, &typed)) {
            search->shape.flags |= SHAPE_IS_OF_CONTAINER;
            return accept(search, &typed, "its container", NULL);
        }
        is_innermost = false;
    }
    return false;
}

// Where the variable is at an address, if one step says so; otherwise a step that is 0.
static Dwarf_Op place_of(Dwarf_Die *die, unsigned name, uint64_t address)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *steps;
    size_t count;
    return dwarf_attr(die, name, &attribute) &&
                   dwarf_getlocation_addr(&attribute, address, &steps, &count, 1) == 1 && count == 1
               ? *steps
               : (Dwarf_Op){0};
}

// The member or the element that lies at an offset in something of that type.
static Dwarf_Die *type_within(Dwarf_Die *type, int64_t offset, const char **name, Dwarf_Die *result)
{
    return type && offset >= 0 && (uint64_t)offset < layouts_size_of(type)
               ? layouts_type_at(*type, offset, name, result)
               : NULL;
}

static Dwarf_Die *type_behind(Dwarf_Die *pointer, int64_t offset, const char **name,
                              Dwarf_Die *result)
{
    Dwarf_Die target;
    return is_pointer(pointer)
               ? type_within(layouts_type_of(pointer, &target), offset, name, result)
               : NULL;
}

// Without optimisation, GCC counts from just above the return address and the saved frame pointer.
static Dwarf_Die *type_by_variable(Search *search, Dwarf_Die *variable, MemoryOperand operand,
                                   uint64_t address, const char **name, Dwarf_Die *result)
{
    Dwarf_Die type;
    Dwarf_Op place = place_of(variable, DW_AT_location, address);
    *name = die_text(variable, DW_AT_name);
    if (place.atom == DW_OP_reg0 + operand.base)
        return type_behind(layouts_type_of(variable, &type), operand.offset, name, result);
    if (place.atom != DW_OP_fbreg || operand.base != FRAME_REGISTER || operand.offset >= 0)
        return NULL;
    unsigned frame = place_of(search->scopes, DW_AT_frame_base, address).atom;
    int64_t start = (int64_t)place.number + (frame == DW_OP_call_frame_cfa ? 16 : 0);
    return frame == DW_OP_call_frame_cfa || frame == DW_OP_reg0 + FRAME_REGISTER
               ? type_within(layouts_type_of(variable, &type), operand.offset - start, name, result)
               : NULL;
}

static bool is_variable(Dwarf_Die *die)
{
    return dwarf_tag(die) == DW_TAG_variable || dwarf_tag(die) == DW_TAG_formal_parameter;
}

// The type and the name of what the instruction at the address has as that operand.
static Dwarf_Die *type_of_operand(Search *search, MemoryOperand operand, uint64_t address,
                                  const char **name, Dwarf_Die *result)
{
    Variable *global =
        operand.kind == AT_ADDRESS ? variables_typed_at(search->object, operand.offset) : NULL;
    Dwarf_Die type;
    if (global) {
        *name = die_text(&global->die, DW_AT_name);
        return type_within(layouts_type_of(&global->die, &type),
                           operand.offset - (int64_t)global->start, name, result);
    }
    for (size_t i = search->scope_count; operand.kind == AT_REGISTER && i-- > 0;)
        FOR_EACH_CHILD (child, &search->scopes[i])
            if (is_variable(&child) &&
                type_by_variable(search, &child, operand, address, name, result))
                return result;
    return NULL;
}

static bool try_store(Search *search, const FlowStep *step)
{
    Dwarf_Die base, result;
    const char *name = NULL;
    Dwarf_Die *type = type_of_operand(search, step->store, step->address, &name, &result);
    if (!type)
        type = type_behind(type_of_operand(search, step->base_source, step->address, &name, &base),
                           step->store.offset, &name, &result);
    return is_telling(type) && accept(search, type, "the pointer ", name);
}

static bool try_registers(Search *search, const FlowStep *step)
{
    for (size_t i = search->scope_count; i-- > 0;)
        FOR_EACH_CHILD (child, &search->scopes[i]) {
            Dwarf_Die type;
            unsigned place =
                is_variable(&child) ? place_of(&child, DW_AT_location, step->address).atom : 0;
            if (place >= DW_OP_reg0 && place <= DW_OP_reg31 &&
                (step->holders >> (place - DW_OP_reg0) & 1) &&
                is_telling(layouts_type_of(&child, &type)))
                return accept(search, &type, "the pointer ", die_text(&child, DW_AT_name));
        }
    return false;
}

static bool try_returning(Search *search)
{
    Dwarf_Die type;
    search->shape.flags |= SHAPE_IS_RETURNED;
    return is_telling(layouts_type_of(search->scopes, &type)) &&
           accept(search, &type, "the result of ", die_text(search->scopes, DW_AT_name));
}

static bool try_receivers(Search *search)
{
    FlowStep steps[MOST_FLOW_STEPS];
    unsigned count = result_flow_follow(search->object->image, search->after, steps);
    for (const FlowStep *step = steps; step < steps + count; step++)
        if (try_registers(search, step) || try_store(search, step))
            return true;
    return steps[count - 1].returns_result && try_returning(search);
}

// An entry whose type is what the variable points to, if that is a pointer or a std::unique_ptr.
static Dwarf_Die *pointer_of(Dwarf_Die *variable, Dwarf_Die *result)
{
    Dwarf_Die *type = layouts_type_of(variable, result);
    if (type && fits(dwarf_diename(type), "unique_ptr<*"))
        return parameter_in(*type, "_Tp", result);
    return is_pointer(type) ? type : NULL;
}

// The one pointer that the line of the call declares, unless it has its value already.
static bool try_declaration(Search *search)
{
    unsigned line = lines_first_from(search->unit, search->after - 1).line, count = 0;
    Dwarf_Die found, type;
    for (size_t i = search->scope_count; i-- > 0;) {
        FOR_EACH_CHILD (child, &search->scopes[i])
            if (dwarf_tag(&child) == DW_TAG_variable &&
                die_number(&child, DW_AT_decl_line) == line && pointer_of(&child, &type) &&
                !count++)
                found = child;
        if (is_function(&search->scopes[i]))
            break;
    }
    if (count != 1)
        return false;
    unsigned place = place_of(&found, DW_AT_location, search->after - 1).atom;
    return (!place || place == DW_OP_fbreg) && is_of_more_than_bytes(pointer_of(&found, &type)) &&
           accept(search, &type, "the declaration of ", die_text(&found, DW_AT_name));
}

void results_describe(Object *object, Reply *reply)
{
    Search search = {.object = object, .reply = reply, .after = reply->query.start};
    if (!find_scopes(&search))
        return;
    Dwarf_Die returned, target;
    if (is_pointer(layouts_type_of(search.scopes, &returned)) &&
        !layouts_type_of(&returned, &target))
        search.shape.flags |= SHAPE_IS_IN_WRAPPER;
    bool is_done = try_container(&search) || (search.shape.flags & SHAPE_ENDS_SEARCH);
    if (!is_done && reply->query.end != AFTER_TAIL_CALL && !try_receivers(&search))
        try_declaration(&search);
    else if (!is_done && reply->query.end == AFTER_TAIL_CALL)
        try_returning(&search);
    array_append(&reply->parts[PART_SHAPE], &search.shape, sizeof search.shape);
}
