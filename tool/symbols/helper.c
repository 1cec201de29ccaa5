// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/helper.h"

#include "pub_tool_libcfile.h"
#include "tool/core/system.h"
#include "tool/base/sockets.h"
#include "tool/base/syscalls.h"
#include "tool/symbols/helper_launch.h"

enum { CLOSED = -1, TICK_MS = 10, NOTICEABLE_MS = 250, PATIENCE_AFTER_SIGNAL_MS = 2000 };

static Int shared_socket = CLOSED, channel = CLOSED;
static Bool is_passed_on, has_warned;
static HChar failure[256]; // why there is no helper; empty while there is one

Bool helper_has_failed(void)
{
    return failure[0] != '\0';
}

static void close_socket(Int *socket)
{
    if (*socket != CLOSED)
        syscalls_close(*socket);
    *socket = CLOSED;
}

// The helper's own reason says more than the guess, if it has left one.
static void give_up(const HChar *guess)
{
    if (helper_has_failed())
        return;
    // The first read may only report that the connection was reset.
    for (Int got = 0, attempts = 2; got <= 0 && attempts > 0; attempts--)
        if (shared_socket != CLOSED && socket_is_ready(shared_socket, SOCKET_READ, 0))
            got = (Int)syscalls_read(shared_socket, failure, sizeof failure - 1);
    failure[VG_(strcspn)(failure, "\n")] = '\0';
    if (!helper_has_failed())
        VG_(strncpy)(failure, guess, sizeof failure - 1);
    close_socket(&channel);
    close_socket(&shared_socket);
}

// The line is short, since only one that has not wrapped can be taken back.
static void show_progress(const Name *object, UInt milliseconds)
{
    HChar name[32] = "";
    if (object)
        VG_(snprintf)(name, sizeof name, " of %s", VG_(basename)(object->text));
    for (HChar *c = name; *c; c++)
        *c = (HChar)((UChar)*c < ' ' ? '?' : *c);
    VG_(printf)("\rReading debug information%s: %u.%u s", name, milliseconds / 1000,
                milliseconds / 100 % 10);
}

// Signals are blocked while the tool runs, so Ctrl-C would not end a long download by itself.
static Bool is_asked_to_stop(void)
{
    vki_sigset_t pending = syscalls_pending_signals();
    return (pending.sig[0] & (1U << (VKI_SIGINT - 1) | 1U << (VKI_SIGTERM - 1))) != 0;
}

// Counts a tick of waiting, and returns the total. A large program is read unit by unit, so waits
// that follow each other closely count as one.
static UInt add_tick(void)
{
    static UInt last_tick, waited;
    UInt now = (UInt)syscalls_milliseconds(VKI_CLOCK_MONOTONIC);
    waited = (now - last_tick > NOTICEABLE_MS ? 0 : waited) + TICK_MS;
    last_tick = now;
    return waited;
}

// Returns False if it has given up. `object` is for the progress line, and may be NULL.
static Bool wait_for(Int socket, SocketUse use, const Name *object)
{
    UInt shown = 0, since_signal = 0;
    while (since_signal < PATIENCE_AFTER_SIGNAL_MS && !socket_is_ready(socket, use, TICK_MS)) {
        since_signal += is_asked_to_stop() ? TICK_MS : 0;
        UInt waited = add_tick();
        if (waited >= NOTICEABLE_MS && waited / 100 != shown / 100 && core_logs_to_terminal())
            show_progress(object, shown = waited);
    }
    if (shown)
        VG_(printf)("\r\033[K");
    if (since_signal >= PATIENCE_AFTER_SIGNAL_MS)
        give_up("a signal ended the wait for it");
    return !helper_has_failed();
}

static void send_all(Int socket, const void *bytes, SizeT size, Int descriptor)
{
    while (size > 0 && !helper_has_failed()) {
        Word sent = socket_send(socket, bytes, size, descriptor);
        if (sent < 0) {
            give_up("it has been killed");
            return;
        }
        bytes = (const HChar *)bytes + sent;
        size -= sent;
        if (size > 0)
            wait_for(socket, SOCKET_WRITE, NULL);
    }
}

static void notify(NoticeKind kind, ULong number, Int descriptor)
{
    send_all(shared_socket, &(Notice){kind, number}, sizeof(Notice), descriptor);
}

// Sends the helper one end of a new socket, and returns the other.
static Int connect_for(NoticeKind kind, ULong number)
{
    Int ends[2];
    UWord error = socket_pair(kind == NOTICE_OUTPUT ? SOCKET_PACKETS : SOCKET_STREAM, ends);
    if (error) {
        give_up(core_error_text(error));
        return CLOSED;
    }
    notify(kind, number, ends[1]);
    syscalls_close(ends[1]);
    return ends[0];
}

void helper_start(Int inherited_socket, const HChar *profile_pattern, const HChar *stacks_pattern)
{
    Int ends[2];
    UWord error = 0;
    if (inherited_socket) {
        shared_socket = core_hide_file(inherited_socket);
    } else if (!helper_can_be_reached()) {
        give_up("a seccomp filter forbids the sockets that it needs");
    } else if ((error = socket_pair(SOCKET_PACKETS, ends))) {
        give_up(core_error_text(error));
    } else {
        shared_socket = core_hide_file(ends[0]);
        Int helpers_end = core_hide_file(ends[1]);
        helper_launch(helpers_end, profile_pattern, stacks_pattern);
        syscalls_close(helpers_end);
    }
}

