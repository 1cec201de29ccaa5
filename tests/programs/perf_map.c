// SPDX-License-Identifier: GPL-2.0-or-later
// Generates functions and lists them in a perf map, as a JIT does. It leaves a link to the map,
// so that it can be removed.
#include "posix.h"

static FILE *map;

FN void describe(const unsigned char *code, int size, const char *name)
{
    fprintf(map, "%lx %x %s\n", (unsigned long)code, size, name);
    fflush(map);
}

FN void emit(unsigned char *code, int size)
{
    memset(code, 0x90, size - 1);
    code[size - 1] = 0xc3;
}

FN void run(void *code)
{
    REPEAT(10)((void (*)(void))code)();
}

int main(void)
{
    char path[64];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    REQUIRE((map = fopen(path, "w")) && symlink(path, "map") == 0);
    unsigned char *code = map_memory(PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);

    // A real map is long, and most of it is never run.
    REPEAT(20000) fprintf(map, "%lx 20 unused %ld\n", 0x70000000 + 64 * left, left);
    emit(code, 10);
    describe(code, 10, "JS:*first app.js:1:2");
    run(code);

    fputs("this line is not an entry\n\n", map);
    emit(code + 64, 20);
    describe(code + 64, 20, "JS:added");
    run(code + 64);

    emit(code, 40);
    describe(code, 40, "JS:replacement");
    run(code);

    // This one falls into the next.
    emit(code + 128, 8);
    describe(code + 128, 3, "JS:head");
    describe(code + 131, 5, "JS:tail");
    run(code + 128);
}
