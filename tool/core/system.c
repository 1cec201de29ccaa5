// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/system.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_machine.h"
#include "pub_tool_vkiscnums.h"

extern SysRes VG_(do_syscall)(UWord, RegWord, RegWord, RegWord, RegWord, RegWord, RegWord, RegWord,
                              RegWord);
extern Bool VG_(should_we_trace_this_child)(const HChar *, const HChar **);
extern Bool VG_(clo_trace_children);
extern Int VG_(check_executable)(Bool *, const HChar *, Bool);
extern struct {
    Int fd; // and more
} VG_(log_output_sink);
extern Int VG_(fd_hard_limit);
extern const HChar *VG_(strerror)(UWord);
extern Int VG_(access)(const HChar *, Bool, Bool, Bool);

static ULong syscall_pass;

Int core_hide_file(Int file)
{
    SysRes hidden = core_syscall(__NR_fcntl, file, VKI_F_DUPFD_CLOEXEC, VG_(fd_hard_limit), 0);
    tl_assert(!sr_isError(hidden));
    core_syscall(__NR_close, file, 0, 0, 0);
    return (Int)sr_Res(hidden);
}

Bool core_traces_exec(const HChar *path, const HChar **arguments)
{
    Bool has_any = VG_(am_is_valid_for_client)((Addr)arguments, sizeof *arguments, VKI_PROT_READ) &&
                   *arguments;
    return VG_(should_we_trace_this_child)(path, has_any ? arguments : NULL);
}

void core_set_traces_children(Bool traces)
{
    VG_(clo_trace_children) = traces;
}

Bool core_is_privileged(const HChar *path)
{
    Bool is_privileged = False;
    VG_(check_executable)(&is_privileged, path, False);
    return is_privileged;
}

SysRes core_syscall(UWord number, UWord first, UWord second, UWord third, UWord fourth)
{
    return VG_(do_syscall)(number, first, second, third, fourth, (UInt)syscall_pass,
                           (UInt)(syscall_pass >> 32), 0, 0);
}

void core_set_syscall_pass(ULong pass)
{
    syscall_pass = pass;
}

Bool core_logs_to_terminal(void)
{
    struct vki_termios settings;
    return !sr_isError(
        core_syscall(__NR_ioctl, VG_(log_output_sink).fd, VKI_TCGETS, (UWord)&settings, 0));
}

const HChar *core_error_text(UWord error)
{
    enum { NAME_TOO_LONG = 36, LINK_LOOP = 40, OVER_QUOTA = 122 }; // the core has no text for these
    switch (error) {
    case NAME_TOO_LONG:
        return "File name too long";
    case LINK_LOOP:
        return "Too many levels of symbolic links";
    case OVER_QUOTA:
        return "Disk quota exceeded";
    default:
        return VG_(strerror)(error);
    }
}

Bool core_is_writable(const HChar *path)
{
    return VG_(access)(path, False, True, False) == 0;
}

static VexArchInfo processor_of_core(void)
{
    VexArchInfo processor;
    VG_(machine_get_VexArchInfo)(NULL, &processor);
    return processor;
}

// The core's record is a static variable, and the linker cannot divert the calls that read it in a
// core that was built with LTO. So this looks for it by its contents, among the tool's variables.
Bool core_set_processor_features(UInt features)
{
    extern HChar variables_start[] __asm__("__bss_start"), variables_end[] __asm__("_end");
    VexArchInfo known = processor_of_core();
    for (Addr at = VG_ROUNDUP(variables_start, sizeof(Addr));
         at + sizeof known <= (Addr)variables_end; at += sizeof(Addr)) {
        VexArchInfo *found = (VexArchInfo *)at;
        if (found->hwcaps != known.hwcaps || found->endness != known.endness ||
            found->hwcache_info.caches != known.hwcache_info.caches)
            continue;
        found->hwcaps = features;
        if (processor_of_core().hwcaps == features)
            return True;
        found->hwcaps = known.hwcaps;
    }
    return False;
}