void helper_forked_child(void)
{
    close_socket(&channel);
}

static void set_passed_on(Bool passed_on)
{
    is_passed_on = passed_on;
    syscalls_fcntl(shared_socket, VKI_F_SETFD, passed_on ? 0 : VKI_FD_CLOEXEC);
}

Int helper_pass_on(void)
{
    if (helper_has_failed())
        return 0;
    set_passed_on(True);
    return shared_socket;
}

void helper_take_back(void)
{
    if (is_passed_on)
        set_passed_on(False);
}

void helper_send_file(ULong id, Int descriptor)
{
    notify(NOTICE_FILE, id, descriptor);
}

Bool helper_is_behind(void)
{
    return channel != CLOSED && !socket_is_ready(channel, SOCKET_WRITE, 0);
}

void helper_ask(RequestKind kind, const Query *queries, UInt count)
{
    if (channel == CLOSED && !helper_has_failed()) {
        Int end = connect_for(NOTICE_CHANNEL, 0);
        channel = end == CLOSED ? CLOSED : core_hide_file(end);
    }
    if (helper_has_failed())
        return;
    // One write wakes the helper once.
    SizeT size = sizeof(Request) + count * sizeof(Query);
    Request *request = VG_(malloc)("arcgrind.request", size);
    *request = (Request){kind, count};
    VG_(memcpy)(request + 1, queries, count * sizeof(Query));
    send_all(channel, request, size, -1);
    VG_(free)(request);
}

static Bool read_all(Int socket, void *bytes, SizeT size)
{
    while (size > 0) {
        Word got = syscalls_read(socket, bytes, size);
        if (got == -VKI_EINTR)
            continue;
        if (got <= 0)
            return False;
        bytes = (HChar *)bytes + got;
        size -= got;
    }
    return True;
}

// Answers come many at a time, and a system call for each piece took as long as making them.
static Bool read_channel(void *bytes, SizeT size, const Name *object)
{
    static HChar buffer[1 << 16];
    static SizeT start, end; // of what is unread, which is nothing between Requests
    while (size > 0) {
        if (start == end) {
            if (!wait_for(channel, SOCKET_READ, object))
                return False;
            Word got = syscalls_read(channel, buffer, sizeof buffer);
            if (got <= 0)
                return False;
            start = 0;
            end = got;
        }
        SizeT piece = MIN(size, end - start);
        VG_(memcpy)(bytes, buffer + start, piece);
        bytes = (HChar *)bytes + piece;
        size -= piece;
        start += piece;
    }
    return True;
}

static Bool read_reply(Reply *reply, const Name *object)
{
    static HChar *buffer;
    if (!read_channel(&reply->answer, sizeof reply->answer, object))
        return False;
    SizeT size = answer_size(&reply->answer) - sizeof reply->answer;
    const HChar *next = buffer = VG_(realloc)("arcgrind.reply", buffer, size);
    for (UInt i = 0; i < PART_COUNT; next += reply->answer.sizes[i++])
        reply->parts[i] = next;
    return read_channel(buffer, size, object);
}

Reply helper_read_reply(const Name *object)
{
    Reply reply;
    if (!helper_has_failed() && read_reply(&reply, object)) {
        if (reply.answer.problem)
            VG_(umsg)("Warning: cannot read all the debug information of %s: %s\n", object->text,
                      reply_text(&reply, reply.answer.problem));
        return reply;
    }
    give_up("it has been killed");
    if (!has_warned)
        VG_(umsg)("Warning: no source lines for %s and for later code, as " HELPER_NAME
                  " failed: %s\n",
                  object->text, failure);
    has_warned = True;
    return (Reply){.answer.lacks_dwarf = True};
}

Bool helper_act_on_output(const OutputRequest *request, OutputResult *result, Int *file)
{
    Int socket = shared_socket == CLOSED ? CLOSED : connect_for(NOTICE_OUTPUT, 0);
    if (socket == CLOSED)
        return False;
    send_all(socket, request, sizeof *request, -1);
    Bool has_result = wait_for(socket, SOCKET_READ, NULL) &&
                      socket_receive(socket, result, sizeof *result, file) == sizeof *result;
    syscalls_close(socket);
    return has_result;
}

void helper_set_mark(UInt number)
{
    notify(NOTICE_MARK, number, -1);
}

Bool helper_leave(Bool *marks, UInt count)
{
    Int farewell = connect_for(NOTICE_LEAVE, count);
    close_socket(&shared_socket);
    close_socket(&channel);
    if (farewell == CLOSED)
        return False;
    socket_end_sending(farewell);
    Bool is_last = wait_for(farewell, SOCKET_READ, NULL) && read_all(farewell, marks, count);
    if (is_last)
        read_all(farewell, &(HChar){0}, 1);
    syscalls_close(farewell);
    return is_last;
}
