-- SPDX-License-Identifier: GPL-2.0-or-later
-- Calls a C function 1000 times each from a hot loop, a coroutine and a function that fails.
local ffi = require("ffi")
ffi.cdef("void work(void);")
local callee = ffi.load("./libcallee.so")

for _ = 1, 1000 do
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
