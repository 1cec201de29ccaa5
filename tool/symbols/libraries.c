// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/libraries.h"

#include "pub_tool_seqmatch.h"

static Bool fits_any(const HChar *const *patterns, const Name *name)
{
    while (*patterns && !VG_(string_match)(*patterns, name->text))
        patterns++;
    return *patterns != NULL;
}

Bool libraries_have_object(const Name *path)
{
    static const HChar *const objects[] = {
        "*/libc.so*", "*/libm.so*",       "*/libstdc++.so*", "*/libc++*.so*", "*/libgcc_s.so*",
        "*/ld-*.so*", "*/libpthread.so*", "*/libstd-*.so",   "*/vgpreload_*", NULL};
    return fits_any(objects, path);
}

// Where the file is known it decides, since a program may have a std::hash of its own.
Bool libraries_have_function(const Name *function, const Name *file)
{
    static const HChar *const files[] = {"*/include/c++/*",
                                         "/usr/include/*/bits/*",
                                         "*/lib/gcc/*",
                                         "*/lib/clang/*",
                                         "/rustc/*",
                                         "/rust/deps/*",
                                         "library/*",
                                         "*/lib/rustlib/*",
                                         NULL};
    static const HChar *const names[] = {"std::*",  "__gnu_cxx::*", "core::*",     "alloc::*",
                                         "<std::*", "<core::*",     "<alloc::*",   "hashbrown::*",
                                         "__rust*", "__rdl_*",      "void std::*", NULL};
    return file && file != names_unknown() ? fits_any(files, file) : fits_any(names, function);
}
