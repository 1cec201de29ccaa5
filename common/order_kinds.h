// SPDX-License-Identifier: GPL-2.0-or-later
// The ways in which a timeline orders threads and processes. The tool writes them, the command
// reads them, and docs/format.md says what each means.
#ifndef ARCGRIND_COMMON_ORDER_KINDS_H
#define ARCGRIND_COMMON_ORDER_KINDS_H

typedef enum {
    // These are recorded past the limit too, since there is one for each thread or process.
    ORDER_START,
    ORDER_JOIN,
    ORDER_FORK,
    ORDER_REAP,

    ORDER_ARRIVE,
    ORDER_LEAVE,
    ORDER_POST,
    ORDER_TAKE,
    ORDER_WAIT,
    ORDER_WOKEN,
    ORDER_GIVE_UP,
    ORDER_WAKE,
    ORDER_CHECK,
    ORDER_OPEN,
    ORDER_ENTER,
    ORDER_DONE,
    ORDER_CLOSE,
    ORDER_SEND,
    ORDER_RECEIVE,
    ORDER_KINDS,
} OrderKind;

// The value of an ORDER_WAKE is how many waiters it wakes, or this.
enum { WAKES_ALL = 0 };

// As the file has it.
static inline const char *order_word(OrderKind kind)
{
    static const char *const words[ORDER_KINDS] = {
        [ORDER_START] = "start",     [ORDER_JOIN] = "join",     [ORDER_FORK] = "fork",
        [ORDER_REAP] = "reap",       [ORDER_ARRIVE] = "arrive", [ORDER_LEAVE] = "leave",
        [ORDER_POST] = "post",       [ORDER_TAKE] = "take",     [ORDER_WAIT] = "wait",
        [ORDER_WOKEN] = "woken",     [ORDER_WAKE] = "wake",     [ORDER_CHECK] = "check",
        [ORDER_GIVE_UP] = "give-up", [ORDER_OPEN] = "open",     [ORDER_ENTER] = "enter",
        [ORDER_DONE] = "done",       [ORDER_CLOSE] = "close",   [ORDER_SEND] = "send",
        [ORDER_RECEIVE] = "receive"};
    return words[kind];
}

#endif
