// SPDX-License-Identifier: GPL-2.0-or-later
// A buffered file that gets all that is written to it, or else nothing and a message.
//
// A regular file is written under another name, and appears once it is complete. A link, or a file
// that cannot be replaced, is written through and cut back after a failure.
#ifndef ARCGRIND_OUTPUT_WRITER_H
#define ARCGRIND_OUTPUT_WRITER_H

#include "global.h"

typedef struct Writer Writer;

// 0 if the path could be written, and otherwise the error. It leaves an existing file as it is.
UWord writer_check(const HChar *path);
// The time that a file beside this one would get now, in microseconds, or 0 if none can be made.
Long writer_time_beside(const HChar *path);
// Whether it is a regular file that is not empty, and has been written at that time or later.
Bool writer_has_data_since(const HChar *path, Long time);
// Removes a regular file, or empties one that would be written through.
void writer_discard(const HChar *path);

// One writer is open at a time. Any failure, that of opening too, is kept for writer_close().
Writer *writer_open(const HChar *path);
Writer *writer_open_to_append(const HChar *path);
// Returns NULL if the file has got data since that time, or if another process is writing it.
Writer *writer_open_unless_written(const HChar *path, Long time);
// Returns NULL unless the old file can still be read while the new one is written.
Writer *writer_open_replacement(const HChar *path);
// For a pipe or a device, which stays open. `error` is why `file` could not be opened, or 0.
Writer *writer_open_stream(const HChar *path, Int file, UWord error);

// Valid until the next writer is opened.
const HChar *writer_path(const Writer *writer);
void writer_bytes(Writer *writer, const HChar *bytes, SizeT size);
void writer_text(Writer *writer, const HChar *text);
void writer_format(Writer *writer, const HChar *format, ...) PRINTF_CHECK(2, 3);
// Writes what is left to read of an open file.
void writer_copy(Writer *writer, Int source);
// Returns NULL, or else the reason for a failure, which it has printed with the file's name.
const HChar *writer_close(Writer *writer);

#endif
