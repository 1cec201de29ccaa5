// SPDX-License-Identifier: GPL-2.0-or-later
// Four threads work inside and outside measured, while main waits for them inside it.
#include "posix.h"

LEAF(inside, 400000)
LEAF(outside, 400000)

THREAD(body);

FN void measured(int count)
{
    pthread_t threads[4];
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, body, NULL);
    inside();
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

THREAD(body)
{
    outside();
    measured(0);
    outside();
    return NULL;
}

int main(void)
{
    measured(4);
}
