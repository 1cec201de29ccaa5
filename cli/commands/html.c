// SPDX-License-Identifier: GPL-2.0-or-later
// arcgrind html and arcgrind flame: a whole profile as one page to share. The second opens at the
// flame graph, and also reads folded stacks.
#include "commands/commands.h"

#include "base/message.h"
#include "base/output.h"
#include "html/profile_page.h"

#include <stdlib.h>

static int write_page(const Command *command, int argc, char **argv)
{
    Hiding hiding = {0};
    PageSettings settings = {.hiding = &hiding, .is_flame = command == &flame_command};
    const char *path = NULL;
    List base = {0};
    const Option options[] = {
        OUTPUT_OPTION(&path),
        BASE_OPTION(&base),
        {"title", 0, "TEXT", option_text, &settings.title,
         "the page's title (default: the file's name)"},
        {"event", 'e', "NAME,...", option_text, &settings.events,
         "open with this event, and offer these formulas"},
        NO_SOURCE_OPTION(&settings.lacks_source),
        SOURCE_DIRECTORY_OPTION(&settings.directories),
        LABEL_OPTION,
        HIDE_OPTION(&hiding),
        NAMES_OPTION,
        {0},
    };
    settings.files = options_parse(command, options, argc, argv);
    settings.base = (Operands){base.items, base.count};
    if (!path)
        options_fail(command, "expected -o OUT");
    output_check_apart(path, settings.files.items);
    output_check_apart(path, base.items);

    bool is_written = profile_page_write(path, &settings);
    hiding_finish(&hiding);
    list_free(&settings.directories);
    list_free(&base);
    return is_written ? EXIT_SUCCESS : EXIT_TROUBLE;
}

static int html(int argc, char **argv)
{
    return write_page(&html_command, argc, argv);
}

static int flame(int argc, char **argv)
{
    return write_page(&flame_command, argc, argv);
}

const Command flame_command = {"flame", "-o OUT FILE...",
                               "Draw a flame graph from profiles or folded stacks",
                               "-o flame.html --base=old.out new.out", flame};

const Command html_command = {"html", "-o OUT FILE...",
                              "Write a profile as one page to browse and share",
                              "-o profile.html --base=old.out new.out", html};
