// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/cxx_names.h"

#include "common/name_scanner.h"
#include "debuginfo/cxx_lambdas.h"
#include "debuginfo/cxx_spelling.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Limits for one name, past which a type is written "...". Only damaged files, and templates that
// double at every level, come near them.
enum { MOST_TYPES = 10000, MOST_NESTING = 200, LONGEST_CLASS_NAME = 1 << 16 };

typedef struct {
    Object *object;
    Array texts; // of char *: the pieces so far, which are freed together
    unsigned types, nesting;
    // While the parameter of a generic lambda is written: the type that "auto:N" stands for.
    const void *auto_type;
    const char *auto_text;
} Namer;

static const char *keep(Namer *namer, char *text)
{
    ARRAY_ADD(char *, &namer->texts, text);
    return text;
}

#define TEXT(namer, ...) keep(namer, format(__VA_ARGS__))

static const char *add_to_list(Namer *namer, const char *list, const char *item)
{
    return *list && *item ? TEXT(namer, "%s, %s", list, item) : *list ? list : item;
}

static Dwarf_Die *type_of(Dwarf_Die *die, Dwarf_Die *result)
{
    return die_reference(die, DW_AT_type, result);
}

static bool has_tag(Dwarf_Die *die, int tag)
{
    return die && dwarf_tag(die) == tag;
}

// NULL stands for void.
static Dwarf_Die *without_qualifiers(Dwarf_Die *type, Dwarf_Die *result)
{
    Dwarf_Die target;
    for (unsigned steps = 0; steps < MAX_DEPTH; steps++, type = type_of(type, result)) {
        bool names_a_class = has_tag(type, DW_TAG_typedef) && type_of(type, &target) &&
                             die_is_class(&target) && !dwarf_diename(&target) &&
                             !cxx_is_lambda(&target);
        if (names_a_class || !(has_tag(type, DW_TAG_typedef) || has_tag(type, DW_TAG_const_type) ||
                               has_tag(type, DW_TAG_volatile_type)))
            break;
    }
    return type;
}

// `declarator` is what follows the name of the type, such as " const*".
static const char *type_text(Namer *namer, Dwarf_Die *type, const char *declarator);
static const char *qualified_name(Namer *namer, Dwarf_Die *die);

static const char *target_text(Namer *namer, Dwarf_Die *die, const char *declarator)
{
    Dwarf_Die type;
    return type_text(namer, type_of(die, &type), declarator);
}

static const char *parameter_text(Namer *namer, Dwarf_Die *parameter)
{
    Dwarf_Die type;
    return type_text(namer, without_qualifiers(type_of(parameter, &type), &type), "");
}

static const char *parameter_list(Namer *namer, Dwarf_Die *function)
{
    const char *list = "";
    FOR_EACH_CHILD (child, function) {
        if (has_tag(&child, DW_TAG_formal_parameter) && !die_flag(&child, DW_AT_artificial))
            list = add_to_list(namer, list, parameter_text(namer, &child));
        else if (has_tag(&child, DW_TAG_GNU_formal_parameter_pack))
            list = add_to_list(namer, list, parameter_list(namer, &child));
        else if (has_tag(&child, DW_TAG_unspecified_parameters))
            list = add_to_list(namer, list, "...");
    }
    return list;
}

// Of a method: whether `this` points to something constant.
static bool is_const_method(Dwarf_Die *function)
{
    Dwarf_Die type;
    FOR_EACH_CHILD (child, function)
        if (has_tag(&child, DW_TAG_formal_parameter))
            return die_flag(&child, DW_AT_artificial) &&
                   without_qualifiers(type_of(&child, &type), &type) &&
                   has_tag(type_of(&type, &type), DW_TAG_const_type);
    return false;
}

static const char *signature(Namer *namer, Dwarf_Die *function)
{
    const char *reference = die_flag(function, DW_AT_reference)          ? " &"
                            : die_flag(function, DW_AT_rvalue_reference) ? " &&"
                                                                         : "";
    return TEXT(namer, "(%s)%s%s", parameter_list(namer, function),
                is_const_method(function) ? " const" : "", reference);
}

