local stance = require "stance"
local support = require "support"

local equal, raises = support.equal, support.raises
local tests = {}

local function methods_of(class)
  local methods, names = debug.getregistry()["stance." .. class].__index, {}
  for name in pairs(methods) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

function tests.a_world_whose_callbacks_refer_to_it_is_collected()
  local weak = setmetatable({}, { __mode = "k" })
  -- A coroutine leaves nothing behind on this stack.
  coroutine.wrap(function()
    local world, ann
    world, ann = support.guards(function(new)
      new:bind_state("guard", "Idle", { update = function() equal(ann:world(), world) end })
    end)
    world:step()
    weak[world] = true
  end)()
  for _ = 1, 4 do
    collectgarbage()
  end
  equal(next(weak), nil)
end

function tests.an_agent_or_a_column_keeps_its_world()
  local agent, column = select(2, support.guards()), support.guards():column("guard", "hp")
  collectgarbage()
  collectgarbage()
  equal({ agent:get "hp", column[1] }, { 10, 10 })
end

function tests.everything_of_a_closed_world_is_stale()
  local world, ann = support.guards()
  local next_record = world:records()
  world:close()
  for _, name in ipairs(methods_of "World") do
    if name ~= "close" and name ~= "warnings" then raises("handle", world[name], world) end
  end
  for _, name in ipairs(methods_of "Agent") do
    if name ~= "id" and name ~= "world" then raises("handle", ann[name], ann) end
  end
  raises("handle", next_record, world)
  equal(tostring(ann), "#1")
  world:close()
end

function tests.a_world_can_be_a_to_be_closed_variable()
  local chunk = load "local world <close> = ..."
  equal(chunk ~= nil, _VERSION == "Lua 5.4")
  if not chunk then return end
  local world = support.guards()
  chunk(world)
  raises("handle", world.step, world)
end

function tests.a_finalizer_that_is_older_than_the_module_finds_its_world_closed()
  local script = [[
    local world
    local function finalize() print(select(2, pcall(world.step, world)).code) end
    keeper = newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })
    getmetatable(keeper).__gc = finalize
    world = require("stance").new_world()
  ]]
  local pipe = assert(io.popen(("%s -e %s"):format(support.quote(arg[-1]), support.quote(script))))
  equal(pipe:read "*a", "handle\n")
  pipe:close()
end

-- Here the collector runs very often, and each of its cycles calls the engine again.
function tests.finalizers_do_not_spoil_results()
  local world, ann = support.guards()
  local all, variables, bytes = world:members "all", ann:variables(), world:save()
  local message = tostring(select(2, pcall(ann.get, ann, "hq")))
  local runs, done = 0, false
  local function disturb()
    runs = runs + 1
    world:members "squad"
    world:variables()
    pcall(world.get, world, ("z"):rep(300))
    if not done then support.on_collection(disturb) end
  end
  for _ = 1, 20 do
    support.on_collection(disturb)
  end
  local pause = collectgarbage("setpause", 0)
  collectgarbage()
  local ok, err = pcall(function()
    for _ = 1, 300 do
      equal({ world:members "all", ann:variables(), world:save() }, { all, variables, bytes })
      equal(tostring(select(2, pcall(ann.get, ann, "hq"))), message)
    end
  end)
  done = true
  collectgarbage("setpause", pause)
  assert(ok, err)
  assert(runs > 40)
end

-- Each method is called with random arguments, from outside and from inside callbacks.
function tests.random_calls_leave_a_world_that_can_be_saved_and_restored()
  local names = { World = methods_of "World", Agent = methods_of "Agent" }
  local succeeded = 0
  for seed = 1, 20 do
    local random = support.random(seed)
    local _, stranger = support.guards()
    local pool, selves
    local function call_something()
      local class = random(2) == 1 and "World" or "Agent"
      local self, name = selves[class], names[class][random(#names[class])]
      local function any() return pool[random(#pool + 12)] end
      if name == "close" then return end
      local ok = pcall(self[name], random(20) == 1 and any() or self, any(), any(), random(3) == 1 and any() or nil)
      if ok then succeeded = succeeded + 1 end
    end
    local function callback()
      if pool and random(3) == 1 then call_something() end
    end
    local world, ann, bob = support.guards(function(new)
      new:bind_state("guard", "Idle", { enter = callback, update = callback, exit = callback, receive = callback })
      new:bind_call("wince", callback)
    end)
    selves = { World = world, Agent = ann }
    pool = {
      "guard", "squad", "all", "hp", "x", "mood", "foe", "angry", "Idle", "Fight", "Poke", "Heal", "Hit", "say", "",
      "\255", "a\0b", 0, 1, -1, 0.5, 0 / 0, 1 / 0, 2 ^ 32, true, print, {}, { hp = 1 }, { amount = 2 }, { after = 0.1 },
      bob, stranger, stance.none, io.stdout, support.sheets(), world:snapshot(), world:save(), world:id_column "guard",
    }
    for _ = 1, 500 do
      call_something()
    end
    pool = nil
    local copy = stance.new_world()
    copy:bind_state("guard", "Idle", { enter = callback, update = callback, exit = callback, receive = callback })
    copy:restore(world:save(), support.sheets())
    equal(copy:hash(), world:hash())
  end
  assert(succeeded > 1000)
end

return tests
