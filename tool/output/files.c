// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/output/files.h"

#include "tool/base/syscalls.h"
#include "tool/symbols/helper.h"

typedef struct {
    OutputAction action;
    const HChar *path, *new_path;
    Int flags;
    OutputStatus *status;
} Task;

static Bool has_new_root;

void files_note_new_root(void)
{
    has_new_root = True;
}

Bool files_has_new_root(void)
{
    return has_new_root;
}

static Int read_status(const HChar *path, OutputStatus *status)
{
    struct vg_stat file;
    Int error = syscalls_stat(path, &file);
    *status = (OutputStatus){.size = file.size,
                             .time = (Long)(file.mtime * 1000000 + file.mtime_nsec / 1000),
                             .mode = file.mode,
                             .name_count = file.nlink,
                             .is_link = syscalls_is_link(path)};
    return error;
}

static Int do_here(Task task)
{
    switch (task.action) {
    case OUTPUT_OPEN:
        return syscalls_open(task.path, task.flags);
    case OUTPUT_REMOVE:
        return syscalls_unlink(task.path);
    case OUTPUT_RENAME:
        return syscalls_rename(task.path, task.new_path);
    default:
        return read_status(task.path, task.status);
    }
}

// Returns False if the helper has not tried.
static Bool do_in_helper(Task task, Int *outcome)
{
    static OutputRequest request;
    request.action = task.action;
    request.flags = task.flags;
    // The helper refuses a path that is cut short, since it has no NUL.
    VG_(strncpy)(request.path, task.path, sizeof request.path);
    VG_(strncpy)(request.new_path, task.new_path ? task.new_path : "", sizeof request.new_path);
    OutputResult result;
    Int file;
    if (!helper_act_on_output(&request, &result, &file))
        return False;
    if (task.status)
        *task.status = result.status;
    if (result.error || task.action != OUTPUT_OPEN)
        *outcome = -(Int)result.error;
    else
        *outcome = file >= 0 ? file : -VKI_EMFILE;
    return True;
}

static Int carry_out(Task task)
{
    Int outcome;
    if (has_new_root)
        return do_in_helper(task, &outcome) ? outcome : do_here(task);
    outcome = do_here(task);
    if (outcome == -VKI_EACCES || outcome == -VKI_EPERM)
        do_in_helper(task, &outcome);
    return outcome;
}

Int files_status(const HChar *path, OutputStatus *status)
{
    return carry_out((Task){OUTPUT_STATUS, path, .status = status});
}

Int files_open(const HChar *path, Int flags)
{
    return carry_out((Task){OUTPUT_OPEN, path, .flags = flags});
}

Int files_remove(const HChar *path)
{
    return carry_out((Task){OUTPUT_REMOVE, .path = path});
}

Int files_rename(const HChar *path, const HChar *new_path)
{
    return carry_out((Task){OUTPUT_RENAME, path, .new_path = new_path});
}