static const char *array_bounds(Namer *namer, Dwarf_Die *array)
{
    const char *bounds = "";
    FOR_EACH_CHILD (child, array)
        bounds =
            dwarf_hasattr(&child, DW_AT_upper_bound)
                ? TEXT(namer, "%s[%" PRIu64 "]", bounds, die_number(&child, DW_AT_upper_bound) + 1)
                : TEXT(namer, "%s[]", bounds);
    return bounds;
}

static const char *derived_type_text(Namer *namer, Dwarf_Die *type, const char *declarator)
{
    Dwarf_Die other;
    const char *inner = declarator + (*declarator == ' ');
    switch (dwarf_tag(type)) {
    case DW_TAG_pointer_type:
        return target_text(namer, type, TEXT(namer, "*%s", declarator));
    case DW_TAG_reference_type:
        return target_text(namer, type, *declarator == '&' ? "&" : TEXT(namer, "&%s", declarator));
    case DW_TAG_rvalue_reference_type:
        return target_text(namer, type,
                           *declarator == '&' ? declarator : TEXT(namer, "&&%s", declarator));
    case DW_TAG_const_type: // an array's elements say it again
        if (has_tag(type_of(type, &other), DW_TAG_array_type) ||
            strncmp(declarator, " const", strlen(" const")) == 0)
            return target_text(namer, type, declarator);
        return target_text(namer, type, TEXT(namer, " const%s", declarator));
    case DW_TAG_volatile_type:
        return target_text(namer, type, TEXT(namer, " volatile%s", declarator));
    case DW_TAG_ptr_to_member_type:
        return target_text(
            namer, type,
            TEXT(namer, " %s::*%s",
                 type_text(namer, die_reference(type, DW_AT_containing_type, &other), ""),
                 declarator));
    case DW_TAG_subroutine_type:
        return target_text(
            namer, type, TEXT(namer, *inner ? " (%s)%s" : " %s%s", inner, signature(namer, type)));
    case DW_TAG_array_type:
        return target_text(
            namer, type,
            TEXT(namer, *inner ? " (%s) %s" : " %s%s", inner, array_bounds(namer, type)));
    default:
        return target_text(namer, type, declarator);
    }
}

static const char *type_text(Namer *namer, Dwarf_Die *type, const char *declarator)
{
    if (!type)
        return TEXT(namer, "void%s", declarator);
    if (type->addr == namer->auto_type)
        return TEXT(namer, "%s%s", namer->auto_text, declarator);
    if (++namer->types > MOST_TYPES || namer->nesting > MOST_NESTING)
        return "...";

    Dwarf_Die unused;
    const char *text;
    namer->nesting++;
    if (has_tag(type, DW_TAG_base_type) || has_tag(type, DW_TAG_unspecified_type))
        text = TEXT(namer, "%s%s", keep(namer, cxx_respell(dwarf_diename(type) ?: "void")),
                    declarator);
    else if (die_is_class(type) || has_tag(type, DW_TAG_enumeration_type) ||
             (has_tag(type, DW_TAG_typedef) && without_qualifiers(type, &unused) == type))
        text = TEXT(namer, "%s%s", qualified_name(namer, type), declarator);
    else
        text = derived_type_text(namer, type, declarator);
    namer->nesting--;
    return text;
}

static const char *value_text(Namer *namer, Dwarf_Die *parameter)
{
    static const char *const suffixes[][2] = {
        {"int", ""},         {"unsigned int", "u"},         {"long", "l"}, {"unsigned long", "ul"},
        {"long long", "ll"}, {"unsigned long long", "ull"},
    };
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    if (dwarf_formudata(dwarf_attr(parameter, DW_AT_const_value, &attribute), &value) != 0)
        return NULL;
    const char *type = parameter_text(namer, parameter);
    const char *number = dwarf_whatform(&attribute) == DW_FORM_sdata && !strstr(type, "unsigned")
                             ? TEXT(namer, "%" PRId64, (int64_t)value)
                             : TEXT(namer, "%" PRIu64, value);
    if (strcmp(type, "bool") == 0)
        return value ? "true" : "false";
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (strcmp(type, suffixes[i][0]) == 0)
            return TEXT(namer, "%s%s", number, suffixes[i][1]);
    return TEXT(namer, "(%s)%s", type, number);
}

