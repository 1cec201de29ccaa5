// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/reader_producers.h"

#include "base/memory.h"
#include "base/text.h"

#include <fnmatch.h>
#include <string.h>

static Producer producer_named(const char *creator)
{
    static const struct {
        const char *prefix;
        Producer producer;
    } creators[] = {
        {"callgrind-", PRODUCER_CALLGRIND}, {"arcgrind", PRODUCER_ARCGRIND},
        {"xdebug", PRODUCER_XDEBUG},        {"stackprof", PRODUCER_STACKPROF},
        {"yappi", PRODUCER_YAPPI},
    };
    for (size_t i = 0; i < COUNT_OF(creators); i++) {
        if (text_after(creator, creators[i].prefix))
            return creators[i].producer;
    }
    return PRODUCER_OTHER;
}

static bool is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

// Cachegrind, pprof and early Xdebug do not sign their files, but each opens in its own way.
void reader_recognise_producer(Reader *reader, const char *key, const char *value)
{
    size_t index = reader->header_line_count++;
    bool is_cachegrind_key =
        is(key, "desc") || is(key, "cmd") || is(key, "events") || is(key, "summary");
    if (is(key, "creator"))
        reader->producer = producer_named(value);
    else if (index == 0 && (is(key, "cmd") || (is(key, "desc") && text_after(value, "I1 cache:"))))
        reader->producer = PRODUCER_CACHEGRIND;
    else if (index == 0 && is(key, "version") && is(value, "0.9.6"))
        reader->producer = PRODUCER_XDEBUG;
    else if (index == 1 && is(key, "events") && fnmatch("*(*)", value, 0) == 0 &&
             reader->positions == (INSTR_POSITIONS | LINE_POSITIONS))
        reader->producer = PRODUCER_PPROF;
    else if (reader->producer == PRODUCER_CACHEGRIND && !is_cachegrind_key)
        reader->producer = PRODUCER_UNNAMED;
}

bool reader_has_plain_names(const Reader *reader)
{
    return reader->producer == PRODUCER_XDEBUG || reader->producer == PRODUCER_PPROF ||
           reader->producer == PRODUCER_STACKPROF || reader->producer == PRODUCER_YAPPI;
}
