// SPDX-License-Identifier: GPL-2.0-or-later
// Prints its pid, then answers each line of input until there is no more.
#include <stdio.h>
#include <unistd.h>

static void handle(void)
{
    puts("done");
    fflush(stdout);
}

static void serve(void)
{
    printf("%d\n", (int)getpid());
    fflush(stdout);
    while (getchar() != EOF)
        handle();
}

int main(void)
{
    serve();
    return 0;
}
