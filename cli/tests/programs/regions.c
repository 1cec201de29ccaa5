// SPDX-License-Identifier: GPL-2.0-or-later
// OpenMP with a known work and critical path, in units of 100,000 instructions.
#include <omp.h>

#include "spend.h"

static void branch(int depth)
{
    for (int i = 0; depth > 0 && i < 2; i++) {
#pragma omp task
        branch(depth - 1);
    }
#pragma omp taskwait
    spend(1);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1) {
#pragma omp parallel num_threads(3)
#pragma omp single
        branch(3);
        return 0;
    }
    for (int round = 0; round < 2; round++) {
        spend(2);
#pragma omp parallel num_threads(3)
        {
            spend(1 + omp_get_thread_num());
#pragma omp barrier
            spend(omp_get_thread_num() == 1 ? 4 : 1);
#pragma omp critical
            spend(1);
        }
    }
    spend(2);
    return 0;
}
