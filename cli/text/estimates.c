// SPDX-License-Identifier: GPL-2.0-or-later
#include "text/estimates.h"

#include <stdio.h>

Number estimates_mark(Number number, bool is_estimate)
{
    Number marked;
    snprintf(marked.text, sizeof marked.text, "~%.*s", (int)sizeof marked.text - 2, number.text);
    return is_estimate ? marked : number;
}

Number estimates_calls(Calls calls)
{
    return estimates_mark(number_grouped(calls.count), calls.is_estimate);
}
