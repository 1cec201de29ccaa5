// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/origin.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

bool origin_read_comment(Origin *origin, const char *line)
{
    const struct {
        const char *prefix;
        uint64_t *number;
    } numbers[] = {{"# process=", &origin->process},
                   {"# parent=", &origin->parent},
                   {"# sequence=", &origin->sequence},
                   {"# children=", &origin->children}};
    const char *value = NULL;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if ((value = text_after(line, numbers[i].prefix)))
            return parse_number(value, numbers[i].number);
    }
    if ((value = text_after(line, "# exec="))) {
        origin->unseen_kind = run_facts_scan_kind(&value);
        origin->unseen_program = name_of(value);
    }
    origin->starts_main_file |= strcmp(line, MAIN_FILE_COMMENT) == 0;
    origin->ends_image |= strcmp(line, "# ends-image") == 0;
    return true;
}

void origin_read_description(Origin *origin, const char *value)
{
    static const char marker[] = ", run ";
    const char *id = text_after(value, "Timerange:") ? strstr(value, marker) : NULL;
    if (id)
        origin->run = name_of(id + strlen(marker));
}
