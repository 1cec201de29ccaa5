// SPDX-License-Identifier: GPL-2.0-or-later
// Each touch_ function reads one byte in each of COUNT cache lines that are not in D1.
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <vector>

#include "known.h"

enum { COUNT = 100, LINE = 64 };

struct Point {
    double x, y;
};

struct alignas(LINE) Body {
    char name[LINE];
    Point place;
    unsigned is_fixed : 1, is_seen : 1;
};

struct Scene {
    long version;
    Body bodies[COUNT];
};

struct Node {
    Node *next;
    long key;
    char rest[2 * LINE];
};

struct Shape {
    virtual ~Shape() = default;
    long id = 0;
};

// Its size is a multiple of its base's.
struct Grid : Shape {
    char cells[COUNT * LINE] = {};
};

// An array of these starts with its length.
struct Guard {
    Shape shape;
    char rest[2 * LINE] = {};
};

struct Text {
    long length;
    __extension__ char bytes[];
};

struct Owner {
    long count;
    Node *nodes;
};

Node *all_nodes;
Body bodies[COUNT];
static Scene scene;

extern "C" {

FN void evict()
{
    static volatile char ballast[1 << 16];
    for (size_t i = 0; i < sizeof ballast; i += LINE)
        ballast[i] = 0;
}

#define DEFINE_TOUCH(name)                                                                         \
    FN int touch_##name(const void *first, size_t stride)                                          \
    {                                                                                              \
        int sum = 0;                                                                               \
        for (size_t i = 0; i < COUNT; i++)                                                         \
            sum += static_cast<const volatile char *>(first)[i * stride];                          \
        return sum;                                                                                \
    }
#define TOUCH(name, first, stride) (evict(), touch_##name(first, stride))

DEFINE_TOUCH(variable)
DEFINE_TOUCH(nested)
DEFINE_TOUCH(vector)
DEFINE_TOUCH(pointer)
DEFINE_TOUCH(global)
DEFINE_TOUCH(member)
DEFINE_TOUCH(counted)
DEFINE_TOUCH(derived)
DEFINE_TOUCH(flexible)
DEFINE_TOUCH(wrapped)
DEFINE_TOUCH(reused)
DEFINE_TOUCH(freed)
DEFINE_TOUCH(stack)
DEFINE_TOUCH(mapping)
DEFINE_TOUCH(library)

FN int touch_list(const Node *node)
{
    int count = 0;
    for (; node; node = node->next)
        count++;
    return count;
}

FN void in_vector()
{
    std::vector<Body> all(COUNT); // vector
    TOUCH(vector, &all[0].place.x, sizeof(Body));
}

FN void in_list()
{
    Node *head = nullptr;
    for (int i = 0; i < COUNT; i++) {
        Node *node = static_cast<Node *>(calloc(1, sizeof(Node))); // list
        node->next = head;
        head = node;
    }
    evict();
    touch_list(head);
}

FN void in_blocks()
{
    Node *nodes = static_cast<Node *>(calloc(COUNT, sizeof(Node))); // pointer
    TOUCH(pointer, &nodes->key, sizeof(Node));
    void *volatile old = nodes;
    free(old);
    TOUCH(freed, old, LINE); // NOLINT(clang-analyzer-unix.Malloc): free memory is the subject.
    void *volatile bytes = calloc(COUNT, sizeof(Node)); // reused
    REQUIRE(bytes == old);
    TOUCH(reused, bytes, LINE);
}

FN void in_others(Owner *owner)
{
    all_nodes = static_cast<Node *>(calloc(COUNT, sizeof(Node))); // global
    TOUCH(global, &all_nodes->key, sizeof(Node));
    owner->nodes = static_cast<Node *>(calloc(owner->count, sizeof(Node))); // member
    TOUCH(member, &owner->nodes->key, sizeof(Node));
    Guard *guards = new Guard[COUNT]; // counted
    TOUCH(counted, &guards->shape.id, sizeof(Guard));
    delete[] guards;
    Shape *shape = new Grid; // derived
    TOUCH(derived, shape, LINE);
    delete shape;
}

FN void *plainly(size_t size)
{
    return calloc(size, 1); // plainly
}

FN void *with_header(size_t size)
{
    char *block = static_cast<char *>(calloc(size + LINE, 1)); // header
    return block + LINE;
}

FN void in_wrappers()
{
    Text *text = static_cast<Text *>(plainly(sizeof(Text) + COUNT * LINE));
    TOUCH(flexible, text->bytes, LINE);
    Text *other = static_cast<Text *>(with_header(sizeof(Text) + COUNT * LINE));
    TOUCH(wrapped, reinterpret_cast<char *>(other) - LINE, LINE);
    free(reinterpret_cast<char *>(other) - LINE);
    free(text);
}

FN void *in_stack(void *)
{
    volatile char bytes[(COUNT + 2) * LINE] = {};
    TOUCH(stack, const_cast<char *>(bytes) + LINE, LINE);
    return nullptr;
}

FN void in_mappings()
{
    int file = open("mapped", O_RDWR | O_CREAT, 0600);
    REQUIRE(ftruncate(file, COUNT * LINE) == 0);
    void *start = mmap(nullptr, COUNT * LINE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    TOUCH(mapping, start, LINE);
    REQUIRE(mmap(start, COUNT * LINE, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == start);
    TOUCH(mapping, start, LINE);
}
}

// The arguments are libraries with an array called `table`.
int main(int argc, char **argv)
{
    TOUCH(variable, &bodies[0].place.y, sizeof(Body));
    TOUCH(nested, &scene.bodies[0].name[5], sizeof(Body));
    in_blocks();
    Owner owner = {COUNT, nullptr};
    in_others(&owner);
    in_wrappers();
    in_vector();
    in_list();
    in_mappings();
    in_stack(nullptr);
    REPEAT(2)
    {
        pthread_t thread;
        REQUIRE(!pthread_create(&thread, nullptr, in_stack, nullptr));
        REQUIRE(!pthread_join(thread, nullptr));
    }
    for (int i = 1; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_NOW);
        REQUIRE(library);
        TOUCH(library, dlsym(library, "table"), LINE);
        dlclose(library);
    }
}
