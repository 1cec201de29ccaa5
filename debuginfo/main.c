// SPDX-License-Identifier: GPL-2.0-or-later
// The helper that reads DWARF for the tool, which starts it. protocol.h says how they talk.
// The first thread only takes notices, so it sees the run end even while the others are busy.
#include "debuginfo/cache_files.h"
#include "debuginfo/channel.h"
#include "debuginfo/debug_files.h"
#include "debuginfo/objects.h"
#include "debuginfo/outputs.h"
#include "debuginfo/protocol.h"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

static Map marks;

// The descriptor that comes with the notice is -1 if there is none.
static bool receive(Notice *notice, int *descriptor)
{
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(int))];
    } control;
    struct msghdr message = {.msg_iov = &(struct iovec){notice, sizeof *notice},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (recvmsg(SHARED_SOCKET, &message, 0) != sizeof *notice)
        return false;
    *descriptor = -1;
    if (CMSG_FIRSTHDR(&message))
        memcpy(descriptor, CMSG_DATA(&control.header), sizeof *descriptor);
    return true;
}

typedef struct {
    void (*serve)(int socket);
    int socket;
} Service;

static void *run_service(void *argument)
{
    Service *service = argument;
    service->serve(service->socket);
    close(service->socket);
    free(service);
    return NULL;
}

static void start_service(void (*serve)(int), int socket)
{
    Service *service = allocate(sizeof *service);
    *service = (Service){serve, socket};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_service, service) == 0) {
        pthread_detach(thread);
    } else {
        close(socket);
        free(service);
    }
}

static void set_mark(uint64_t number)
{
    *map_slot(&marks, number) = &marks;
}

// exit() would tidy up under the other threads.
static _Noreturn void finish(void)
{
    cache_save_all();
    _exit(EXIT_SUCCESS);
}

// Returns if other processes still need the helper.
static void see_off(int socket, uint64_t mark_count)
{
    recv(socket, &(char){0}, 1, 0);
    if (poll(&(struct pollfd){.fd = SHARED_SOCKET}, 1, 0) == 0) {
        close(socket);
        return;
    }
    Notice notice;
    for (int unused; receive(&notice, &unused);)
        if (notice.kind == NOTICE_MARK)
            set_mark(notice.number);
    for (uint64_t i = 0; i < mark_count; i++)
        send(socket, &(char){*map_slot(&marks, i) != NULL}, 1, MSG_NOSIGNAL);
    finish();
}

// Holding one of the program's pipes would keep its reader from seeing the end.
static void close_inherited_files(void)
{
    DIR *listing = opendir("/proc/self/fd");
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        int descriptor = (int)strtol(entry->d_name, NULL, 10);
        if (descriptor > STDERR_FILENO && descriptor != dirfd(listing))
            close(descriptor);
    }
    closedir(listing);
}

// A damaged file can make libdw crash. That must leave a message, and no core file.
static void report_crash(int signal)
{
    (void)signal;
    fail("it crashed"); // NOLINT(bugprone-signal-handler): it only sends and exits
}

static void leave_the_program_behind(void)
{
    close_inherited_files();
    // Nobody reads the socket while the helper lives, so a library's messages could fill it.
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    if (chdir("/") != 0)
        fail("it cannot change to the root directory");
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXFSZ, SIG_IGN); // for a limit that the cache runs into
    signal(SIGSEGV, report_crash);
    signal(SIGBUS, report_crash);
    signal(SIGABRT, report_crash);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

int main(int argc, char **argv)
{
    if (argc != ARGUMENT_COUNT || strcmp(argv[ARGUMENT_VERSION], PACKAGE_VERSION) != 0) {
        fputs(HELPER_NAME " works only for the tool of Arcgrind " PACKAGE_VERSION "\n", stderr);
        return EXIT_FAILURE;
    }
    debug_files_configure(realpath(argv[ARGUMENT_EXTRA_PATH], NULL),
                          strcmp(argv[ARGUMENT_DEBUGINFOD], "yes") == 0);
    outputs_configure(argv[ARGUMENT_PROFILE], argv[ARGUMENT_STACKS]);
    leave_the_program_behind();
    // libdw allocates each row of a line table, and a heap grows by a system call for each page.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 1 << 20);
    cache_files_init();

    Notice notice;
    for (int descriptor; receive(&notice, &descriptor);) {
        if (notice.kind == NOTICE_CHANNEL)
            start_service(channel_serve, descriptor);
        else if (notice.kind == NOTICE_OUTPUT)
            start_service(outputs_serve, descriptor);
        else if (notice.kind == NOTICE_FILE)
            objects_add(notice.number, descriptor);
        else if (notice.kind == NOTICE_MARK)
            set_mark(notice.number);
        else
            see_off(descriptor, notice.number);
    }
    finish();
}
