-- Times stepping a crowd and reading two of its columns, in LuaJIT.
local ffi = require "ffi"
local stance = require "stance"

local folder, ticks = arg[1], tonumber((arg[2] or ""):match "^%d+$" or "")
if not ticks or arg[3] then
  io.stderr:write "usage: luajit bench.lua FOLDER TICKS\n"
  os.exit(2)
end

-- os.clock counts only the processor's time, and the benchmarks of the other languages read the wall clock.
ffi.cdef [[
  struct timespec { long tv_sec, tv_nsec; };
  int clock_gettime(int clock, struct timespec* time);
]]
local MONOTONIC = ffi.os == "OSX" and 6 or 1

local function now()
  local time = ffi.new "struct timespec" --[[@as any]]
  ffi.C.clock_gettime(MONOTONIC, time)
  return tonumber(time.tv_sec) + tonumber(time.tv_nsec) * 1e-9
end

local world = stance.new_world()
world:load(stance.load_sheets(folder))

local function run(rounds, sum_x, sum_y)
  for _ = 1, rounds do
    world:step()
    local x, count = world:column("walker", "x"):pointer()
    local y = world:column("walker", "y"):pointer()
    for i = 0, count - 1 do
      sum_x = sum_x + x[i]
      sum_y = sum_y + y[i]
    end
  end
  return sum_x, sum_y
end

local sum_x, sum_y = run(100, 0, 0)
local start = now()
sum_x, sum_y = run(ticks, sum_x, sum_y)
print(("%.6f %.0f"):format(now() - start, sum_x + sum_y))
