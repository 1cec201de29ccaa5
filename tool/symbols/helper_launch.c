// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/helper_launch.h"

#include "debuginfo/protocol.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_vkiscnums.h"
#include "tool/core/debug_info.h"
#include "tool/core/system.h"
#include "tool/base/names.h"
#include "tool/base/sockets.h"

// Links to the tool, under any name, lead to its real directory. A copy may lie among Valgrind's.
static const HChar *find_helper(void)
{
    HChar tool[VKI_PATH_MAX] = "";
    VG_(readlink)("/proc/self/exe", tool, sizeof tool - 1);
    const HChar *beside = names_format("%s/" HELPER_NAME, VG_(dirname)(tool))->text;
    struct vg_stat status;
    return sr_isError(VG_(stat)(beside, &status))
               ? names_format("%s/" HELPER_NAME, VG_(libdir))->text
               : beside;
}

static void tell_failure(Int socket, const HChar *path, SysRes result)
{
    const Name *text = names_format("cannot run %s: %s", path, core_error_text(sr_Err(result)));
    socket_send(socket, text->text, VG_(strlen)(text->text), -1);
}

// LD_PRELOAD and its like are meant for the program.
static HChar **helper_environment(void)
{
    XArray *variables = NEW_ARRAY(HChar *);
    for (HChar **variable = VG_(client_envp); *variable; variable++)
        if (!VG_STREQN(3, *variable, "LD_"))
            VG_(addToXA)(variables, variable);
    VG_(addToXA)(variables, &(HChar *){NULL});
    return VG_(indexXA)(variables, 0);
}

static void become_helper(Int socket, const HChar *const *arguments)
{
    const HChar *path = arguments[0];
    for (Int standard = 0; standard <= 2; standard++)
        VG_(dup2)(socket, standard);
    tell_failure(
        socket, path,
        core_syscall(__NR_execve, (UWord)path, (UWord)arguments, (UWord)helper_environment(), 0));
}

// The end of such a child sends no signal, and a plain wait() does not know of it.
// qemu-user can make only the usual kind.
static SysRes fork_silently(void)
{
    SysRes child = core_syscall(__NR_clone, 0, 0, 0, 0);
    Bool is_refused = sr_isError(child) && sr_Err(child) == VKI_EINVAL;
    return is_refused ? core_syscall(__NR_clone, VKI_SIGCHLD, 0, 0, 0) : child;
}

static void wait_for_child(Int child)
{
    VG_(waitpid)(child, &(Int){0}, __VKI_WALL);
}

// The helper's parent. It ends at once, so that the system adopts the helper, unless that would be
// the program itself: the first process of a container.
static void launch_and_leave(Int socket, const HChar *const *arguments, Bool stays)
{
    core_syscall(__NR_setsid, 0, 0, 0, 0);
    SysRes helper = fork_silently();
    if (sr_isError(helper))
        tell_failure(socket, arguments[0], helper);
    else if (sr_Res(helper) == 0)
        become_helper(socket, arguments);
    else if (stays && !sr_isError(core_syscall(__NR_close_range, 0, ~0U, 0, 0)))
        wait_for_child((Int)sr_Res(helper));
    core_syscall(__NR_exit_group, 0, 0, 0, 0);
}

static void use_sockets_and_leave(void)
{
    Int ends[2] = {-1, -1};
    VG_(prctl)(VKI_PR_SET_DUMPABLE, 0, 0, 0, 0);
    socket_pair(SOCKET_PACKETS, ends);
    socket_send(ends[0], "", 1, -1);
    socket_end_sending(ends[0]);
    socket_is_ready(ends[1], SOCKET_READ, 0);
    socket_receive(ends[1], &(HChar){0}, 1, &(Int){0});
    core_syscall(__NR_exit_group, 0, 0, 0, 0);
}

// The only way to learn what a filter forbids is to try, in a process that may be killed for it.
Bool helper_can_be_reached(void)
{
    enum { GET_SECCOMP = 21 };
    Int status = 0;
    if (VG_(prctl)(GET_SECCOMP, 0, 0, 0, 0) != VKI_SECCOMP_MODE_FILTER)
        return True;
    SysRes child = fork_silently();
    if (!sr_isError(child) && sr_Res(child) == 0)
        use_sockets_and_leave();
    if (!sr_isError(child))
        VG_(waitpid)((Int)sr_Res(child), &status, __VKI_WALL);
    return status == 0;
}

void helper_launch(Int socket, const HChar *profile_pattern, const HChar *stacks_pattern)
{
    const HChar *path = find_helper();
    const HChar *arguments[ARGUMENT_COUNT + 1] = {
        path,
        [ARGUMENT_VERSION] = ARCGRIND_VERSION,
        [ARGUMENT_EXTRA_PATH] = core_extra_debuginfo_path(),
        [ARGUMENT_DEBUGINFOD] = core_allows_debuginfod() ? "yes" : "no",
        [ARGUMENT_PROFILE] = profile_pattern,
        [ARGUMENT_STACKS] = stacks_pattern};
    Bool is_first_process = VG_(getpid)() == 1;
    Int adopts_orphans = 0;
    VG_(prctl)(VKI_PR_GET_CHILD_SUBREAPER, (UWord)&adopts_orphans, 0, 0, 0);
    VG_(prctl)(VKI_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0);
    SysRes parent = fork_silently();
    if (sr_isError(parent))
        tell_failure(socket, path, parent);
    else if (sr_Res(parent) == 0)
        launch_and_leave(socket, arguments, is_first_process);
    else if (!is_first_process)
        wait_for_child((Int)sr_Res(parent));
    VG_(prctl)(VKI_PR_SET_CHILD_SUBREAPER, adopts_orphans, 0, 0, 0);
}
