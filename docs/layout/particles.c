// SPDX-License-Identifier: GPL-2.0-or-later
// The example of docs/layout.md. With -DSPLIT, what advance() needs has an array of its own.
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 100000, STEPS = 20 };

#ifndef SPLIT
struct particle {
    float x, y;
    char name[64];
    float vx, vy;
    double history[6];
};
#else
struct particle {
    float x, y, vx, vy;
};
struct details {
    char name[64];
    double history[6];
};
#endif

__attribute__((noinline)) static void advance(struct particle *p)
{
    for (int i = 0; i < COUNT; i++) {
        p[i].x += p[i].vx;
        p[i].y += p[i].vy;
    }
}

int main(void)
{
    struct particle *particles = calloc(COUNT, sizeof *particles);
#ifndef SPLIT
    struct particle *details = particles;
#else
    struct details *details = calloc(COUNT, sizeof *details);
#endif
    if (!particles || !details)
        abort();
    for (int i = 0; i < COUNT; i++) {
        particles[i].vx = 1;
        details[i].name[0] = 'p';
    }
    for (int step = 0; step < STEPS; step++)
        advance(particles);
    printf("%s is at %g\n", details[7].name, particles[7].x);
    exit(0);
}
