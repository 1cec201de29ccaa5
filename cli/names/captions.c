// SPDX-License-Identifier: GPL-2.0-or-later
#include "names/captions.h"

#include "base/memory.h"
#include "base/text.h"
#include "common/name_scanner.h"
#include "names/naming.h"
#include "names/spelling.h"

#include <stdlib.h>
#include <string.h>

// The name, its brief and its bare form, and that with fewer and fewer scopes.
enum { MOST_TAILS = 3, MOST_FORMS = 3 + MOST_TAILS, MOST_MARK_WORDS = 3 };

typedef struct {
    Name forms[MOST_FORMS];
    size_t form_count;
    Name bare;
    Name mark; // Words that, with `bare`, no other function has. May be empty.
} Draft;

// Functions look alike if these are equal. A count of words also has the word, and which of its
// occurrences in a name is meant, so that f<int, int> has a word that f<int> lacks.
typedef struct {
    Name text, mark;
    Name word;
    size_t occurrence;
} TallyKey;

typedef struct {
    TallyKey key;
    size_t count;
} Tally;

static size_t *count_of(Map *tallies, TallyKey key)
{
    return &((Tally *)map_get(tallies, &key))->count;
}

static Name take_name(char *text)
{
    Name name = name_of(text);
    free(text);
    return name;
}

static void remove_elisions(char *text)
{
    static const char *const elisions[] = {"::<...>", "::<>", "<...>", "<>", "(...)"};
    char *out = text;
    for (const char *next = text; *next;) {
        const char *rest = NULL;
        for (size_t i = 0; !rest && i < COUNT_OF(elisions); i++)
            rest = text_after(next, elisions[i]);
        if (rest)
            next = rest;
        else
            *out++ = *next++;
    }
    *out = '\0';
}

static char *without_trait(Name name)
{
    const char *method = *name == '<' ? name_next_component(name, name + strlen(name)) : NULL;
    const char *type = text_after(name, "<&mut ");
    if (!type)
        type = name + strspn(name, "<&");
    if (!method || method[-1] != ':' || !name_is_word_character(*type) ||
        text_after(type, "impl ") || text_after(type, "dyn "))
        return string_format("%s", name);
    return string_format("%.*s::%s", (int)strcspn(type, "< >"), type, method);
}

Name captions_bare(Name brief)
{
    if (spelling_is_address(brief)) {
        const char *digits = brief + strlen("0x");
        while (*digits == '0' && digits[1])
            digits++;
        return take_name(string_format("0x%s", digits));
    }
    char *text = without_trait(brief);
    remove_elisions(text);
    return take_name(text);
}

// These say little without the scope before them.
static bool needs_scope(const char *component)
{
    static const char *const starts[] = {"operator()", "{", "$_", "<impl ", "call_"};
    static const char *const words[] = {"new", "call", "_M_invoke"};
    bool is_needy = false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        is_needy |= text_after(component, starts[i]) != NULL;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        is_needy |= name_after_word(component, words[i]) != NULL;
    return is_needy;
}

static void add_form(Draft *draft, Name form)
{
    if (draft->form_count == 0 || draft->forms[draft->form_count - 1] != form)
        draft->forms[draft->form_count++] = form;
}

static Draft draft_of(Name name)
{
    Name brief = naming_show_briefly(name);
    Draft draft = {.bare = naming_style == NAMES_FULL ? name : captions_bare(brief),
                   .mark = name_of("")};
    add_form(&draft, naming_show(name));
    add_form(&draft, brief);
    add_form(&draft, draft.bare);
    const char *tails[MOST_TAILS] = {0}; // The last ones so far, in order.
    const char *end = draft.bare + strlen(draft.bare);
    for (const char *next = draft.bare; (next = name_next_component(next, end));) {
        if (naming_style != NAMES_FULL && next[-1] == ':' && !needs_scope(next)) {
            memmove(tails, tails + 1, sizeof tails - sizeof *tails);
            tails[MOST_TAILS - 1] = next;
        }
    }
    for (size_t i = 0; i < MOST_TAILS; i++) {
        if (tails[i])
            add_form(&draft, name_of(tails[i]));
    }
    return draft;
}

static TallyKey look_of(const Draft *draft)
{
    return (TallyKey){draft->bare, draft->mark, NULL, 0};
}

static Map count_looks(const Draft *drafts, size_t count)
{
    Map looks = map_new(sizeof(TallyKey), sizeof(Tally));
    for (size_t i = 0; i < count; i++)
        ++*count_of(&looks, look_of(&drafts[i]));
    return looks;
}

