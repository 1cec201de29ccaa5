// SPDX-License-Identifier: GPL-2.0-or-later
#include "dump.h"

#include "tool/core/system.h"
#include "tool/output/collect_rows.h"
#include "tool/output/extensions.h"
#include "tool/output/file_header.h"
#include "tool/output/inlines.h"
#include "tool/output/timeline_lines.h"
#include "tool/output/unseen_allocators.h"
#include "tool/runtime/simulators.h"

// What a reader knows at this point of the file.
typedef struct {
    Writer *writer;
    UInt serial; // of the part, among all that this process writes
    Name *object, *function_file, *file;
    Spot last;
    Bool has_position;
} Dump;

enum { NAME_OBJECT, NAME_FILE, NAME_FUNCTION, NAME_KINDS };

// KCachegrind takes a function's number to stand for its file and its object as well.
typedef struct {
    UWord kind;
    const Name *name, *file, *object;
} NameKey;

typedef struct {
    KeyedHeader header;
    NameKey key;
    UInt id, part;
} Abbreviation;

// A name such as "(7) seven" would be read as a compressed one.
static Bool must_compress(const Name *name)
{
    return name->text[0] == '(' && VG_(isdigit)(name->text[1]);
}

static void write_number(const Dump *dump, const HChar *before, ULong number)
{
    HChar text[COST_TEXT_SIZE];
    writer_text(dump->writer, before);
    writer_bytes(dump->writer, text, format_decimal(text, number));
}

// Numbers stay the same from part to part, but each part spells its names out again.
static void write_name(const Dump *dump, const HChar *key, NameKey name)
{
    static KeyedTable abbreviations = KEYED_TABLE(NameKey);
    static UInt last_id[NAME_KINDS];
    writer_text(dump->writer, key);
    if (options.compress_strings || must_compress(name.name)) {
        Abbreviation *known = keyed_find(&abbreviations, &name);
        if (!known) {
            known = keyed_add(&abbreviations, &name, sizeof *known);
            known->id = ++last_id[name.kind];
        }
        write_number(dump, "(", known->id);
        if (options.compress_strings && known->part == dump->serial) {
            writer_text(dump->writer, ")\n");
            return;
        }
        known->part = dump->serial;
        writer_text(dump->writer, ") ");
    }
    writer_text(dump->writer, name.name->text);
    writer_text(dump->writer, "\n");
}

static void write_object(const Dump *dump, const HChar *key, const Name *object)
{
    write_name(dump, key, (NameKey){.kind = NAME_OBJECT, .name = object});
}

static void write_file(const Dump *dump, const HChar *key, const Name *file)
{
    write_name(dump, key, (NameKey){.kind = NAME_FILE, .name = file});
}

static void write_coordinate(const Dump *dump, ULong value, ULong last, Bool is_address)
{
    enum { FARTHEST_RELATIVE = 99 };
    Long step = (Long)(value - last);
    if (!options.compress_pos || !dump->has_position || step > FARTHEST_RELATIVE ||
        step < -FARTHEST_RELATIVE) {
        if (is_address)
            writer_format(dump->writer, "0x%llx", value);
        else
            write_number(dump, "", value);
    } else if (step == 0) {
        writer_text(dump->writer, "*");
    } else {
        write_number(dump, step > 0 ? "+" : "-", step > 0 ? step : -step);
    }
}

static void write_position(const Dump *dump, const Spot *spot)
{
    if (options.dump_instr)
        write_coordinate(dump, spot->address, dump->last.address, True);
    if (options.dump_instr && options.dump_line)
        writer_text(dump->writer, " ");
    if (options.dump_line)
        write_coordinate(dump, spot->line, dump->last.line, False);
}

static void write_cost(const Dump *dump, const ULong *cost)
{
    HChar text[COST_TEXT_SIZE];
    writer_bytes(dump->writer, text, cost_format(text, cost));
}

static void start_function(Dump *dump, const Context *context, const Scope *scope)
{
    const Function *function = context->key.function;
    Name *file = (scope ? scope->symbol : function->symbol)->file;
    writer_text(dump->writer, "\n");
    if (function->object->path != dump->object)
        write_object(dump, "ob=", dump->object = function->object->path);
    if (file != dump->file || file != dump->function_file)
        write_file(dump, "fl=", dump->file = dump->function_file = file);
    write_name(dump, "fn=",
               (NameKey){NAME_FUNCTION, inlines_function_name(context, scope), file, dump->object});
    dump->has_position = False;
}

static void write_call(const Dump *dump, const Row *row)
{
    if (row->is_inlined)
        writer_text(dump->writer, "# inlined\n");
    if (row->callee_object != dump->object)
        write_object(dump, "cob=", row->callee_object);
    // Readers differ on which file is the default after fi=.
    if (row->target.file != dump->file || dump->file != dump->function_file)
        write_file(dump, "cfi=", row->target.file);
    write_name(dump,
               "cfn=", (NameKey){NAME_FUNCTION, row->callee, row->target.file, row->callee_object});
    write_number(dump, "calls=", row->count);
}

