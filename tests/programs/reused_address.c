// SPDX-License-Identifier: GPL-2.0-or-later
// One call site calls generated code, and then a library that is loaded at the same address.
#include <dlfcn.h>

#include "posix.h"

void run(void *code);
ASM_FN(run, "call *%rdi; ret");

int main(void)
{
    void *library = dlopen("./libcallee.so", RTLD_NOW);
    REQUIRE(library);
    unsigned char *code = dlsym(library, "work"), *page = code - (size_t)code % PAGE;
    dlclose(library);

    int everything = PROT_READ | PROT_WRITE | PROT_EXEC;
    REQUIRE(mmap(page, PAGE, everything, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == page);
    *code = 0xc3;
    run(code);
    munmap(page, PAGE);

    REQUIRE(dlsym(dlopen("./libcallee.so", RTLD_NOW), "work") == code);
    REPEAT(2) run(code);
}
