// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/extensions.h"

#include "tool/base/processor.h"
#include "tool/output/data_lines.h"
#include "tool/output/unseen_allocators.h"

// The number by which a part knows an object or a symbol.
typedef struct {
    KeyedHeader header;
    const void *key;
    UInt number;
} Mention;

typedef struct {
    Writer *writer;
    const Name *object, *file; // of the last frame
    UInt frame_count;
} TreeWriter;

static KeyedTable mentions = KEYED_TABLE(const void *);

// Its number is 0 if the part has not mentioned it yet.
static Mention *mention_of(const void *key)
{
    Mention *mention = keyed_find(&mentions, &key);
    return mention ? mention : keyed_add(&mentions, &key, sizeof *mention);
}

static void write_build_ids(Writer *writer, const ThreadProfile *profile)
{
    for (const Context *context = profile->used; context; context = context->next_used) {
        const Object *object = context->key.function->object;
        if (object != objects_anonymous() && !mention_of(object)->number++)
            writer_format(writer, "# build-id=%s %s\n",
                          object->build_id ? object->build_id->text : "none", object->path->text);
    }
}

static void write_name(Writer *writer, const HChar *key, const HChar *name)
{
    writer_text(writer, key);
    writer_text(writer, name);
    writer_text(writer, "\n");
}

const HChar *extensions_frame_name(const Symbol *symbol)
{
    return symbol ? symbol->name->text : "(beyond --stacks-max-nodes)";
}

static UInt frame_number(TreeWriter *tree, const Symbol *symbol)
{
    Mention *mention = mention_of(symbol);
    if (mention->number)
        return mention->number;
    const Name *object = symbol ? symbol->object : names_unknown();
    const Name *file = symbol ? symbol->file : names_unknown();
    if (object != tree->object)
        write_name(tree->writer, "# frame-ob=", (tree->object = object)->text);
    if (file != tree->file)
        write_name(tree->writer, "# frame-fl=", (tree->file = file)->text);
    write_name(tree->writer, "# frame=", extensions_frame_name(symbol));
    return mention->number = ++tree->frame_count;
}

static void write_number(Writer *writer, const HChar *before, ULong number)
{
    HChar text[COST_TEXT_SIZE];
    writer_text(writer, before);
    writer_bytes(writer, text, format_decimal(text, number));
}

static void write_tree(Writer *writer, const PathNode *node)
{
    TreeWriter tree = {.writer = writer};
    writer_text(writer, "# stacks\n");
    for (UInt depth = 0; (node = call_tree_next(node, &depth, USED_NODES));) {
        UInt frame = frame_number(&tree, call_tree_symbol(node));
        HChar cost[COST_TEXT_SIZE];
        write_number(writer, "# node=", depth);
        write_number(writer, " ", frame);
        write_number(writer, node->has_inlined_calls ? " ~" : " ", node->calls);
        writer_bytes(writer, cost, cost_format(cost, node->cost));
        writer_text(writer, "\n");
    }
}

static Bool is_any(void *record UNUSED)
{
    return True;
}

static void write_place_in_run(Writer *writer, const Part *part)
{
    write_number(writer, "\n# process=", part->lineage.process);
    if (part->lineage.parent)
        write_number(writer, "\n# parent=", part->lineage.parent);
    write_number(writer, "\n# sequence=", part->lineage.parts + 1);
    if (part->lineage.children)
        write_number(writer, "\n# children=", part->lineage.children);
    if (part->ends_image)
        writer_text(writer, "\n# ends-image");
    if (part->unseen_exec)
        writer_format(writer, "\n# exec=%s", part->unseen_exec->text);
    if (part->ending)
        writer_format(writer, "\n# ended=%s", part->ending);
}

static void write_what_is_measured(Writer *writer)
{
    writer_text(writer, options.collect_atstart && options.instr_atstart ? "\n# measured=all"
                                                                         : "\n# measured=some");
    for (UInt i = 0; i < function_rules_count(); i++) {
        const FunctionRule *rule = function_rules_at(i);
        if (rule->kind == SET_TRIGGER &&
            (rule->value & (ON_CALL_ZERO | ON_CALL_TOGGLE | ON_CALL_COLLECT | ON_CALL_EXCLUDE)))
            writer_format(writer, " %s", names_intern(rule->argument)->text);
    }
}

void extensions_write_header(Writer *writer, const Part *part)
{
    const Label *label = &part->label;
    writer_format(writer, "\n# valgrind=%s\n# cpu=%s", VALGRIND_VERSION, processor_describe());
    if (label->name) {
        writer_text(writer, "\n# label=");
        writer_text(writer, label->name->text);
        write_number(writer, "\n# label-calls=", label->calls);
    }
    if (label->other_instructions)
        write_number(writer, "\n# other-threads=", label->other_instructions);
    if (label->excluded)
        write_number(writer, "\n# excluded=", label->excluded);
    if (label->was_skipped) {
        writer_text(writer, "\n# skipped=");
        writer_text(writer, label->name ? label->name->text : "a benchmark");
    }
    write_what_is_measured(writer);
    write_place_in_run(writer, part);
}

void extensions_write(Writer *writer, const ThreadProfile *profile)
{
    writer_text(writer, "\n");
    const Name *cause = unseen_allocators_take_cause();
    if (cause)
        write_name(writer, "# unseen-allocator=", cause->text);
    write_build_ids(writer, profile);
    if (options.collect_data)
        data_lines_write(writer, profile);
    if (options.stacks)
        write_tree(writer, profile->paths);
    keyed_sweep(&mentions, is_any);
}
