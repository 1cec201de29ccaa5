// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/unwind_tables.h"

#include "pub_tool_debuginfo.h"
#include "pub_tool_hashtable.h"
#include "pub_tool_libcfile.h"

// The core's DiSlice: one section of a file that it has open.
typedef struct {
    void *image;
    ULong offset, size;
} Section;

extern void *ML_(img_from_local_file)(const HChar *);
extern void ML_(img_done)(void *);
extern void ML_(canonicaliseCFI)(const DebugInfo *);
extern void ML_(finish_CFSI_arrays)(const DebugInfo *);

// The linker diverts the core's calls of these two functions to the wrappers, or of neither, if the
// core was built with LTO (see m4/platforms.m4). Then the core reads every table at once.
typedef void TableReader(const DebugInfo *info, Section section, Addr loaded_at, Bool is_eh_frame);
typedef Bool Unwinder(void *registers, Addr lowest, Addr highest);
TableReader read_table __asm__("__real_vgModuleLocal_read_callframe_info_dwarf3")
    __attribute__((weak));
TableReader defer_table __asm__("__wrap_vgModuleLocal_read_callframe_info_dwarf3");
Unwinder unwind __asm__("__real_vgPlain_use_CF_info") __attribute__((weak));
Unwinder read_tables_and_unwind __asm__("__wrap_vgPlain_use_CF_info");

// The first table of an object. The core does not say when it frees an object's record, so this may
// outlive it, until another object's record gets the same address.
typedef struct {
    VgHashNode node; // by the address of that record
    UInt epoch;      // in which the core offered it; a new one starts with each object
    Bool is_deferred;
    Section section;
    Addr loaded_at, text;
    struct vg_stat file;
} Table;

static VgHashTable *tables;
static Bool has_deferred, reads_at_once;

static Bool read_status(const DebugInfo *info, struct vg_stat *status)
{
    return !sr_isError(VG_(stat)(VG_(DebugInfo_get_filename)(info), status));
}

// All tables of an object must be read together, and only an .eh_frame is sure to lie uncompressed
// in the object's own file. So an object with any other table is read at once.
void defer_table(const DebugInfo *info, Section section, Addr loaded_at, Bool is_eh_frame)
{
    if (!tables)
        tables = VG_(HT_construct)("arcgrind.unwind");
    UInt epoch = VG_(current_DiEpoch)().n;
    Table *first = VG_(HT_lookup)(tables, (UWord)info);
    if (!first) {
        first = allocate_forever(sizeof *first);
        first->node.key = (UWord)info;
        VG_(HT_add_node)(tables, first);
    }
    if (first->epoch != epoch) {
        *first = (Table){first->node, epoch, .section = section, .loaded_at = loaded_at,
                         .text = VG_(DebugInfo_get_text_avma)(info)};
        first->is_deferred = is_eh_frame && !reads_at_once && read_status(info, &first->file);
        has_deferred |= first->is_deferred;
        if (first->is_deferred)
            return;
    } else if (first->is_deferred) {
        first->is_deferred = False;
        read_table(info, first->section, first->loaded_at, True);
    }
    read_table(info, section, loaded_at, is_eh_frame);
}

static Bool is_in_file_of(const Table *table, const DebugInfo *info)
{
    struct vg_stat now;
    return table->text == VG_(DebugInfo_get_text_avma)(info) && read_status(info, &now) &&
           now.dev == table->file.dev && now.ino == table->file.ino &&
           now.size == table->file.size && now.mtime == table->file.mtime &&
           now.mtime_nsec == table->file.mtime_nsec;
}

static void read_deferred(void)
{
    for (const DebugInfo *info = NULL; has_deferred && (info = VG_(next_DebugInfo)(info));) {
        Table *table = VG_(HT_lookup)(tables, (UWord)info);
        if (!table || !table->is_deferred)
            continue;
        table->is_deferred = False;
        table->section.image = is_in_file_of(table, info)
                                   ? ML_(img_from_local_file)(VG_(DebugInfo_get_filename)(info))
                                   : NULL;
        if (!table->section.image)
            continue;
        read_table(info, table->section, table->loaded_at, True);
        ML_(img_done)(table->section.image);
        ML_(canonicaliseCFI)(info);
        ML_(finish_CFSI_arrays)(info);
    }
    has_deferred = False;
}

Bool core_can_defer_unwind_tables(void)
{
    return read_table != NULL;
}

void core_stop_deferring_unwind_tables(void)
{
    reads_at_once = True;
    read_deferred();
}

// A run that needs one trace will probably need more.
Bool read_tables_and_unwind(void *registers, Addr lowest, Addr highest)
{
    core_stop_deferring_unwind_tables();
    return unwind(registers, lowest, highest);
}
