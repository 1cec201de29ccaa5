// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/sources.h"

#include "tool/base/keyed_table.h"
#include "tool/base/options.h"
#include "tool/symbols/helper.h"
#include "tool/symbols/libraries.h"
#include "tool/symbols/symbol_names.h"

// The helper is told of code in batches of this many functions, since each costs a system call.
enum { PREPARED_TOGETHER = 16 };

typedef struct {
    Object *object;
    Range code;
} SourceKey;

typedef struct {
    KeyedHeader header;
    SourceKey key;
    Source source;
} SourceRecord;

typedef struct {
    Object *object;
    UWord id[sizeof(ULong) / sizeof(UWord)];
} OriginKey;

// A function of the source, as the first answer that had it describes it. Later ones may differ.
typedef struct {
    KeyedHeader header;
    OriginKey key;
    Name *spelling;         // as in the debug information
    Addr copy;              // as in Origin
    SourceLine declaration; // with no file if it is unknown
    Bool names_copies;
    Symbol *symbol; // of its inlined instances, or NULL
} OriginRecord;

static KeyedTable records = KEYED_TABLE(SourceKey);
static KeyedTable origins = KEYED_TABLE(OriginKey);

// Without --inline-frames: every record in order, and how many of them have come how far.
static XArray *deferred; // of SourceRecord *
static Word prepared, arrived;

static Name *name_of(const OriginRecord *origin)
{
    const Object *object = origin->key.object;
    Name *name = origin->copy && object->info
                     ? symbol_name_without_suffixes(origin->copy + object->bias)
                     : NULL;
    return name ? name : symbol_demangled(origin->spelling->text);
}

static Symbol *inlined_symbol(OriginRecord *origin)
{
    if (!origin->symbol) {
        Name *file = origin->declaration.file ? origin->declaration.file : names_unknown();
        origin->symbol = symbols_intern(name_of(origin), file, origin->key.object->path);
        function_rules_apply_inlined(&origin->symbol->options, origin->symbol->name);
    }
    return origin->symbol;
}

static OriginRecord *origin_at(const Reply *reply, UInt number, Name *const *files, Object *object)
{
    const Origin *origin = (const Origin *)reply->parts[PART_ORIGINS] + number - 1;
    OriginKey key = {.object = object};
    VG_(memcpy)(key.id, &origin->id, sizeof key.id);
    OriginRecord *record = keyed_find(&origins, &key);
    if (record)
        return record;
    record = keyed_add(&origins, &key, sizeof *record);
    record->spelling = names_intern(reply_text(reply, origin->name));
    record->copy = (Addr)origin->copy;
    record->declaration = (SourceLine){origin->file ? files[origin->file] : NULL, origin->line};
    record->names_copies = (origin->flags & ORIGIN_NAMES_COPIES) != 0;
    return record;
}

// By their number in the reply. The caller frees the array.
static Name **files_of(const Reply *reply)
{
    const UInt *starts = reply->parts[PART_FILES];
    UInt count = REPLY_COUNT(UInt, reply, PART_FILES);
    Name **files = VG_(malloc)("arcgrind.files", (count + 1) * sizeof(Name *));
    files[0] = names_unknown();
    for (UInt i = 0; i < count; i++)
        files[i + 1] = names_intern(reply_text(reply, starts[i]));
    return files;
}

static void take_lines(Source *source, const Reply *reply, Name *const *files)
{
    const LineSpan *spans = reply->parts[PART_LINES];
    source->line_count = REPLY_COUNT(LineSpan, reply, PART_LINES);
    if (source->line_count)
        source->lines = allocate_forever(source->line_count * sizeof(LineRange));
    for (UInt i = 0; i < source->line_count; i++)
        source->lines[i] = (LineRange){spans[i].offset, spans[i].line, files[spans[i].file]};
}

static void take_scopes(Source *source, const Reply *reply, Name *const *files, Object *object)
{
    static UInt last_serial;
    const InlinedCall *calls = reply->parts[PART_CALLS];
    UInt count = REPLY_COUNT(InlinedCall, reply, PART_CALLS);
    if (!count)
        return;
    Scope *scopes = source->scopes = allocate_forever(count * sizeof(Scope));
    for (UInt i = 0; i < count; i++) {
        OriginRecord *origin = origin_at(reply, calls[i].origin, files, object);
        scopes[i] = (Scope){.symbol = inlined_symbol(origin),
                            .parent = calls[i].parent ? &scopes[calls[i].parent - 1] : NULL,
                            .next = i + 1 < count ? &scopes[i + 1] : NULL,
                            .entry = calls[i].entry ? calls[i].entry + object->bias : 0,
                            .call = {files[calls[i].file], calls[i].line},
                            .first_line = origin->declaration.line,
                            .serial = ++last_serial};
    }

    const CallSpan *spans = reply->parts[PART_SPANS];
    source->scope_range_count = REPLY_COUNT(CallSpan, reply, PART_SPANS);
    source->scope_ranges = allocate_forever(source->scope_range_count * sizeof(ScopeRange));
    for (UInt i = 0; i < source->scope_range_count; i++)
        source->scope_ranges[i] =
            (ScopeRange){spans[i].offset, spans[i].call ? &scopes[spans[i].call - 1] : NULL};
}

