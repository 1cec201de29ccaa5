// SPDX-License-Identifier: GPL-2.0-or-later
// The core's symbols and names, beyond what its public headers offer.
#ifndef ARCGRIND_CORE_DEBUG_INFO_H
#define ARCGRIND_CORE_DEBUG_INFO_H

#include "global.h"
#include "pub_tool_debuginfo.h"

// Whether a function's symbol covers the address. If so, `extent` is the symbol's.
// If not, `extent` is narrowed to leave out the symbols on either side.
Bool core_find_symbol(const DebugInfo *info, Addr address, Range *extent);

// The address of a function whose symbol, as it is mangled, ends like this; or 0.
Addr core_find_function(const DebugInfo *info, const HChar *ending);
// The same in any object.
Bool core_has_function(const HChar *ending);

// The other names of the symbol at the address, in a list that ends with NULL; or NULL.
const HChar **core_aliases_at(const DebugInfo *info, Addr address);
// These two results last until the core next looks up a name. The first may be NULL.
const HChar *core_mangled_name_at(Addr address);
const HChar *core_demangle(const HChar *mangled);

// The core reads an object's symbols once it has seen a mapping of code that is not writable and,
// in 3.19, one of data. These stand in for what an object lacks, and return whether it has read
// them. The first is for the program's own mapping of writable code.
Bool core_offer_as_code(Range mapping);
// This maps the start of the file for the tool, unless `mapping` is already such a place.
Bool core_offer_as_data(Int file, SizeT size, Addr *mapping);

// What the user has told the core about separate debug files. The path is empty if not given.
const HChar *core_extra_debuginfo_path(void);
Bool core_allows_debuginfod(void);

#endif
