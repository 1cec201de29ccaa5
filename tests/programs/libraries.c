// SPDX-License-Identifier: GPL-2.0-or-later
// Loads, calls and unloads two libraries in turn, at one address. With "replace" both have one
// path too. Built with -DNAME=alpha -DCOST=1000 and the like, this file is such a library.
#include <dlfcn.h>

#include "posix.h"

#ifdef NAME
#define EXPANDED_LEAF(name, cost) LEAF(name, cost)
EXPANDED_LEAF(NAME, COST)
#else
#ifndef CALLS
#define CALLS 1
#endif

FN void *use(const char *path, const char *name, int replace)
{
    if (replace) {
        unlink("lib.so");
        REQUIRE(link(path, "lib.so") == 0);
        path = "./lib.so";
    }
    void *library = dlopen(path, RTLD_NOW);
    REQUIRE(library);
    void (*function)(void) = dlsym(library, name);
    REPEAT(CALLS) function();
    dlclose(library);
    return function;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 4);
    REPEAT(5)
    {
        void *first = use("./lib1.so", argv[2], MODE("replace"));
        REQUIRE(use("./lib2.so", argv[3], MODE("replace")) == first);
    }
}
#endif