// The words of the name, and then of its place, as the keys of a map in that order.
static Map words_of(const Captioned *function, const Draft *draft)
{
    Map words = map_new(sizeof(TallyKey), sizeof(TallyKey));
    Map seen = map_new(sizeof(TallyKey), sizeof(Tally));
    TallyKey key = look_of(draft);
    for (const char *next = function->name; *next;) {
        const char *start = next;
        while (name_is_word_character(*next))
            next++;
        if (next == start) {
            next++;
            continue;
        }
        key.word = name_intern(start, (size_t)(next - start));
        key.occurrence = (*count_of(&seen, (TallyKey){.word = key.word}))++;
        map_number(&words, &key);
    }
    const char *const places[] = {path_tail(function->file, 1), path_tail(function->object, 1),
                                  path_tail(function->file, 2)};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (strspn(places[i], "?") < strlen(places[i])) // Otherwise it is unknown.
            map_number(&words, &(TallyKey){key.text, key.mark, name_of(places[i]), 0});
    }
    map_clear(&seen);
    return words;
}

static void extend_mark(Draft *draft, const char *word)
{
    draft->mark = take_name(
        string_format("%s%s%s", draft->mark, *draft->mark ? CAPTION_MARK_SEPARATOR : "", word));
}

// Of the functions that look alike, each gains the word that the fewest of the others have.
static void mark_with_words(const Captioned *functions, Draft *drafts, size_t count)
{
    Map looks = count_looks(drafts, count);
    Map uses = map_new(sizeof(TallyKey), sizeof(Tally));
    Map *words = allocate(count, sizeof *words);
    for (size_t i = 0; i < count; i++) {
        if (*count_of(&looks, look_of(&drafts[i])) > 1)
            words[i] = words_of(&functions[i], &drafts[i]);
        for (size_t j = 0; j < words[i].count; j++)
            ++*count_of(&uses, *(TallyKey *)map_at(&words[i], j));
    }
    for (size_t i = 0; i < count; i++) {
        size_t fewest = *count_of(&looks, look_of(&drafts[i]));
        Name rarest = NULL;
        for (size_t j = 0; j < words[i].count; j++) {
            const TallyKey *word = map_at(&words[i], j);
            if (*count_of(&uses, *word) < fewest) {
                fewest = *count_of(&uses, *word);
                rarest = word->word;
            }
        }
        if (rarest)
            extend_mark(&drafts[i], rarest);
        map_clear(&words[i]);
    }
    free(words);
    map_clear(&uses);
    map_clear(&looks);
}

// Names may differ in nothing but punctuation, as f(int*) and f(int&) do.
static void mark_with_numbers(Draft *drafts, size_t count)
{
    Map looks = count_looks(drafts, count);
    Map numbers = map_new(sizeof(TallyKey), sizeof(Tally));
    for (size_t i = 0; i < count; i++) {
        if (*count_of(&looks, look_of(&drafts[i])) > 1) {
            char *number = string_format("#%zu", ++*count_of(&numbers, look_of(&drafts[i])));
            extend_mark(&drafts[i], number);
            free(number);
        }
    }
    map_clear(&numbers);
    map_clear(&looks);
}

// A form without its mark if that is enough, with it if not, or NULL if others still look the same.
// The bare form and its mark are enough, since a function with more scopes gives that tail up.
static char *caption_of(Map *uses, Name form, Name mark, bool is_tail)
{
    if (*count_of(uses, (TallyKey){.text = form}) == 1)
        return string_format("%s", form);
    if (is_tail && *count_of(uses, (TallyKey){.text = form, .mark = mark}) > 1)
        return NULL;
    return *mark ? string_format("%s" CAPTION_MARK_START "%s" CAPTION_MARK_END, form, mark)
                 : string_format("%s", form);
}

static void choose_captions(Map *uses, const Draft *draft, List *captions)
{
    for (size_t i = 0; i < draft->form_count; i++) {
        char *caption = caption_of(uses, draft->forms[i], draft->mark,
                                   strlen(draft->forms[i]) < strlen(draft->bare));
        if (caption && (captions->count == 0 ||
                        strlen(caption) < strlen(captions->items[captions->count - 1])))
            list_take(captions, caption);
        else
            free(caption);
    }
}

void captions_make(Captioned *functions, size_t count)
{
    Draft *drafts = allocate(count, sizeof *drafts);
    for (size_t i = 0; i < count; i++)
        drafts[i] = draft_of(functions[i].name);
    for (int round = 0; round < MOST_MARK_WORDS; round++)
        mark_with_words(functions, drafts, count);
    mark_with_numbers(drafts, count);

    Map uses = map_new(sizeof(TallyKey), sizeof(Tally));
    for (const Draft *draft = drafts; draft < drafts + count; draft++) {
        for (size_t i = 0; i < draft->form_count; i++) {
            ++*count_of(&uses, (TallyKey){.text = draft->forms[i]});
            ++*count_of(&uses, (TallyKey){.text = draft->forms[i], .mark = draft->mark});
        }
    }
    for (size_t i = 0; i < count; i++)
        choose_captions(&uses, &drafts[i], &functions[i].captions);
    map_clear(&uses);
    free(drafts);
}
