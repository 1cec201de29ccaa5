// SPDX-License-Identifier: GPL-2.0-or-later
// Rank r calls solve 10 (r + 1) times.
#include <mpi.h>

static volatile int sink;

static void solve(void)
{
    for (int i = 0; i < 1000; i++)
        sink += i;
}

int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 10 * (rank + 1); i++)
        solve();
    return MPI_Finalize();
}
