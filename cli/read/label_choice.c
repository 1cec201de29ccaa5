// SPDX-License-Identifier: GPL-2.0-or-later
#include "read/label_choice.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "select/labels.h"

#include <stdlib.h>

const char *label_choice;

typedef struct {
    Name label;
    uint64_t count;
} CallCount;

LabelChooser label_chooser_new(void)
{
    return (LabelChooser){.calls = map_new(sizeof(Name), sizeof(CallCount))};
}

bool label_chooser_wants(LabelChooser *chooser, const Part *part)
{
    if (!label_choice || !part->label)
        return !label_choice;
    CallCount *calls = map_get(&chooser->calls, &part->label);
    char *suffix =
        string_format(" #%s", part->label_calls == 1 ? number_plain(++calls->count).text : "rest");
    bool is_wanted =
        labels_closeness(label_choice, (LabelName){part->label, suffix, part->is_label_a_function});
    free(suffix);
    chooser->has_matched |= is_wanted;
    return is_wanted;
}

bool label_chooser_check(const LabelChooser *chooser, const char *name)
{
    if (!label_choice || chooser->has_matched)
        return true;
    if (chooser->calls.count == 0) {
        message("%s has no labels from --bench or CALLGRIND_DUMP_STATS_AT", name);
    } else {
        message("no label matches '%s'; %s has:", label_choice, name);
        names_list_in_message(&chooser->calls);
    }
    return false;
}
