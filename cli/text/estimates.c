// SPDX-License-Identifier: GPL-2.0-or-later
#include "text/estimates.h"

#include <stdio.h>

Number estimates_calls(Calls calls)
{
    Number number = number_grouped(calls.count);
    Number marked;
    snprintf(marked.text, sizeof marked.text, "~%.*s", (int)sizeof marked.text - 2, number.text);
    return calls.is_estimate ? marked : number;
}