static void write_jump(const Dump *dump, const Context *context, const Row *row)
{
    if (row->target.file != dump->file)
        write_file(dump, "jfi=", row->target.file);
    if (row->callee || row->target.scope != row->at.scope) {
        Name *function =
            row->callee ? row->callee : inlines_function_name(context, row->target.scope);
        write_name(dump,
                   "jfn=", (NameKey){NAME_FUNCTION, function, row->target.file, dump->object});
    }
    write_number(dump, row->kind == ROW_JUMP ? "jump=" : "jcnd=", row->count);
    if (row->kind == ROW_BRANCH)
        write_number(dump, "/", row->executed);
}

static void write_row(Dump *dump, const Context *context, const Row *row)
{
    if (row->at.file != dump->file) {
        dump->file = row->at.file;
        write_file(dump, dump->file == dump->function_file ? "fe=" : "fi=", dump->file);
    }
    if (row->kind != ROW_SELF) {
        if (row->kind == ROW_CALL)
            write_call(dump, row);
        else
            write_jump(dump, context, row);
        writer_text(dump->writer, " ");
        write_position(dump, &row->target);
        writer_text(dump->writer, "\n");
    }
    write_position(dump, &row->at);
    if (row->kind == ROW_SELF || row->kind == ROW_CALL)
        write_cost(dump, row->cost);
    writer_text(dump->writer, "\n");
    dump->last = row->at;
    dump->has_position = True;
}

// A jump needs a target that a viewer can point to.
static Bool is_worth_writing(const Row *row)
{
    return row->kind == ROW_SELF || row->kind == ROW_CALL ||
           (row->count && (options.dump_instr || row->target.line));
}

static void write_context(Dump *dump, const Context *context)
{
    const XArray *rows = collect_rows(context);
    const Row *previous = NULL;
    for (Word i = 0; i < VG_(sizeXA)(rows); i++) {
        const Row *row = ELEMENT(const Row *, rows, i);
        if (!is_worth_writing(row))
            continue;
        if (!previous || row->at.scope != previous->at.scope)
            start_function(dump, context, row->at.scope);
        if (row->is_inlined)
            unseen_allocators_check_call(context, row);
        write_row(dump, context, row);
        previous = row;
    }
}

static void write_on_one_line(Writer *writer, const HChar *text)
{
    for (; *text; text++)
        writer_bytes(writer, &(HChar){name_character(*text)}, 1);
}

static void write_cache(Writer *writer, const HChar *name, CacheGeometry cache)
{
    writer_format(writer, "desc: %s cache: ", name);
    if (cache.ways)
        writer_format(writer, "%u B, %u B, ", cache.size, cache.line_size);
    if (cache.ways > 1)
        writer_format(writer, "%u-way associative", cache.ways);
    writer_text(writer, cache.ways == 1 ? "direct-mapped\n" : "\n");
}

static void write_part_header(Writer *writer, const ThreadProfile *profile, const Part *part)
{
    writer_format(writer, "\npart: %u\n", part->number);
    if (options.separate_threads)
        writer_format(writer, "thread: %u\n", profile->thread_number);
    writer_text(writer, "\n");
    HierarchyOptions caches = simulators_geometry();
    write_cache(writer, "I1", caches.i1);
    write_cache(writer, "D1", caches.d1);
    write_cache(writer, "LL", caches.ll);
    writer_text(writer, "\n");
    // Where an exec is followed, `cmd:` may name another program than this part's.
    if (core_traces_exec("", NULL))
        writer_format(writer, "desc: Command: %s\n", file_header_own_command());
    if (profile->thread_name)
        writer_format(writer, "desc: Thread name: %s\n", profile->thread_name->text);
    // The run's id is on a line that those who compare two profiles as text leave out already.
    writer_format(writer, "desc: Timerange: Basic block %llu - %llu, run %lld-%08llx\n",
                  part->first_block, part->last_block, part->lineage.run_time,
                  (ULong)part->lineage.run_salt);
    writer_text(writer, "desc: Trigger: ");
    write_on_one_line(writer, part->trigger);
    extensions_write_header(writer, part);

    HChar names[COST_TEXT_SIZE];
    events_format_names(names);
    writer_format(writer, "\n\npositions:%s%s\nevents:%s\n", options.dump_instr ? " instr" : "",
                  options.dump_line ? " line" : "", names);
}

void dump_part(Writer *writer, const ThreadProfile *profile, const Part *part, const ULong *total)
{
    static UInt last_serial;
    Dump dump = {.writer = writer, .serial = ++last_serial};
    HChar total_text[COST_TEXT_SIZE];
    cost_format(total_text, total);

    if (part->starts_file)
        file_header_write(writer, part->is_in_main_file);
    write_part_header(writer, profile, part);
    writer_format(writer, "summary:%s\n", total_text);
    for (const Context *context = profile->used; context; context = context->next_used)
        if (!context->key.host)
            write_context(&dump, context);
    if (options.timeline && part->ends_image)
        timeline_lines_write(writer);
    extensions_write(writer, profile);
    writer_format(writer, "\ntotals:%s\n", total_text);
}
