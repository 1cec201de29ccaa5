// SPDX-License-Identifier: GPL-2.0-or-later
// main calls branch 3 times, and branch calls leaf 10 times. square is inlined into leaf.
static volatile int sink;

static inline __attribute__((always_inline)) int square(int n)
{
    return n * n;
}

static void leaf(int n)
{
    sink += square(n);
}

static void branch(void)
{
    for (int i = 0; i < 10; i++)
        leaf(i);
}

int main(void)
{
    for (int i = 0; i < 3; i++)
        branch();
    return 0;
}
