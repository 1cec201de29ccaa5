// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/perfmap.h"

#include "pub_tool_libcproc.h"
#include "pub_tool_wordfm.h"
#include "tool/base/options.h"
#include "tool/base/syscalls.h"

enum { LONGEST_LINE = 1 << 16, TAIL_SIZE = 1 << 10 };

static WordFM *boundaries; // from each address where the entry changes, to the entry or NULL
static HChar path[sizeof "/tmp/perf-.map" + 11];
static ULong started_at; // an older file was left by another process with our id

static struct vg_stat last_status;
static Long bytes_read;
static HChar tail[TAIL_SIZE]; // the last of those bytes

void perfmap_follow_process(void)
{
    // File times come from a coarser clock.
    started_at = syscalls_milliseconds(VKI_CLOCK_REALTIME) / 1000 - 1;
    VG_(sprintf)(path, "/tmp/perf-%d.map", VG_(getpid)());
    bytes_read = 0;
}

// The stretch around the address in which the entry stays the same.
static PerfEntry *look_up(Addr address, Range *stretch)
{
    UWord entry = 0;
    *stretch = (Range){0, ~(Addr)0};
    if (!boundaries)
        return NULL;
    VG_(initIterAtFM)(boundaries, address + 1);
    VG_(nextIterFM)(boundaries, &stretch->end, NULL);
    VG_(doneIterFM)(boundaries);
    if (!VG_(lookupFM)(boundaries, &stretch->start, &entry, address))
        VG_(findBoundsFM)(boundaries, &stretch->start, &entry, NULL, NULL, 0, 0, ~(UWord)0, 0,
                          address);
    return (PerfEntry *)entry;
}

// The core's RangeMap would walk every entry for each new one.
static void bind(Range range, const PerfEntry *entry)
{
    Range stretch;
    const PerfEntry *after = look_up(range.end, &stretch);
    if (!boundaries)
        boundaries = VG_(newFM)(VG_(malloc), "arcgrind.perfmap", VG_(free), NULL);
    for (look_up(range.start, &stretch); stretch.end < range.end; look_up(range.start, &stretch))
        VG_(delFromFM)(boundaries, NULL, NULL, stretch.end);
    VG_(addToFM)(boundaries, range.start, (UWord)entry);
    VG_(addToFM)(boundaries, range.end, (UWord)after);
}

static Bool displaces_code(Range range, const PerfEntry *entry)
{
    for (Range stretch; range.start < range.end; range.start = stretch.end) {
        const PerfEntry *old = look_up(range.start, &stretch);
        if (old && old != entry && old->has_run)
            return True;
    }
    return False;
}

static void add_entry(Range range, Name *name, PerfListener *listener)
{
    PerfEntry *entry = perfmap_find(range.start);
    if (!entry || entry->start != range.start || entry->name != name) {
        entry = allocate_forever(sizeof *entry);
        *entry = (PerfEntry){.start = range.start, .name = name};
    }
    listener(range, entry, displaces_code(range, entry));
    bind(range, entry);
}

// "START SIZE name", with the numbers in hexadecimal.
static void parse_line(HChar *line, HChar *end, PerfListener *listener)
{
    while (end > line && VG_(isspace)(end[-1]))
        end--;
    *end = '\0';
    HChar *size_text, *name;
    Addr start = VG_(strtoull16)(line, &size_text);
    SizeT size = VG_(strtoull16)(size_text, &name);
    if (!VG_(isspace)(*size_text) || !VG_(isspace)(*name) || start + size <= start)
        return;
    add_entry((Range){start, start + size}, names_intern(name + VG_(strspn)(name, " \t")),
              listener);
}

// Returns the bytes used, which leave out a last line that is still being written.
static Int parse_lines(HChar *text, Int size, PerfListener *listener)
{
    HChar *line = text;
    for (HChar *at = text; at < text + size; at++) {
        if (*at == '\n') {
            parse_line(line, at, listener);
            line = at + 1;
        }
    }
    if (line == text && size == LONGEST_LINE) {
        parse_line(text, text + size - 1, listener);
        return size;
    }
    return (Int)(line - text);
}

static void read_tail(Int file, HChar *buffer)
{
    Long start = MAX(bytes_read - TAIL_SIZE, 0);
    VG_(memset)(buffer, 0, TAIL_SIZE);
    syscalls_read_at(file, start, buffer, bytes_read - start);
}

// Comparing all that has been read would take time that grows with the square of the file's size.
static Bool is_rewritten(Int file, const struct vg_stat *status)
{
    Bool is_touched =
        status->mtime != last_status.mtime || status->mtime_nsec != last_status.mtime_nsec;
    HChar now[TAIL_SIZE];
    read_tail(file, now);
    return status->ino != last_status.ino || (is_touched && status->size <= last_status.size) ||
           VG_(memcmp)(now, tail, TAIL_SIZE) != 0;
}

void perfmap_refresh(PerfListener *listener)
{
    struct vg_stat status;
    if (!options.perf_map || syscalls_stat(path, &status) < 0 || !VKI_S_ISREG(status.mode) ||
        status.mtime < started_at)
        return;
    Int file = syscalls_open(path, VKI_O_RDONLY);
    if (file < 0)
        return;
    if (is_rewritten(file, &status))
        bytes_read = 0;
    last_status = status;

    HChar *text = VG_(malloc)("arcgrind.perfmap", LONGEST_LINE);
    for (Int used = 1; used > 0 && bytes_read < status.size; bytes_read += used) {
        Int size = (Int)syscalls_read_at(file, bytes_read, text, LONGEST_LINE);
        used = parse_lines(text, size, listener);
    }
    VG_(free)(text);
    read_tail(file, tail);
    syscalls_close(file);
}

PerfEntry *perfmap_find(Addr address)
{
    Range stretch;
    return look_up(address, &stretch);
}

void perfmap_narrow(Addr address, Range *range)
{
    Range stretch;
    look_up(address, &stretch);
    if (range_holds(stretch, address))
        *range = range_intersection(*range, stretch);
}
