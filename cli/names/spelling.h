// SPDX-License-Identifier: GPL-2.0-or-later
// The shorter forms of a function's name, in C, C++, Rust or a scripting language. The grammar
// behind them is that of common/name_scanner.h.
#ifndef ARCGRIND_NAMES_SPELLING_H
#define ARCGRIND_NAMES_SPELLING_H

#include "base/names.h"

#include <stdbool.h>

// The function that a context such as f'2'main belongs to.
Name spelling_function(Name context);

// Whether the context is an inner level of a recursion, as f'2 is.
bool spelling_is_inner(Name context, Name function);

// The name without what differs from one build to the next: the suffixes of a compiler's clones
// (.isra.0, .cold), a Rust hash and a symbol version.
Name spelling_across_builds(Name function);

// The name without its parameters.
Name spelling_without_parameters(Name function);

// The last scope or word of a name without parameters.
const char *spelling_last_component(const char *name);

// The name as its declaration has it, without scopes or parameters: max<int>, or operator[].
Name spelling_short(Name function);

// The name without the numbers of its lambdas, closures and unnamed types, which shift when the
// source gains another.
Name spelling_without_ordinals(Name function);

// The name without the versions in its scopes, as in fmt::v10 or absl::lts_20230125.
Name spelling_without_versions(Name function);

// Without both.
Name spelling_without_numbers(Name function);

// Whether the function has no symbol, and goes by its address.
bool spelling_is_address(Name function);

// A short name without its template arguments, which debug information and symbols spell in
// different ways.
Name spelling_stem(const char *short_name);

// The name without a template's return type, parameters or ABI tags, and with <...> for longer
// template arguments. It keeps its scopes.
Name spelling_brief(Name function);

// The name of a template's instance without the return type in front.
Name spelling_without_return_type(Name function);

// The name without any template arguments, wherever they stand.
Name spelling_without_template_arguments(Name function);

// Whether spelling_shorten() can make `text` of the name.
bool spelling_shortens_to(const char *name, const char *text);

// Fits a name into `width` characters, giving up template arguments first, then parameters, then
// the beginning. Returns a string to free.
char *spelling_shorten(const char *name, size_t width);

#endif
