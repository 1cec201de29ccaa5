// SPDX-License-Identifier: GPL-2.0-or-later
// Uses two libraries, with a dump in between. Each is unloaded and deleted before its part ends.
#include <callgrind.h>
#include <dlfcn.h>

#include "known.h"

FN void use(const char *path, const char *name)
{
    void *library = dlopen(path, RTLD_LAZY);
    REQUIRE(library);
    ((void (*)(void))dlsym(library, name))();
    dlclose(library);
    REQUIRE(remove(path) == 0);
}

int main(void)
{
    use("./lib1.so", "alpha");
    CALLGRIND_DUMP_STATS;
    use("./lib2.so", "omega");
}
