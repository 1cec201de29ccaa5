// SPDX-License-Identifier: GPL-2.0-or-later
// Answers the requests of one process.
#ifndef ARCGRIND_DEBUGINFO_CHANNEL_H
#define ARCGRIND_DEBUGINFO_CHANNEL_H

// Serves it until it closes.
void channel_serve(int channel);

#endif