// Counts those that it can write.
static const char *template_arguments(Namer *namer, Dwarf_Die *die, size_t *count)
{
    const char *list = "", *first_name = NULL;
    FOR_EACH_CHILD (child, die) {
        const char *argument = NULL, *name = dwarf_diename(&child);
        // GCC lists those of a generic lambda twice.
        if (name && has_tag(&child, DW_TAG_template_type_parameter)) {
            if (first_name && strcmp(name, first_name) == 0)
                break;
            first_name = first_name ? first_name : name;
        }
        if (has_tag(&child, DW_TAG_GNU_template_parameter_pack))
            list = add_to_list(namer, list, template_arguments(namer, &child, count));
        else if (has_tag(&child, DW_TAG_template_type_parameter))
            argument = target_text(namer, &child, "");
        else if (has_tag(&child, DW_TAG_template_value_parameter))
            argument = value_text(namer, &child);
        else if (has_tag(&child, DW_TAG_GNU_template_template_param))
            argument = die_text(&child, DW_AT_GNU_template_name);
        if (argument)
            list = add_to_list(namer, list, argument);
        *count += argument != NULL;
    }
    return list;
}

// The arguments in a template's name do not tell two lambdas apart, as the entries below it do.
// But GCC leaves some of those out.
static const char *own_name(Namer *namer, Dwarf_Die *die, const char *name)
{
    size_t spelt = 0, described = 0;
    size_t length = (size_t)(name_template_arguments(name, &spelt) - name);
    const char *arguments = template_arguments(namer, die, &described);
    if (!described || described < spelt)
        return keep(namer, cxx_respell(name));
    return TEXT(namer, "%.*s<%s%s>", (int)length, name, arguments,
                *arguments && arguments[strlen(arguments) - 1] == '>' ? " " : "");
}

// Skips the blocks of a function.
static Dwarf_Die *scope_of(Namer *namer, Dwarf_Die *die, Dwarf_Die *result)
{
    do
        die = die_parent(&namer->object->children, die, result);
    while (has_tag(die, DW_TAG_lexical_block));
    return die;
}

// The next template parameter of a generic lambda, from `next` on, which it moves there.
static bool find_auto(Dwarf_Die *next)
{
    do {
        const char *name = dwarf_diename(next);
        if (has_tag(next, DW_TAG_template_type_parameter) && name &&
            strncmp(name, "auto:", strlen("auto:")) == 0)
            return true;
    } while (dwarf_siblingof(next, next) == 0);
    return false;
}

static const char *lambda_parameters(Namer *namer, Dwarf_Die *body)
{
    Dwarf_Die next, type;
    if (dwarf_child(body, &next) != 0 || !find_auto(&next))
        return parameter_list(namer, body);
    const char *list = "";
    unsigned number = 1;
    bool has_auto = true;
    FOR_EACH_CHILD (child, body) {
        if (!has_tag(&child, DW_TAG_formal_parameter) || die_flag(&child, DW_AT_artificial))
            continue;
        namer->auto_type = has_auto && type_of(&next, &type) ? type.addr : NULL;
        namer->auto_text =
            TEXT(namer, "auto:%u%s", number,
                 namer->auto_type && has_tag(&type, DW_TAG_reference_type) ? "&&" : "");
        const char *parameter = parameter_text(namer, &child);
        if (strstr(parameter, namer->auto_text)) {
            number++;
            has_auto = dwarf_siblingof(&next, &next) == 0 && find_auto(&next);
        }
        namer->auto_type = NULL;
        list = add_to_list(namer, list, parameter);
    }
    return list;
}

