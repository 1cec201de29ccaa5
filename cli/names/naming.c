// SPDX-License-Identifier: GPL-2.0-or-later
#include "names/naming.h"

#include "names/spelling.h"

int naming_style = NAMES_FITTED;

Name naming_show(Name function)
{
    return naming_style == NAMES_SHORT ? spelling_brief(function) : function;
}

Name naming_show_briefly(Name function)
{
    return naming_style == NAMES_FULL ? function : spelling_brief(function);
}

char *naming_fit(const char *caption, size_t width)
{
    return spelling_shorten(caption, naming_style == NAMES_FULL ? SIZE_MAX : width);
}
