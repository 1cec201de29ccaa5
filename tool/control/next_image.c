// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/next_image.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/options.h"
#include "tool/base/syscalls.h"
#include "tool/core/system.h"

#include <elf.h>

static Bool has_stopped_tracing;

static Bool exists(const HChar *path)
{
    struct vg_stat status;
    return syscalls_stat(path, &status) == 0;
}

// A search of PATH tries many files that do not exist, and none of them needs a part.
static Name *path_of(UInt number, const UWord *arguments)
{
    const HChar *path = (const HChar *)arguments[number == __NR_execveat];
    if (!VG_(am_is_valid_for_client)((Addr)path, 1, VKI_PROT_READ))
        return NULL;
    if (number == __NR_execveat && *path != '/' && (Int)arguments[0] != VKI_AT_FDCWD)
        return names_format("/proc/self/fd/%d%s%s", (Int)arguments[0], *path ? "/" : "", path);
    return exists(path) ? names_intern(path) : NULL;
}

// Valgrind's launcher chooses the tool by the program's machine, and gives up if there is none.
static Bool lacks_tool_for(const HChar *path)
{
    static const struct {
        UInt class, machine;
        const HChar *name;
    } platforms[] = {{ELFCLASS64, EM_X86_64, "amd64"},
                     {ELFCLASS32, EM_386, "x86"},
                     {ELFCLASS64, EM_AARCH64, "arm64"}};
    Elf32_Ehdr header = {0}; // starts as that of 64 bits does
    Int file = syscalls_open(path, VKI_O_RDONLY | VKI_O_NONBLOCK);
    if (file < 0)
        return False;
    syscalls_read(file, &header, sizeof header);
    syscalls_close(file);
    if (VG_(memcmp)(header.e_ident, ELFMAG, SELFMAG) != 0)
        return False;
    for (UInt i = 0; i < COUNT_OF(platforms); i++)
        if (header.e_ident[EI_CLASS] == platforms[i].class &&
            header.e_machine == platforms[i].machine)
            return !exists(
                names_format("%s/arcgrind-%s-linux", VG_(libdir), platforms[i].name)->text);
    return True;
}

static Bool is_valgrind(const HChar *path)
{
    return VG_STREQ(VG_(basename)(path), "valgrind") ||
           VG_STREQ(VG_(basename)(path), "valgrind.bin");
}

NextImage next_image_prepare(UInt number, const UWord *arguments)
{
    Bool is_exec = number == __NR_execve || number == __NR_execveat;
    NextImage next = {is_exec ? path_of(number, arguments) : NULL, IMAGE_TRACED};
    if (!next.path)
        return next;
    const HChar *path = next.path->text;
    if (!core_traces_exec(path, (const HChar **)arguments[number == __NR_execve ? 1 : 2])) {
        next.fate = IMAGE_UNTRACED;
    } else if (core_is_privileged(path) || is_valgrind(path) || lacks_tool_for(path)) {
        next.fate = IMAGE_NATIVE;
        has_stopped_tracing = True;
        core_set_traces_children(False);
    }
    if (next.fate != IMAGE_TRACED && !options.inherited.is_child &&
        VG_(getpid)() == options.inherited.first_pid)
        VG_(umsg)("Warning: the program goes on as %s, which is not profiled. %s\n", path,
                  next.fate == IMAGE_NATIVE ? "Valgrind cannot run it."
                                            : "Use --trace-children=yes to follow it.");
    return next;
}

void next_image_cancel(void)
{
    if (has_stopped_tracing)
        core_set_traces_children(True);
    has_stopped_tracing = False;
}
