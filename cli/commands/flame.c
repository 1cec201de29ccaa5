// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind flame: a flame graph from the stacks of profiles, or from folded stacks.
#include "commands/commands.h"

#include "base/message.h"
#include "base/output.h"
#include "read/reader.h"
#include "html/flame_page.h"

#include <stdlib.h>

static bool add_run(Stacks *stacks, char *const *paths, size_t count, Run run)
{
    for (size_t i = 0; i < count; i++) {
        if (!reader_is_placeholder(paths, count, i) && !stacks_add_file(stacks, paths[i], run))
            return false;
    }
    if (!stacks_have_cost(stacks, run))
        message("%s holds no stack with a cost", paths[0]);
    return stacks_have_cost(stacks, run);
}

static int flame(int argc, char **argv)
{
    const char *path = NULL;
    const char *title = NULL;
    const char *event = NULL;
    List base = {0};
    Hiding hiding = {0};
    const Option options[] = {
        OUTPUT_OPTION(&path),
        EVENT_OPTION(&event),
        HIDE_OPTION(&hiding),
        NAMES_OPTION,
        {"base", 0, "OLD", option_list, &base, "colour by the change since OLD; may be repeated"},
        {"title", 0, "TEXT", option_text, &title, "the page's title (default: the file's name)"},
        {0},
    };
    Operands files = options_parse(&flame_command, options, argc, argv);
    if (!path)
        options_fail(&flame_command, "expected -o OUT");
    output_check_apart(path, files.items);
    output_check_apart(path, base.items);

    Stacks stacks = stacks_new(base.count > 0, event, &hiding);
    bool is_read = add_run(&stacks, files.items, files.count, RUN_NEW) &&
                   (base.count == 0 || add_run(&stacks, base.items, base.count, RUN_BASE));
    hiding_finish(&hiding);
    if (is_read)
        flame_page_write(path, &stacks, title ? title : files.items[0]);
    stacks_free(&stacks);
    list_free(&base);
    return is_read ? EXIT_SUCCESS : EXIT_TROUBLE;
}

const Command flame_command = {"flame", "-o OUT FILE...",
                               "Draw a flame graph from profiles or folded stacks",
                               "-o flame.html --base=old.out new.out", flame};
