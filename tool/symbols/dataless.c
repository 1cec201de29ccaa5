// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/dataless.h"

#include "pub_tool_aspacemgr.h"
#include "tool/base/keyed_table.h"
#include "tool/base/names.h"
#include "tool/base/syscalls.h"
#include "tool/core/debug_info.h"
#include "tool/symbols/elffile.h"

typedef struct {
    ULong device, inode;
    Name *path;
    SizeT size;
} FileKey;

// A file that is loaded again and again gets one mapping of the tool's.
typedef struct {
    KeyedHeader header;
    FileKey key;
    Addr mapping;
} StandIn;

static KeyedTable stand_ins = KEYED_TABLE(FileKey);

static Bool offer_as_data(Int file, FileKey key)
{
    StandIn *stand_in = keyed_find(&stand_ins, &key);
    if (!stand_in)
        stand_in = keyed_add(&stand_ins, &key, sizeof *stand_in);
    return core_offer_as_data(file, key.size, &stand_in->mapping);
}

Bool dataless_read_symbols(Addr mapping)
{
    const NSegment *found = VG_(am_find_nsegment)(mapping);
    const HChar *path =
        found && found->kind == SkFileC && found->hasX ? VG_(am_get_filename)(found) : NULL;
    if (!path)
        return False;
    NSegment segment = *found; // which moves when the mappings change
    Int file = syscalls_open(path, VKI_O_RDONLY | VKI_O_NONBLOCK);
    FileKey key = {segment.dev, segment.ino, names_intern(path), elf_size_if_without_data(file)};
    Bool has_read =
        key.size &&
        ((segment.hasW && core_offer_as_code((Range){segment.start, segment.end + 1})) ||
         offer_as_data(file, key));
    if (file >= 0)
        syscalls_close(file);
    return has_read;
}
