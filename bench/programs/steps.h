// SPDX-License-Identifier: GPL-2.0-or-later
#ifndef ARCGRIND_BENCH_STEPS_H
#define ARCGRIND_BENCH_STEPS_H

unsigned long shift_bits(unsigned long state);
unsigned long multiply_bits(unsigned long state);

#endif