static void take_declaration(Source *source, const Reply *reply, Name *const *files, Object *object)
{
    if (!reply->answer.origin)
        return;
    const OriginRecord *origin = origin_at(reply, reply->answer.origin, files, object);
    if (origin->declaration.file)
        source->declaration = origin->declaration;
    if (origin->names_copies)
        source->better_name = name_of(origin);
    if (reply->answer.is_entry && !symbol_name_at(source->code.start))
        source->entry_name = name_of(origin);
}

static void take(SourceRecord *record, Reply reply)
{
    Object *object = record->key.object;
    Name **files = files_of(&reply);
    take_lines(&record->source, &reply, files);
    take_scopes(&record->source, &reply, files, object);
    take_declaration(&record->source, &reply, files, object);
    VG_(free)(files);
    record->source.has_arrived = True;
    object->lacks_lines |= reply.answer.lacks_dwarf;
}

static Query query_for(const SourceRecord *record)
{
    const Object *object = record->key.object;
    Range code = record->key.code;
    return (Query){object->file_id, code.start - object->bias, code.end - object->bias};
}

static Reply ask_for_calls(const SourceRecord *record)
{
    Query query = query_for(record);
    helper_ask(REQUEST_CALLS, &query, 1);
    return helper_read_reply(record->key.object->path);
}

static Word deferred_count(void)
{
    return deferred ? VG_(sizeXA)(deferred) : 0;
}

static void ask_for_deferred(RequestKind kind, Word first)
{
    Word count = deferred_count() - first;
    if (!count)
        return;
    Query *queries = VG_(malloc)("arcgrind.queries", count * sizeof(Query));
    for (Word i = 0; i < count; i++)
        queries[i] = query_for(ELEMENT(SourceRecord *, deferred, first + i));
    helper_ask(kind, queries, count);
    VG_(free)(queries);
    prepared = deferred_count();
}

static void defer(SourceRecord *record)
{
    if (!deferred)
        deferred = NEW_ARRAY(SourceRecord *);
    VG_(addToXA)(deferred, &record);
    if ((deferred_count() - prepared) % PREPARED_TOGETHER == 0 && !helper_is_behind())
        ask_for_deferred(REQUEST_PREPARE, prepared);
}

Source *sources_find(Object *object, Range code)
{
    SourceKey key = {object, code};
    SourceRecord *record = keyed_find(&records, &key);
    if (record || object->lacks_lines)
        return record ? &record->source : NULL;

    record = keyed_add(&records, &key, sizeof *record);
    record->source.code = code;
    if (options.inline_frames)
        take(record, ask_for_calls(record));
    else
        defer(record);
    return &record->source;
}

void sources_wait(void)
{
    ask_for_deferred(REQUEST_LINES, arrived);
    for (; arrived < deferred_count(); arrived++) {
        SourceRecord *record = ELEMENT(SourceRecord *, deferred, arrived);
        take(record, helper_read_reply(record->key.object->path));
    }
}

void sources_match_inlined_functions(void)
{
    sources_wait();
    for (Word i = 0; i < deferred_count(); i++) {
        const SourceRecord *record = ELEMENT(SourceRecord *, deferred, i);
        Object *object = record->key.object;
        if (!object->info || object->lacks_lines)
            continue;
        Reply reply = ask_for_calls(record);
        const InlinedCall *calls = reply.parts[PART_CALLS];
        Name **files = files_of(&reply);
        for (UInt j = 0; j < REPLY_COUNT(InlinedCall, &reply, PART_CALLS); j++)
            inlined_symbol(origin_at(&reply, calls[j].origin, files, object));
        VG_(free)(files);
    }
}

// Code without lines in a program that has some is a library's that was linked statically.
SourceFrame sources_own_frame_at(Object *object, Addr address, Name *outermost)
{
    if (libraries_have_object(object->path))
        return (SourceFrame){0};
    Reply reply = {.answer.lacks_dwarf = True};
    if (object->file_id)
        reply = ask_for_calls(&(SourceRecord){.key = {object, {address, address + 1}}});
    Name **files = files_of(&reply);
    const LineSpan *line = reply.answer.sizes[PART_LINES] ? reply.parts[PART_LINES] : NULL;
    const CallSpan *span = reply.answer.sizes[PART_SPANS] ? reply.parts[PART_SPANS] : NULL;
    SourceFrame frame = {
        .line = {line ? files[line->file] : names_unknown(), line ? line->line : 0}};
    for (UInt number = span ? span->call : 0; number && !frame.function;) {
        const InlinedCall *call = (const InlinedCall *)reply.parts[PART_CALLS] + number - 1;
        Name *name = name_of(origin_at(&reply, call->origin, files, object));
        if (libraries_have_function(name, frame.line.file))
            frame.line = (SourceLine){files[call->file], call->line};
        else
            frame.function = name;
        number = call->parent;
    }
    VG_(free)(files);
    Bool lacks_line = frame.line.file == names_unknown();
    if (!frame.function && !libraries_have_function(outermost, frame.line.file) &&
        (!lacks_line || reply.answer.lacks_dwarf))
        frame.function = outermost;
    if (lacks_line)
        frame.line.file = NULL;
    return frame;
}
