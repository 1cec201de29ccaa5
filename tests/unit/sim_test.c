// SPDX-License-Identifier: GPL-2.0-or-later
// Runs seeded random traces through the simulators and through models that are too plain to be
// wrong in the same way.
#include "check.h"
#include "tool/sim/branch.h"
#include "tool/sim/lineuse.h"

enum { ACCESSES = 30000, MOST_LINES = 512, LONGEST_LINE = 128, LOADERS = 16 };

typedef struct Line {
    UWord number;
    ULong used_at; // 0 if the way is empty
    Bool is_dirty;
    // For the use of lines.
    UInt uses, loader;
    Bool used_bytes[LONGEST_LINE];
} Line;

typedef struct {
    CacheGeometry geometry;
    Line lines[MOST_LINES];
} Cache;

typedef struct {
    AccessKind kind;
    Addr address;
    UInt size;
} Access;

typedef struct {
    ULong access_cost, unused_bytes;
} Use;

static const HierarchyOptions shapes[] = {
    {.i1 = {1024, 8, 64}, .d1 = {1024, 8, 32}, .ll = {8192, 8, 64}},
    {.i1 = {1024, 2, 64}, .d1 = {2048, 8, 64}, .ll = {16384, 16, 64}},
    {.i1 = {1536, 3, 32}, .d1 = {512, 1, 32}, .ll = {7168, 7, 128}},
    {.i1 = {1280, 20, 64}, .d1 = {3072, 12, 64}, .ll = {4096, 1, 64}},
};

static struct {
    Cache i1, d1, ll;
    struct {
        UWord line;
        int run;
    } streams[PREFETCH_STREAMS];
    ULong now;
    Use use[LOADERS];
} model;

static void reset_model(HierarchyOptions shape)
{
    memset(&model, 0, sizeof model);
    model.i1.geometry = shape.i1;
    model.d1.geometry = shape.d1;
    model.ll.geometry = shape.ll;
}

// Runs up and down, jumps nearby, and jumps that keep the low bits, so that all tables conflict.
static Access next_access(void)
{
    static Addr address;
    static int step;
    UInt choice = random_below(16);
    if (choice == 0)
        step = (int)random_below(257) - 128;
    if (choice == 0 || choice == 1 || !address)
        address = 0x10000000 + random_below(16384);
    if (choice == 2)
        address ^= (Addr)random_below(4) << 21;
    // Too far away for a tag of the last level to hold.
    if (sizeof(Addr) == 8 && random_below(64) == 0)
        address ^= (Addr)((ULong)random_below(4) << 50);
    address += step;
    return (Access){random_below(3), address, 1U << random_below(6)};
}

// The way that holds the line, or else the one that was used longest ago.
static Line *way_for(Cache *cache, UWord number)
{
    CacheGeometry shape = cache->geometry;
    Line *set = &cache->lines[number % (shape.size / shape.line_size / shape.ways) * shape.ways];
    Line *oldest = set;
    for (Line *way = set; way < set + shape.ways; way++) {
        if (way->used_at && way->number == number)
            return way;
        if (way->used_at < oldest->used_at)
            oldest = way;
    }
    return oldest;
}

static void report_use(const Cache *cache, const Line *line)
{
    // Use is tracked in 32 parts of a line.
    UInt part = cache->geometry.line_size / 32;
    if (cache == &model.ll || !line->uses)
        return;
    model.use[line->loader].access_cost += 1000 / line->uses;
    for (UInt byte = 0; byte < cache->geometry.line_size; byte += part)
        model.use[line->loader].unused_bytes +=
            memchr(&line->used_bytes[byte], True, part) ? 0 : part;
}

// Returns 0 for a hit, 1 for a miss, and 2 for a miss that evicts a dirty line.
static UInt touch(Cache *cache, Addr address, UInt size, Bool dirties, UInt loader)
{
    UInt result = 0, line_size = cache->geometry.line_size;
    for (Addr byte = address; byte < address + size; byte++) {
        Line *line = way_for(cache, byte / line_size);
        if (!line->used_at || line->number != byte / line_size) {
            result = MAX(result, 1U + line->is_dirty);
            report_use(cache, line);
            *line = (Line){.number = byte / line_size, .loader = loader};
        }
        line->used_at = ++model.now;
        line->is_dirty |= dirties;
        line->uses += byte == address || byte % line_size == 0;
        line->used_bytes[byte % line_size] = True;
    }
    return result;
}

// `run` counts the steps of one line that a page's stream has made in one direction.
static void prefetch(Addr address)
{
    __auto_type stream = &model.streams[address / 4096 % PREFETCH_STREAMS];
    Word line_size = model.ll.geometry.line_size, step = (Word)(address / line_size - stream->line);
    stream->line += step;
    if (step)
        stream->run = labs(step) == 1 && stream->run * step >= 0 ? stream->run + (int)step : 0;
    if (step && abs(stream->run) >= 2)
        touch(&model.ll, address + 5 * step * line_size, 1, False, 0);
}

