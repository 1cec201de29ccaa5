// SPDX-License-Identifier: GPL-2.0-or-later
// Keeps each object's Answers from one run to the next, in a file of the user's cache directory.
//
// A file's name is the build id and a stamp of all else that the Answers depend on: the debug files
// that were found, this program and libdw. Whatever goes wrong here only makes the cache miss.
// Any thread may call these functions, and a Cache may be NULL, which holds nothing.
#ifndef ARCGRIND_DEBUGINFO_CACHE_H
#define ARCGRIND_DEBUGINFO_CACHE_H

#include "debuginfo/containers.h"
#include "debuginfo/debug_files.h"
#include "debuginfo/protocol.h"

typedef struct Cache Cache;

// Returns NULL if the files' Answers cannot be kept.
Cache *cache_open(DebugFiles files);
bool cache_is_empty(Cache *cache);
// Whether there is an Answer. If so, it is appended to `output`, unless that is NULL.
bool cache_find(Cache *cache, RequestKind kind, Query query, Array *output);
// The Answer's arrays follow it.
void cache_add(Cache *cache, RequestKind kind, Query query, const Answer *answer);
// Writes those that have grown.
void cache_save_all(void);

#endif
