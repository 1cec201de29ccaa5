// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/model/contexts.h"

#include "pub_tool_deduppoolalloc.h"

static KeyedTable contexts = KEYED_TABLE(ContextKey);
static DedupPoolAlloc *caller_chains;

// `nearest`, if any, followed by the others, cut to a length.
static const Symbol *const *chain_of(const Symbol *nearest, const Symbol *const *others,
                                     UInt longest)
{
    static const Symbol *chain[MAX_SEPARATION + 1];
    UInt length = 0;
    if (nearest && longest)
        chain[length++] = nearest;
    while (length < longest && others && *others)
        chain[length++] = *others++;
    if (!length)
        return NULL;
    chain[length++] = NULL;
    if (!caller_chains)
        caller_chains =
            VG_(newDedupPA)(1 << 16, sizeof(Symbol *), VG_(malloc), "arcgrind.callers", VG_(free));
    return VG_(allocEltDedupPA)(caller_chains, length * sizeof(Symbol *), chain);
}

static Context *context_for(const ContextKey *key)
{
    Context *context = keyed_find(&contexts, key);
    if (context)
        return context;
    context = keyed_add(&contexts, key, sizeof *context);
    counters_init(&context->counters, key->function);

    ContextKey shown = *key;
    shown.callers = chain_of(NULL, key->callers, key->function->symbol->options.callers);
    shown.host = key->host ? key->host->shown : NULL;
    context->shown = context_for(&shown);
    return context;
}

// Every context keeps as many callers as any callee may need. A function is not its own caller.
static const Symbol *const *callers_for(const Context *caller, const Function *callee)
{
    const Symbol *symbol = caller->key.function->symbol;
    return symbol == callee->symbol ? caller->key.callers
                                    : chain_of(symbol, caller->key.callers, options.most_callers);
}

static Bool is_hidden(const Context *caller, const Function *callee)
{
    return caller && callee->symbol->options.is_skipped;
}

const Scope *context_scope_of_call(const Context *caller, const Block *site, const Function *callee)
{
    return caller && !is_hidden(caller, callee)
               ? block_last_scope(context_visible_site(caller, site))
               : NULL;
}

Context *context_for_call(Context *caller, const Block *site, Function *callee,
                          ThreadProfile *profile)
{
    const Symbol *symbol = callee->symbol;
    ContextKey key = {.function = callee, .profile = profile};
    if (is_hidden(caller, callee)) {
        key.host_site = context_visible_site(caller, site);
        key.host = profile ? context_visible(caller) : NULL;
    } else if (profile) {
        key.level = symbol_level(symbol);
        key.inlined_levels = options.inline_frames ? nesting_levels_for(callee) : NULL;
        key.callers = caller ? callers_for(context_visible(caller), callee) : NULL;
    }
    return context_for(&key);
}

Context *context_idle(Context *context)
{
    if (!context->key.profile)
        return context;
    return context_for(
        &(ContextKey){.function = context->key.function, .host_site = context->key.host_site});
}

Name *context_name(const Context *context, Name *name, UWord level)
{
    if (!level && !context->key.callers)
        return name;
    XArray *text = NEW_ARRAY(HChar);
    VG_(addBytesToXA)(text, name->text, (Word)VG_(strlen)(name->text));
    if (level)
        VG_(xaprintf)(text, "'%lu", level + 1);
    for (const Symbol *const *caller = context->key.callers; caller && *caller; caller++)
        VG_(xaprintf)(text, "'%s", (*caller)->name->text);
    VG_(addToXA)(text, "");
    name = names_intern(VG_(indexXA)(text, 0));
    VG_(deleteXA)(text);
    return name;
}

UInt contexts_count(void)
{
    return keyed_count(&contexts);
}
