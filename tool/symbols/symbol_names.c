// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/symbols/symbol_names.h"

#include "tool/core/debug_info.h"
#include "tool/core/long_names.h"

static const struct {
    const HChar *word;
    Bool is_piece, needs_number;
} suffixes[] = {
    {".isra", False, True},        {".constprop", False, True}, {".lto_priv", False, True},
    {".llvm", False, True},        {".__uniq", False, True},    {".specialized", False, True},
    {".localalias", False, False}, {".part", True, True},       {".cold", True, False},
};

// Where the last suffix of the first `length` bytes starts, or `length` if there is none.
static SizeT last_suffix(const HChar *name, SizeT length, Bool *is_piece)
{
    SizeT end = length;
    while (end > 0 && VG_(isdigit)(name[end - 1]))
        end--;
    Bool has_number = end > 0 && end < length && name[end - 1] == '.';
    end = has_number ? end - 1 : length;
    for (UInt i = 0; i < COUNT_OF(suffixes); i++) {
        SizeT size = VG_(strlen)(suffixes[i].word);
        if (end > size && (has_number || !suffixes[i].needs_number) &&
            VG_STREQN(size, name + end - size, suffixes[i].word)) {
            *is_piece |= suffixes[i].is_piece;
            return end - size;
        }
    }
    return length;
}

static SizeT length_without_suffixes(const HChar *name, Bool *is_piece)
{
    SizeT length = VG_(strlen)(name);
    for (SizeT shorter; (shorter = last_suffix(name, length, is_piece)) < length;)
        length = shorter;
    return length;
}

Name *symbol_demangled(const HChar *mangled)
{
    return names_intern(core_demangle_long(core_demangle(mangled)));
}

Name *symbol_name_at(Addr address)
{
    const HChar *name;
    return VG_(get_fnname)(VG_(current_DiEpoch)(), address, &name)
               ? names_intern(core_demangle_long(name))
               : NULL;
}

Name *symbol_name_without_suffixes(Addr address)
{
    const HChar *mangled = core_mangled_name_at(address);
    SizeT length = mangled ? length_without_suffixes(mangled, &(Bool){False}) : 0;
    if (!mangled || !mangled[length])
        return symbol_name_at(address);
    HChar *stem = VG_(strdup)("arcgrind.stem", mangled);
    stem[length] = '\0';
    Name *name = symbol_demangled(stem);
    VG_(free)(stem);
    return name;
}

Bool symbol_is_piece(Addr address)
{
    const HChar *mangled = core_mangled_name_at(address);
    Bool is_piece = False;
    if (mangled)
        length_without_suffixes(mangled, &is_piece);
    return is_piece;
}

void symbol_add_aliases(const Object *object, Addr address, XArray *names)
{
    for (const HChar **alias = core_aliases_at(object->info, address); alias && *alias; alias++) {
        VG_(addToXA)(names, &(Name *){symbol_demangled(*alias)});
        // The aliases of a versioned symbol are written NAME@VERSION.
        HChar *plain = VG_(strdup)("arcgrind.alias", *alias);
        plain[VG_(strcspn)(plain, "@")] = '\0';
        VG_(addToXA)(names, &(Name *){symbol_demangled(plain)});
        VG_(free)(plain);
    }
}