static const char *lambda_name(Namer *namer, Dwarf_Die *lambda)
{
    Dwarf_Die body, scope;
    if (!scope_of(namer, lambda, &scope) && !dwarf_diecu(lambda, &scope, NULL, NULL))
        return "{lambda}";
    return TEXT(namer, "{lambda(%s)#%u}",
                cxx_lambda_body(lambda, &body) ? lambda_parameters(namer, &body) : "",
                cxx_lambda_number(lambda, &scope));
}

// main, whatever is extern "C", and what the compiler has made up.
static bool has_plain_name(Namer *namer, Dwarf_Die *function, const char *name)
{
    Dwarf_Die scope;
    bool is_method = scope_of(namer, function, &scope) && die_is_class(&scope);
    return !is_method &&
           (!dwarf_hasattr(function, DW_AT_decl_line) ||
            (die_flag(function, DW_AT_external) && !die_linkage_name(function) &&
             !strchr(name, '<') && strncmp(name, "operator", strlen("operator")) != 0));
}

static const char *last_component(Namer *namer, Dwarf_Die *die)
{
    const char *name = dwarf_diename(die);
    if (has_tag(die, DW_TAG_namespace))
        return name ? name : "(anonymous namespace)";
    if (!name)
        return cxx_is_lambda(die) ? lambda_name(namer, die) : "{unnamed type}";
    if (!has_tag(die, DW_TAG_subprogram))
        return own_name(namer, die, name);
    if (has_plain_name(namer, die, name))
        return name;
    return TEXT(namer, "%s%s", own_name(namer, die, name), signature(namer, die));
}

static const char *qualified_name(Namer *namer, Dwarf_Die *die)
{
    Dwarf_Die definition = die_follow(*die, DW_AT_signature), scope;
    Dwarf_Die declaration = die_declaration(definition);
    void **known = map_slot(&namer->object->class_names, (uintptr_t)definition.addr);
    if (*known || namer->nesting > MOST_NESTING)
        return *known ? *known : "...";

    const void *auto_type = namer->auto_type;
    namer->auto_type = NULL;
    namer->nesting++;
    const char *name = last_component(namer, die_is_class(die) ? &definition : &declaration);
    if (scope_of(namer, &declaration, &scope))
        name = TEXT(namer, "%s::%s", qualified_name(namer, &scope), name);
    namer->nesting--;
    namer->auto_type = auto_type;

    if (!die_is_class(die))
        return name;
    return *known = cxx_respell(strlen(name) > LONGEST_CLASS_NAME ? "..." : name);
}

// The name of a template's instance starts with its result, if it declares one.
static const char *result_text(Namer *namer, Dwarf_Die *function, const char *name)
{
    size_t arguments = 0;
    template_arguments(namer, function, &arguments);
    Dwarf_Die scope;
    bool is_method = scope_of(namer, function, &scope) && die_is_class(&scope);
    const char *class_name = is_method ? dwarf_diename(&scope) : NULL;
    size_t length = strcspn(name, "<");
    bool is_constructor =
        class_name && strcspn(class_name, "<") == length && strncmp(name, class_name, length) == 0;
    if (!arguments || is_constructor || strncmp(name, "operator ", strlen("operator ")) == 0)
        return "";
    return is_method && cxx_is_lambda(&scope) ? "auto " : target_text(namer, function, " ");
}

char *cxx_function_name(Object *object, Dwarf_Die *function)
{
    Namer namer = {.object = object};
    Dwarf_Die declaration = die_declaration(*function);
    const char *name = dwarf_diename(&declaration);
    char *result = NULL;
    if (name && !has_plain_name(&namer, &declaration, name))
        result = format("%s%s", result_text(&namer, &declaration, name),
                        qualified_name(&namer, &declaration));
    for (size_t i = 0; i < ARRAY_COUNT(char *, &namer.texts); i++)
        free(ARRAY_AT(char *, &namer.texts, i));
    array_free(&namer.texts);
    return result;
}
