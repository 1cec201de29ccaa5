// SPDX-License-Identifier: GPL-2.0-or-later
// An ordinary optimised program: containers, sorting, virtual calls and libc.
#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Shape {
    virtual ~Shape() = default;
    virtual long area() const = 0;
};

struct Square : Shape {
    long side;
    explicit Square(long side) : side(side)
    {
    }
    long area() const override
    {
        return side * side;
    }
};

struct Point : Shape {
    long area() const override
    {
        return 0;
    }
};

int main()
{
    std::vector<std::unique_ptr<Shape>> shapes;
    for (long i = 0; i < 5000; i++)
        shapes.emplace_back(i % 3 ? static_cast<Shape *>(new Square(i * 7919 % 1009)) : new Point);
    std::stable_sort(shapes.begin(), shapes.end(),
                     [](const auto &a, const auto &b) { return a->area() < b->area(); });
    std::map<std::string, int> counts;
    for (const auto &shape : shapes)
        counts[std::to_string(shape->area())]++;
    std::printf("%zu\n", counts.size());
}
