// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/long_names.h"

#include "pub_tool_libcsetjmp.h"

extern int cplus_demangle_v3_callback(const char *, int, void (*)(const char *, SizeT, void *),
                                      void *);
extern void vgModuleLocal_call_on_new_stack_0_1(Addr, Addr, void (*)(Word), Word)
    __attribute__((noreturn));

enum { WITH_PARAMETERS = 1, WITH_QUALIFIERS = 2, WITHOUT_LIMIT = 1 << 18 }; // the demangler's
enum { LONGEST_FOR_CORE = 1024, LONGEST_MANGLED = 1 << 18, LONGEST_DEMANGLED = 1 << 20 };
// The demangler recurses at most once for each byte, and then to a fixed depth when it prints.
enum { STACK_PER_BYTE = 512, STACK_FOR_PRINTING = 1 << 21 };

static XArray *text;
static const HChar *mangled;
static Bool has_succeeded;
static VG_MINIMAL_JMP_BUF(way_back);

static void append(const char *piece, SizeT size, void *closure UNUSED)
{
    VG_(addBytesToXA)(text, piece, (Word)size);
    if (VG_(sizeXA)(text) > LONGEST_DEMANGLED)
        VG_MINIMAL_LONGJMP(way_back);
}

static void demangle_and_leave(Word flags)
{
    has_succeeded = cplus_demangle_v3_callback(mangled, (int)flags, append, NULL) != 0;
    VG_MINIMAL_LONGJMP(way_back);
}

// After a failure, the text is what had been printed until then.
static NEVER_INLINE void demangle(Addr stack_end, Word flags)
{
    VG_(dropTailXA)(text, VG_(sizeXA)(text));
    has_succeeded = False;
    if (!VG_MINIMAL_SETJMP(way_back))
        vgModuleLocal_call_on_new_stack_0_1(stack_end, 0, demangle_and_leave,
                                            flags | WITH_QUALIFIERS | WITHOUT_LIMIT);
    VG_(addToXA)(text, "");
}

// Without its parameters, a name is also printed without its result.
static Bool abbreviate(Addr stack_end)
{
    demangle(stack_end, 0);
    Word length = (Word)VG_(strcspn)(VG_(indexXA)(text, 0), "<");
    VG_(dropTailXA)(text, VG_(sizeXA)(text) - length);
    UInt hash = 0;
    for (const HChar *at = mangled; *at; at++)
        hash = hash * 31 + (UChar)*at;
    VG_(xaprintf)(text, "<#%08x>(...)", hash);
    VG_(addToXA)(text, "");
    return length > 0;
}

const HChar *core_demangle_long(const HChar *name)
{
    SizeT length = VG_STREQN(2, name, "_Z") ? VG_(strlen)(name) : 0;
    if (length <= LONGEST_FOR_CORE || length > LONGEST_MANGLED)
        return name;
    if (!text)
        text = NEW_ARRAY(HChar);
    mangled = name;
    SizeT size = STACK_FOR_PRINTING + length * STACK_PER_BYTE;
    HChar *stack = VG_(malloc)("arcgrind.demangler", size);
    Addr stack_end = VG_ROUNDDN(stack + size, 16);
    demangle(stack_end, WITH_PARAMETERS);
    Bool has_name = has_succeeded || abbreviate(stack_end);
    VG_(free)(stack);
    return has_name ? VG_(indexXA)(text, 0) : name;
}
