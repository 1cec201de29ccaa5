// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/core/debug_info.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_vki.h"

// On our platforms the core's SymAVMAs is one address.
extern Int VG_(DebugInfo_syms_howmany)(const DebugInfo *);
extern void VG_(DebugInfo_syms_getidx)(const DebugInfo *, Int, Addr *, UInt *, const HChar **,
                                       const HChar ***, Bool *, Bool *, Bool *);
extern Bool VG_(get_fnname_raw)(DiEpoch, Addr, const HChar **);
extern void VG_(demangle)(Bool, Bool, const HChar *, const HChar **);
extern ULong VG_(di_notify_mmap)(Addr, Bool, Int);
extern SysRes VG_(am_mmap_file_float_valgrind)(SizeT, UInt, Int, Off64T);
extern Bool VG_(am_notify_mprotect)(Addr, SizeT, UInt);
extern const HChar *VG_(clo_extra_debuginfo_path);
extern Bool VG_(clo_enable_debuginfod) __attribute__((weak)); // from 3.20 on

// The linker sends the core's calls to its two readers of DWARF here (see m4/platforms.m4), as the
// helper does their job. The core still reads symbols and unwind tables.
void skip_line_tables(void) __asm__("__wrap_vgModuleLocal_read_debuginfo_dwarf3");
void skip_line_tables(void)
{
}

void skip_inlined_calls(void) __asm__("__wrap_vgModuleLocal_new_dwarf3_reader");
void skip_inlined_calls(void)
{
}

// The core keeps symbols sorted and disjoint.
static Bool find_symbol(const DebugInfo *info, Addr address, Range *extent, const HChar ***aliases)
{
    Int low = 0, high = VG_(DebugInfo_syms_howmany)(info);
    while (low < high) {
        Int middle = low + (high - low) / 2;
        Addr start;
        UInt size;
        Bool is_text;
        VG_(DebugInfo_syms_getidx)(info, middle, &start, &size, NULL, aliases, &is_text, NULL,
                                   NULL);
        if (address < start) {
            extent->end = MIN(extent->end, start);
            high = middle;
        } else if (address >= start + size) {
            extent->start = MAX(extent->start, start + size);
            low = middle + 1;
        } else {
            *extent = range_intersection(*extent, (Range){start, start + size});
            return is_text;
        }
    }
    return False;
}

Bool core_find_symbol(const DebugInfo *info, Addr address, Range *extent)
{
    return find_symbol(info, address, extent, NULL);
}

const HChar **core_aliases_at(const DebugInfo *info, Addr address)
{
    const HChar **aliases;
    return find_symbol(info, address, &(Range){0, 0}, &aliases) ? aliases : NULL;
}

static Bool ends_with(const HChar *name, const HChar *ending)
{
    SizeT length = VG_(strcspn)(name, "@"), size = VG_(strlen)(ending);
    return length >= size && VG_STREQN(size, name + length - size, ending);
}

Addr core_find_function(const DebugInfo *info, const HChar *ending)
{
    for (Int i = 0; i < VG_(DebugInfo_syms_howmany)(info); i++) {
        Addr start;
        const HChar *name, **alias;
        Bool is_text;
        VG_(DebugInfo_syms_getidx)(info, i, &start, NULL, &name, &alias, &is_text, NULL, NULL);
        Bool is_found = ends_with(name, ending);
        for (; alias && *alias; alias++)
            is_found |= ends_with(*alias, ending);
        // The core also has the symbols of the tool itself, unless that is stripped.
        if (is_found && is_text && VG_(am_is_valid_for_client)(start, 1, VKI_PROT_NONE))
            return start;
    }
    return 0;
}

Bool core_has_function(const HChar *ending)
{
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info));)
        if (core_find_function(info, ending))
            return True;
    return False;
}

const HChar *core_mangled_name_at(Addr address)
{
    const HChar *name;
    return VG_(get_fnname_raw)(VG_(current_DiEpoch)(), address, &name) ? name : NULL;
}

const HChar *core_demangle(const HChar *mangled)
{
    const HChar *name;
    VG_(demangle)(True, True, mangled, &name);
    return name;
}

// Only the core's record of the mapping changes, and only for a moment.
Bool core_offer_as_code(Range mapping)
{
    SizeT size = mapping.end - mapping.start;
    VG_(am_notify_mprotect)(mapping.start, size, VKI_PROT_READ | VKI_PROT_EXEC);
    Bool has_read = VG_(di_notify_mmap)(mapping.start, False, -1) != 0;
    VG_(am_notify_mprotect)(mapping.start, size, VKI_PROT_READ | VKI_PROT_WRITE | VKI_PROT_EXEC);
    return has_read;
}

// The mapping stays, since the core would drop the symbols if another object came to its place.
Bool core_offer_as_data(Int file, SizeT size, Addr *mapping)
{
    if (!*mapping) {
        SysRes mapped =
            VG_(am_mmap_file_float_valgrind)(size, VKI_PROT_READ | VKI_PROT_WRITE, file, 0);
        *mapping = sr_isError(mapped) ? 0 : sr_Res(mapped);
    }
    return *mapping && VG_(di_notify_mmap)(*mapping, True, -1) != 0;
}

const HChar *core_extra_debuginfo_path(void)
{
    return VG_(clo_extra_debuginfo_path) ? VG_(clo_extra_debuginfo_path) : "";
}

Bool core_allows_debuginfod(void)
{
    return !&VG_(clo_enable_debuginfod) || VG_(clo_enable_debuginfod);
}
