// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/function_numbers.h"

#include "tool/base/keyed_table.h"

typedef struct {
    KeyedHeader header;
    const Symbol *symbol;
    UInt number;
} Mention;

static KeyedTable mentions = KEYED_TABLE(const Symbol *);

static void write_name(Writer *writer, const HChar *section, const HChar *key, const Name *name)
{
    writer_format(writer, "# %s-%s=", section, key);
    writer_text(writer, name->text);
    writer_text(writer, "\n");
}

UInt function_numbers_mention(Writer *writer, const HChar *section, const Symbol *symbol)
{
    Mention *mention = keyed_find(&mentions, &symbol);
    if (mention)
        return mention->number;
    write_name(writer, section, "ob", symbol->object);
    write_name(writer, section, "fl", symbol->file);
    write_name(writer, section, "fn", symbol->name);
    mention = keyed_add(&mentions, &symbol, sizeof *mention);
    return mention->number = keyed_count(&mentions);
}

static Bool is_any(void *record UNUSED)
{
    return True;
}

void function_numbers_end_section(void)
{
    keyed_sweep(&mentions, is_any);
}
