// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/direct/links.h"

#include "pub_tool_vki.h"
#include "tool/core/dispatcher.h"

// Every return through C looks an address up, so this is not the core's table. A page's links lie
// together, as the program's use of them does.
enum { BUCKETS = 1 << 12, FIRST_CAPACITY = 16, KIND_BITS = 3 };

// No address of the program's has this bit.
#define KEY_BIT ((Addr)1 << 63)

typedef struct {
    UInt key;             // the offset in the page and the kind, plus 1; or 0 if it is free
    CodeOffset code;      // 0 if it has been retired
    CodeOffset forwarder; // the first that was retired, through which the later ones lead too
} Link;

typedef struct Page {
    struct Page *next_in_bucket, *next;
    Addr start;
    Link *links; // an open-addressed table
    UInt capacity, count;
    const Object *object;
    Bool is_watched, is_relied_on, is_reached_into;
} Page;

// Most look-ups end here, in one line of the host's cache.
typedef struct {
    Addr address;
    Code *body;
} RecentBody;

static Page *buckets[BUCKETS], *pages;
static RecentBody recent_bodies[1 << 14];

static RecentBody *recent_body(Addr address)
{
    return &recent_bodies[address / 4 % COUNT_OF(recent_bodies)];
}

static Page **bucket_of(Addr address)
{
    return &buckets[address / VKI_PAGE_SIZE % BUCKETS];
}

static Page *find_page(Addr address)
{
    Page *page = *bucket_of(address);
    while (page && page->start != VG_PGROUNDDN(address))
        page = page->next_in_bucket;
    return page;
}

static Page *watched_page(Addr address)
{
    Page *page = find_page(address);
    if (!page) {
        page = allocate_forever(sizeof *page);
        *page = (Page){*bucket_of(address), pages, .start = VG_PGROUNDDN(address)};
        pages = *bucket_of(address) = page;
    }
    if (!page->is_watched) {
        core_watch_code((Range){page->start, page->start + VKI_PAGE_SIZE}, page->start | KEY_BIT);
        page->object = objects_at(address);
        page->is_watched = True;
    }
    return page;
}

static UInt key_of(Addr address, LinkKind kind)
{
    return (address % VKI_PAGE_SIZE << KIND_BITS | kind) + 1;
}

// The link with this key, or the free one where it would be.
static Link *place_of(const Page *page, UInt key)
{
    UInt mask = page->capacity - 1, index = key * 0x9E3779B1U >> 16 & mask;
    while (page->links[index].key && page->links[index].key != key)
        index = (index + 1) & mask;
    return &page->links[index];
}

static Link *find_link(Addr address, LinkKind kind)
{
    const Page *page = find_page(address);
    return page && page->count ? place_of(page, key_of(address, kind)) : NULL;
}

Code *links_find(Addr address, LinkKind kind)
{
    RecentBody *recent = recent_body(address);
    if (kind == BODY && recent->address == address)
        return recent->body;
    const Link *link = find_link(address, kind);
    Code *code = link ? code_at(link->code) : NULL;
    if (kind == BODY && code)
        *recent = (RecentBody){address, code};
    return code;
}

static void grow(Page *page)
{
    Link *old = page->links, *end = old + page->capacity;
    page->capacity = MAX(2 * page->capacity, FIRST_CAPACITY);
    page->links = VG_(calloc)("arcgrind.links", page->capacity, sizeof(Link));
    for (const Link *link = old; link < end; link++)
        if (link->key)
            *place_of(page, link->key) = *link;
    VG_(free)(old);
}

void links_add(Addr address, LinkKind kind, const Code *code)
{
    Page *page = watched_page(address);
    if (4 * page->count >= 3 * page->capacity)
        grow(page);
    Link *link = place_of(page, key_of(address, kind));
    tl_assert(!link->code);
    page->count += !link->key;
    link->key = key_of(address, kind);
    link->code = code_offset(code);
}

void links_watch(Addr address)
{
    watched_page(address)->is_reached_into = True;
}

void links_rely_on(Addr address)
{
    watched_page(address)->is_relied_on = True;
}

static const Code *stub_for(Hole hole, Addr address, LinkKind kind, Exit **added)
{
    Exit exit = {kind <= FETCHED_BODY ? EXIT_LINK : EXIT_ENTER, kind, code_offset(hole),
                 .target = address};
    return gates_stub_for(exit, FLAGS_IN_PROCESSOR, added);
}

Exit *links_fill(Hole hole, Addr address, LinkKind kind)
{
    Exit *exit = NULL;
    const Code *code = links_find(address, kind);
    fill(hole, code ? code : stub_for(hole, address, kind, &exit));
    return exit;
}

// Code that is rewritten again and again gets no chain of jumps: each old copy leads to the first.
static void retire(const Page *page, Link *link)
{
    LinkKind kind = (link->key - 1) % (1 << KIND_BITS);
    Code *code = code_at(link->code);
    link->code = 0;
    if (!code || kind == NO_BODY)
        return;
    if (link->forwarder)
        patch_with_jump(code, code_at(link->forwarder));
    else
        link->forwarder = code_offset(code);
    code_cache_make_room(COLD);
    Code *forwarder = code_at(link->forwarder);
    Addr address = page->start + ((link->key - 1) >> KIND_BITS);
    *recent_body(address) = (RecentBody){0};
    patch_with_jump(forwarder, stub_for(forwarder + 1, address, kind, NULL));
}

void links_retire(Addr address, LinkKind kind)
{
    Link *link = find_link(address, kind);
    if (link)
        retire(find_page(address), link);
}

static void retire_page(Page *page)
{
    for (UInt i = 0; page && i < page->capacity; i++)
        retire(page, &page->links[i]);
}

void links_discard(Addr key)
{
    Page *page = key & KEY_BIT ? find_page(key & ~KEY_BIT) : NULL;
    if (!page)
        return;
    retire_page(page);
    if (page->is_reached_into)
        retire_page(find_page(page->start - 1));
    for (Page *other = page->is_relied_on ? pages : NULL; other; other = other->next)
        if (other->object == page->object) {
            retire_page(other);
            other->is_relied_on = False;
        }
    page->is_watched = page->is_reached_into = False;
}

void links_forget_all(void)
{
    VG_(memset)(recent_bodies, 0, sizeof recent_bodies);
    for (Page *page = pages; page; page = page->next) {
        VG_(free)(page->links);
        page->links = NULL;
        page->capacity = page->count = 0;
    }
}
