// SPDX-License-Identifier: GPL-2.0-or-later
#include "html/flame_page.h"

#include "base/escape.h"
#include "names/naming.h"
#include "html/page.h"

#include <inttypes.h>

extern const char *const flame_html[], *const flame_css[], *const flame_js[];

typedef struct {
    const Stacks *stacks;
    const char *title;
} Flame;

// As a string, since JavaScript's numbers are exact only up to 2^53.
static void write_amount(FILE *out, Amount amount)
{
    fprintf(out, ",\"%" PRIu64, amount.whole);
    if (amount.billionths > 0)
        fprintf(out, ".%09" PRIu64, amount.billionths);
    fputc('"', out);
}

// Each frame is its parent's number, its name's number, and its self cost in each run.
static void write_frames(FILE *out, const Stacks *stacks, Map *names)
{
    for (size_t i = 0; i < stacks->frames.count; i++) {
        const Frame *frame = map_at(&stacks->frames, i);
        fprintf(out, "%s[%zu,%" PRIu32, i ? ",\n" : "", i ? frame->key.parent : 0,
                map_number(names, &frame->key.name));
        write_amount(out, frame->self[RUN_NEW]);
        if (stacks->is_comparison)
            write_amount(out, frame->self[RUN_BASE]);
        fputc(']', out);
    }
}

static void write_names(FILE *out, const char *key, const Map *names, Name (*spell)(Name name))
{
    fprintf(out, "],\n\"%s\": [\n", key);
    for (size_t i = 0; i < names->count; i++) {
        fputs(i ? ",\n" : "", out);
        escape_json(out, spell(*(Name *)map_at(names, i)));
    }
}

static void write_data(FILE *out, void *data)
{
    const Flame *flame = data;
    Map names = map_new(sizeof(Name), sizeof(Name));
    fputs(PAGE_DATA_START "{\"title\": ", out);
    escape_json(out, flame->title);
    fputs(",\n\"frames\": [\n", out);
    write_frames(out, flame->stacks, &names);
    write_names(out, "names", &names, naming_show);
    write_names(out, "briefs", &names, naming_show_briefly);
    fputs("]}\n" PAGE_DATA_END, out);
    map_clear(&names);
}

void flame_page_write(const char *path, const Stacks *stacks, const char *title)
{
    page_write(path, (PageText){flame_html, flame_css, flame_js}, write_data,
               &(Flame){stacks, title});
}
