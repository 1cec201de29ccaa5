// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/embedding.h"

#include "base/gzip.h"

#include <resolv.h>
#include <stdlib.h>

uint32_t embedding_function(Embedding *embedding, const RunFunctions *run, const Symbol *symbol)
{
    uint32_t function = graph_find(&run->graph, symbol);
    return function == NO_FUNCTION
               ? map_number(&embedding->functions, &(PageFunction){*symbol, false})
               : run->ids[function];
}

void embedding_open_table(Embedding *embedding, const char *key)
{
    json_count(&embedding->json, key, embedding->table_count);
    embedding->packed = string_stream(&embedding->packed_bytes, &embedding->packed_size);
    embedding->table = gzip_stream(embedding->packed);
}

// Seven bits at a time, with the lowest first.
void embedding_put(Embedding *embedding, const uint64_t *numbers, size_t count)
{
    enum { MORE = 0x80 };
    for (size_t i = 0; i < count; i++) {
        uint64_t number = numbers[i];
        for (; number >= MORE; number /= MORE)
            putc_unlocked((int)(number % MORE + MORE), embedding->table);
        putc_unlocked((int)number, embedding->table);
    }
}

void embedding_close_table(Embedding *embedding)
{
    fclose(embedding->table);
    fclose(embedding->packed);
    size_t room = (embedding->packed_size + 2) / 3 * 4 + 1;
    char *text = allocate(room, 1);
    b64_ntop((unsigned char *)embedding->packed_bytes, embedding->packed_size, text, room);
    fprintf(embedding->out, "<script type=\"text/plain\" id=\"table%zu\">%s</script>\n",
            embedding->table_count++, text);
    free(text);
    free(embedding->packed_bytes);
}
