// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/unseen_allocators.h"

#include "pub_tool_libcfile.h"
#include "tool/base/options.h"
#include "tool/core/debug_info.h"
#include "tool/runtime/allocations.h"

static const Name *cause_in_part, *cause_in_image;

static const Name *warn(const Name *cause, const HChar *advice)
{
    static const HChar *last_advice;
    if (advice != last_advice)
        VG_(umsg)("Warning: --collect-alloc=yes misses allocations, since %s. %s\n", cause->text,
                  advice);
    last_advice = advice;
    return cause;
}

// Rust's default allocator is __rdl_alloc, and a program with one of its own links no such
// function. Older compilers called that through __rg_alloc, and could not inline it.
static void check_rust_allocator(const DebugInfo *info)
{
    Addr entry = core_find_function(info, "__rust_alloc");
    if (!entry || core_find_function(info, "__rdl_alloc") || core_find_function(info, "__rg_alloc"))
        return;
    const Function *function = functions_called_at(entry);
    functions_complete();
    if (!options.inline_frames || !function->first_line.line)
        cause_in_image = warn(names_format("the global allocator of %s may have been inlined",
                                           VG_(basename)(function->object->path->text)),
                              "To tell, build with -g and record with --inline-frames=yes.");
}

void unseen_allocators_check_objects(Bool is_last_part)
{
    static KeyedTable checked = KEYED_TABLE(const DebugInfo *);
    if (!options.collect_alloc)
        return;
    // The core reorders its list at each search for a symbol.
    XArray *fresh = NEW_ARRAY(const DebugInfo *);
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info));)
        if (!keyed_find(&checked, &info)) {
            keyed_add(&checked, &info, sizeof(KeyedHeader) + sizeof(Addr));
            VG_(addToXA)(fresh, &info);
        }
    for (Word i = 0; i < VG_(sizeXA)(fresh); i++)
        check_rust_allocator(ELEMENT(const DebugInfo *, fresh, i));
    VG_(deleteXA)(fresh);
    if (is_last_part && !allocations_were_seen() && !core_has_function("malloc"))
        cause_in_image =
            warn(names_intern("the tool saw no call of an allocator, nor a symbol of one"),
                 "A static program must not be stripped.");
}

// An inlined allocator is seen all the same if it hands its requests to one that is not.
void unseen_allocators_check_call(const Context *context, const Row *call)
{
    if (!options.collect_alloc || !call->count || call->cost[events.index[EV_ALLOCS]] ||
        context->key.function->symbol->options.allocator)
        return;
    HChar *name = VG_(strdup)("arcgrind.name", call->callee->text);
    name[VG_(strcspn)(name, "'")] = '\0'; // its context
    if (allocators_is_replaceable(name))
        cause_in_part = warn(names_format("%s was inlined", name),
                             "Define the allocator in a crate or a file of its own, without LTO.");
    VG_(free)(name);
}

const Name *unseen_allocators_take_cause(void)
{
    const Name *cause = cause_in_part ? cause_in_part : cause_in_image;
    cause_in_part = NULL;
    return cause;
}
