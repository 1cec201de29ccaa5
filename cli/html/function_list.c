// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/function_list.h"

#include "names/captions.h"
#include "names/naming.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t key;
    size_t count;
} KeyUses;

// What stands for the function in an address. It holds in the page of another run, and of a build
// in another directory, unless only whole paths tell the function from a namesake.
static uint64_t key_of(const PageFunction *function, bool has_namesake)
{
    enum { KEY_BITS = 48 };
    const Symbol *symbol = &function->symbol;
    char *text = has_namesake ? string_format("%s\n%s\n%s\n%zu", symbol->name, symbol->file,
                                              symbol->object, function->is_gone)
                              : string_format("%s\n%s", symbol->name, symbol_place(symbol) ?: "");
    uint64_t key = hash_bytes(text, strlen(text)) & ((UINT64_C(1) << KEY_BITS) - 1);
    free(text);
    return key;
}

static void write_function(Embedding *embedding, const Captioned *function, uint64_t key,
                           bool is_hidden)
{
    Json *json = &embedding->json;
    char text[32];
    snprintf(text, sizeof text, "%" PRIx64, key);
    json_open(json, NULL, '[');
    json_string(json, NULL, text);
    json_count(json, NULL, embedding_path(embedding, function->file));
    json_count(json, NULL, embedding_path(embedding, function->object));
    json_count(json, NULL, is_hidden);
    Name name = naming_show(function->name);
    json_string(json, NULL, strcmp(name, function->captions.items[0]) == 0 ? NULL : name);
    for (size_t i = 0; i < function->captions.count; i++)
        json_string(json, NULL, function->captions.items[i]);
    json_close(json, ']');
}

void function_list_write(Embedding *embedding, Hiding *hiding)
{
    size_t count = embedding->functions.count;
    Captioned *captioned = allocate(count, sizeof *captioned);
    Map uses = map_new(sizeof(uint64_t), sizeof(KeyUses));
    for (size_t i = 0; i < count; i++) {
        const PageFunction *function = map_at(&embedding->functions, i);
        const Symbol *symbol = &function->symbol;
        captioned[i] = (Captioned){symbol->name, symbol->file, symbol->object, {0}};
        ((KeyUses *)map_get(&uses, &(uint64_t){key_of(function, false)}))->count++;
    }
    captions_make(captioned, count);
    json_open(&embedding->json, "functions", '[');
    for (size_t i = 0; i < count; i++) {
        const PageFunction *function = map_at(&embedding->functions, i);
        const KeyUses *own = map_find(&uses, &(uint64_t){key_of(function, false)});
        write_function(embedding, &captioned[i], key_of(function, own->count > 1),
                       hiding_covers(hiding, &function->symbol));
        list_free(&captioned[i].captions);
    }
    json_close(&embedding->json, ']');
    map_clear(&uses);
    free(captioned);
}
