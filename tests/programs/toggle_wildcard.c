// SPDX-License-Identifier: GPL-2.0-or-later
// bench_outer calls bench_inner, and both match bench_*.
#include "known.h"

LEAF(outer_work, 1000)
LEAF(inner_work, 100000)
LEAF(outside, 1000)
NAKED(bench_inner, "call inner_work; ret")
NAKED(bench_outer, "call outer_work; call bench_inner; call outer_work; ret")

int main(void)
{
    outside();
    bench_outer();
    outside();
}
