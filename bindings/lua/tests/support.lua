-- Assertions and sheets that the tests share.
local stance = require "stance"

local support = {}

support.folder = arg[0]:match "^(.-)tests/run%.lua$"
support.has_ffi = pcall(require, "ffi")

local function describe(value)
  if type(value) ~= "table" then return type(value) == "string" and ("%q"):format(value) or tostring(value) end
  local parts = {}
  for key, element in pairs(value) do
    parts[#parts + 1] = describe(key) .. " = " .. describe(element)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

-- Tables are compared by their contents.
function support.equal(actual, expected)
  if not same(actual, expected) then error(("expected %s, got %s"):format(describe(expected), describe(actual)), 2) end
end

-- `expected` is the code of a stance.Error, or else a part of the message. Returns the error.
---@return any
function support.raises(expected, action, ...)
  local ok, err = pcall(action, ...)
  if ok then error("no error was raised", 2) end
  if err.code ~= expected and not (type(err) == "string" and err:find(expected, 1, true)) then
    error(("expected '%s', got %s: %s"):format(expected, tostring(err.code), tostring(err)), 2)
  end
  return err
end

-- The two Luas have different generators, and a failure must be the same in both.
function support.random(seed)
  return function(count)
    seed = seed * 48271 % 2147483647
    return seed % count + 1
  end
end

-- Makes garbage whose finalizer runs `action`. LuaJIT finalizes only userdata.
function support.on_collection(action)
  local newproxy = rawget(_G, "newproxy")
  if newproxy then
    getmetatable(newproxy(true)).__gc = action
  else
    setmetatable({}, { __gc = action })
  end
end

support.GUARD = [[
variable,type,start
hp,int,10
x,float,"random(0.0, 100)"
armed,bool,
foe,agent,
mood,"calm, angry",
alarms,shared int,
sees(range: float),formula,false

constant,value
SPEED,2

event,type
Hit,"amount: int, knock: float, by: agent"
Heal,int
Poke,
Loop,

state,on,if,do,to
*,Heal,,hp += value,
,Hit,,hp -= value.amount; x += value.knock; foe = value.by,Fight
,Loop,,,Ping
Idle,tick,,x += SPEED,
,tick,sees(2.5),,Fight
,Poke,,"say ""ouch {hp}""; wince(hp, 0.5, armed, foe, mood, ""é"")",
Fight,enter,,alarms += 1,
,exit,,rest(),
,"after random(3, 9) ticks",,,Idle
Ping,,,,Pong
Pong,,,,Ping

agent,chart,count
ann,guard,
bob,guard,
squad,guard,3
]]

function support.sheets(text) return stance.read_sheets { ["guard.csv"] = text or support.GUARD } end

-- Returns a world that has loaded the guards, and two of them. `bind` runs before it loads.
---@param bind? fun(world: stance.World)
---@param options? stance.WorldOptions
function support.guards(bind, options)
  local world = stance.new_world(options)
  if bind then bind(world) end
  world:load(support.sheets())
  return world, assert(world:find "ann"), (assert(world:find "bob"))
end

function support.step(world, count)
  for _ = 1, count do
    world:step()
  end
end

-- Quotes a word for the shell.
function support.quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

function support.read_file(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read "*a"
  file:close()
  return bytes
end

function support.write_file(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

return support