static Cache *first_level_for(Access access)
{
    return access.kind == ACCESS_FETCH ? &model.i1 : &model.d1;
}

static UInt model_access(Access access, HierarchyOptions settings)
{
    Bool writes_through = settings.write_back && access.kind == ACCESS_WRITE;
    Bool misses = touch(first_level_for(access), access.address, access.size, False, 0);
    if (!misses && !writes_through)
        return 0;
    if (settings.prefetch)
        prefetch(access.address);
    UInt below = touch(&model.ll, access.address, access.size, writes_through, 0);
    return misses ? 1 + below : 0;
}

static void check_hierarchy(HierarchyOptions settings)
{
    static Hierarchy caches;
    UInt seen[4] = {0};
    hierarchy_init(&caches, settings);
    reset_model(settings);
    for (ULong now = TIME_PER_ACCESS; now < (ULong)ACCESSES * TIME_PER_ACCESS;
         now += TIME_PER_ACCESS) {
        Access access = next_access();
        UInt expected = model_access(access, settings);
        CHECK_EQUAL(hierarchy_access(&caches, access.kind, access.address, access.size, now),
                    expected);
        seen[expected]++;
    }
    CHECK(seen[0] && seen[1] && seen[2] && !seen[3] == !settings.write_back);
}

static void add_use(Loader loader, UInt level, UInt access_cost, UInt unused_bytes)
{
    Use *use = (Use *)loader.owner + level;
    use->access_cost += access_cost;
    use->unused_bytes += unused_bytes;
}

static void check_first_level_use(HierarchyOptions settings)
{
    static LineUse caches;
    Use use[LOADERS][2] = {0};
    line_use_init(&caches, settings, add_use);
    reset_model(settings);
    for (int i = 0; i < ACCESSES; i++) {
        Access access = next_access();
        UInt loader = random_below(LOADERS);
        UInt result = line_use_access(&caches, access.kind, access.address, access.size,
                                      (Loader){.owner = use[loader]});
        CHECK_EQUAL(result != 0,
                    touch(first_level_for(access), access.address, access.size, False, loader));
    }
    line_use_flush(&caches);
    for (int i = 0; i < MOST_LINES; i++) {
        report_use(&model.i1, &model.i1.lines[i]);
        report_use(&model.d1, &model.d1.lines[i]);
    }
    for (int i = 0; i < LOADERS; i++) {
        CHECK_EQUAL(use[i][0].access_cost, model.use[i].access_cost);
        CHECK_EQUAL(use[i][0].unused_bytes, model.use[i].unused_bytes);
    }
}

static void check_branches(void)
{
    static BranchPredictor predictor;
    static int counters[128][128];
    static Addr targets[512];
    UInt history = 0;
    for (int i = 0; i < ACCESSES; i++) {
        UInt branch = random_below(40) * 37, taken = random_below(8) < branch % 9;
        int *counter = &counters[history][branch % 128];
        CHECK_EQUAL(branch_conditional(&predictor, branch, taken), (*counter >= 2) != taken);
        *counter = taken ? MIN(*counter + 1, 3) : MAX(*counter - 1, 0);
        history = (history * 2 + taken) % 128;

        branch = random_below(1024);
        Addr target = 1 + random_below(3);
        CHECK_EQUAL(branch_indirect(&predictor, branch, target), targets[branch % 512] != target);
        targets[branch % 512] = target;
    }
}

static void check_geometries(void)
{
    static const CacheGeometry impossible[] = {
        {32768, 8, 48}, {32768, 8, 8}, {32768, 0, 64},        {32768, 7, 64},
        {24576, 8, 64}, {64, 1, 64},   {32768, 1U << 26, 64}, {32768, 8, 0}};
    for (UInt i = 0; i < COUNT_OF(impossible); i++)
        CHECK(geometry_fault(impossible[i]));
    CHECK(!geometry_fault((CacheGeometry){49152, 12, 64}));
    // 12288 sets of 16 ways become 8192 of 24.
    CacheGeometry regular = geometry_with_regular_sets((CacheGeometry){12 << 20, 16, 64});
    CHECK(regular.size == 12 << 20 && regular.ways == 24 && !geometry_fault(regular));
}

int main(void)
{
    for (UInt i = 0; i < COUNT_OF(shapes); i++) {
        for (int features = 0; features < 4; features++) {
            HierarchyOptions settings = shapes[i];
            settings.write_back = features & 1;
            settings.prefetch = features >> 1;
            check_hierarchy(settings);
        }
        check_first_level_use(shapes[i]);
    }
    check_branches();
    check_geometries();
}
