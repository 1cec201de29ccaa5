-- SPDX-License-Identifier: GPL-2.0-or-later
-- Calls a C function 1000 times each from a hot loop, a coroutine and a function that fails.
local ffi = require("ffi")
ffi.cdef("void work(void);")
local callee = ffi.load("./libcallee.so")

-- The branches make side traces, and the recursion makes traces that link to each other.
local function fibonacci(n)
    return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end

for i = 1, 1000 do
    if i % 3 == 0 then
        fibonacci(i % 12)
    end
    callee.work()
end

local step = coroutine.wrap(function()
    while true do
        callee.work()
        coroutine.yield()
    end
end)

local function fail()
    callee.work()
    error("expected")
end

for _ = 1, 1000 do
    step()
    assert(not pcall(fail))
end
