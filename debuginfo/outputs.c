// SPDX-License-Identifier: GPL-2.0-or-later
#include "debuginfo/outputs.h"

#include "debuginfo/containers.h"
#include "debuginfo/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define DIGITS "0123456789"

static const char *patterns[2];

void outputs_configure(const char *profile_pattern, const char *stacks_pattern)
{
    patterns[0] = profile_pattern;
    patterns[1] = stacks_pattern;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// The rest of the path if it starts as the pattern does up to `end`; otherwise NULL.
static const char *after_match(const char *path, const char *pattern, const char *end)
{
    for (; pattern < end; pattern++) {
        size_t length = *pattern == PID_MARK ? strspn(path, DIGITS) : *path == *pattern;
        // Digits of the pattern's own may follow the id.
        size_t kept = *pattern == PID_MARK ? strspn(pattern + 1, DIGITS) : 0;
        if (length <= kept)
            return NULL;
        path += length - kept;
    }
    return path;
}

static bool is_temporary(const char *name)
{
    if (!starts_with(name, TEMPORARY_PREFIX))
        return false;
    name += strlen(TEMPORARY_PREFIX);
    return strcmp(name + strspn(name, DIGITS "abcdef-"), TEMPORARY_SUFFIX) == 0;
}

static bool belongs_to(const char *path, const char *pattern)
{
    // Such paths lead elsewhere in each process.
    if (*pattern != '/' || starts_with(pattern, "/proc/") || starts_with(pattern, "/dev/fd/") ||
        starts_with(pattern, "/dev/std"))
        return false;
    const char *suffix = after_match(path, pattern, strchr(pattern, '\0'));
    const char *name = after_match(path, pattern, strrchr(pattern, '/') + 1);
    return (suffix && !suffix[strspn(suffix, DIGITS ".p-")]) || (name && is_temporary(name));
}

static bool is_output(const char *path)
{
    return memchr(path, '\0', LONGEST_OUTPUT_PATH) &&
           (belongs_to(path, patterns[0]) || belongs_to(path, patterns[1]));
}

// No other link is followed, since the program could aim it at a file that it may not write.
static bool is_own_link(const char *path)
{
    struct stat link;
    return lstat(path, &link) == 0 && S_ISLNK(link.st_mode) && link.st_uid == geteuid();
}

static int read_status(const char *path, OutputStatus *status)
{
    struct stat file = {0};
    bool is_link = is_own_link(path);
    int result = is_link ? stat(path, &file) : lstat(path, &file);
    *status = (OutputStatus){.size = file.st_size,
                             .time = file.st_mtim.tv_sec * 1000000LL + file.st_mtim.tv_nsec / 1000,
                             .mode = file.st_mode,
                             .name_count = file.st_nlink,
                             .is_link = is_link};
    return result;
}

// Returns what the system call does.
static int carry_out(const OutputRequest *request, OutputStatus *status)
{
    int flags =
        (int)request->flags & (O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND | O_NONBLOCK);
    switch (request->action) {
    case OUTPUT_OPEN:
        flags |= O_NOCTTY | (is_own_link(request->path) ? 0 : O_NOFOLLOW);
        return open(request->path, flags, S_IRUSR | S_IWUSR);
    case OUTPUT_REMOVE:
        return unlink(request->path);
    case OUTPUT_RENAME:
        return rename(request->path, request->new_path);
    default:
        return read_status(request->path, status);
    }
}

static void send_result(int socket, OutputResult result, int file)
{
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof file)];
    } control = {.bytes = {0}};
    control.header = (struct cmsghdr){CMSG_LEN(sizeof file), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), &file, sizeof file);
    struct msghdr message = {.msg_iov = &(struct iovec){&result, sizeof result},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = file < 0 ? 0 : sizeof control};
    sendmsg(socket, &message, MSG_NOSIGNAL);
}

void outputs_serve(int socket)
{
    OutputRequest request;
    if (recv(socket, &request, sizeof request, 0) != sizeof request || !is_output(request.path) ||
        (request.action == OUTPUT_RENAME && !is_output(request.new_path)))
        return;
    OutputResult result = {0};
    int returned = carry_out(&request, &result.status);
    int file = request.action == OUTPUT_OPEN ? returned : -1;
    result.error = returned < 0 ? errno : 0;
    send_result(socket, result, file);
    if (file >= 0)
        close(file);
}
