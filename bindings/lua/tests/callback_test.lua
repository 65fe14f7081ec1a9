local stance = require "stance"
local support = require "support"

local equal, raises = support.equal, support.raises
local tests = {}

local function on_tick(update)
  return support.guards(function(world) world:bind_state("guard", "Idle", { update = update }) end)
end

function tests.a_call_gets_its_agent_and_its_arguments()
  local got
  local world, ann = support.guards(function(new)
    new:bind_call("wince", function(...) got = { n = select("#", ...), ... } end)
  end)
  ann:send "Poke"
  world:step()
  equal(got, { ann, 10, 0.5, false, nil, "calm", "é", n = 7 })
end

function tests.a_formula_replaces_the_sheets_own()
  local world, ann, bob = support.guards(function(new)
    new:bind_formula("sees", function(agent, range) return agent:name() == "bob" and range == 2.5 end)
  end)
  world:step()
  equal({ ann:state(), bob:state() }, { "Idle", "Fight" })
end

function tests.a_formula_of_the_wrong_type_is_an_error()
  local result
  local world = support.guards(function(new)
    new:bind_formula("sees", function() return result end)
  end)
  result = {}
  raises("the result of a formula must be", world.step, world)
  result = 1.5
  raises("callback", world.step, world)
  result = false
  world:step()
  equal(world:info().tick, 3)
end

function tests.hooks_run_in_order()
  local log = {}
  local function logger(name)
    return function(...) log[#log + 1] = { name, ... } end
  end
  local world, ann, bob = support.guards(function(new)
    local hooks = { enter = logger "enter", update = logger "update", exit = logger "exit", receive = logger "receive" }
    new:bind_state("guard", "Fight", hooks)
  end, { rate = 4 })
  ann:go "Fight"
  world:step()
  ann:send("Heal", 2, { from = bob })
  world:deliver()
  ann:go "Idle"
  equal(log, { { "enter", ann }, { "update", ann, 0.25 }, { "receive", ann, "Heal", 2, bob }, { "exit", ann } })
end

function tests.a_hook_that_returns_true_has_handled_the_letter()
  local world, ann = support.guards(function(new)
    new:bind_state("guard", "Idle", { receive = function(_, _, value) return value.amount > 5 end })
  end)
  ann:send("Hit", { amount = 6 })
  ann:send("Hit", { amount = 1 })
  world:deliver()
  equal(ann:get "hp", 9)
end

function tests.the_first_error_arrives_unchanged_after_the_step()
  for _, case in ipairs { { {} }, { "text" }, { false }, { print }, {} } do
    local count = 0
    local world = on_tick(function()
      count = count + 1
      if count == 1 then error(case[1], 0) end
      if count <= 5 then error "a later error" end
    end)
    local ok, err = pcall(world.step, world)
    assert(not ok and rawequal(err, case[1]))
    equal(count, 5)
    world:step()
    local twin = on_tick(function() end)
    support.step(twin, 2)
    equal(world:hash(), twin:hash())
  end
end

function tests.an_error_in_tick_0_reaches_load()
  local world = stance.new_world()
  world:bind_state("guard", "Idle", { enter = function() error "too early" end })
  raises("too early", world.load, world, support.sheets())
  equal(#world:members "all", 5)
end

function tests.a_callbacks_error_does_not_hide_a_stopped_agent()
  local world, ann = on_tick(function() error "mine" end)
  ann:send "Loop"
  raises("mine", world.step, world)
  local stopped = false
  for _, diagnostic in ipairs(world:warnings()) do
    stopped = stopped or diagnostic.severity == "error" and diagnostic.message:find "Ping" ~= nil
  end
  assert(stopped)
end

function tests.a_callback_may_not_step_or_close_its_world()
  for _, method in ipairs { "step", "deliver", "save", "hash", "snapshot", "close" } do
    local world = on_tick(function(agent)
      local own = agent:world()
      own[method](own)
    end)
    raises("not_allowed", world.step, world)
    equal(world:info().tick, 1)
  end
end

function tests.a_callback_may_catch_an_error_and_step_another_world()
  local inner = on_tick(function() error "inner" end)
  local outer = on_tick(function() raises("inner", inner.step, inner) end)
  outer:step()
  equal(inner:info().tick, 5)
end

function tests.callbacks_run_on_the_coroutine_that_steps()
  local seen, world
  -- The coroutine that binds is dead and collected before any callback runs.
  coroutine.wrap(function()
    world = on_tick(function() seen = coroutine.running() end)
  end)()
  collectgarbage()
  for _ = 1, 3 do
    local thread = coroutine.create(function() world:step() end)
    assert(coroutine.resume(thread))
    equal(seen, thread)
  end
end

function tests.an_error_reaches_the_coroutine_that_steps()
  local thrown = {}
  local world = on_tick(function() error(thrown) end)
  local ok, err = coroutine.resume(coroutine.create(function() world:step() end))
  assert(not ok and err == thrown)
end

function tests.a_callback_cannot_yield()
  local world = on_tick(function() coroutine.yield() end)
  raises("yield across", coroutine.wrap(function() world:step() end))
  equal(world:info().tick, 1)
end

function tests.a_callback_may_resume_a_coroutine_that_uses_the_world()
  local heal = coroutine.wrap(function(agent)
    while true do
      agent:set("hp", 99)
      agent = coroutine.yield()
    end
  end)
  local world, ann, bob = on_tick(heal)
  world:step()
  equal({ ann:get "hp", bob:get "hp" }, { 99, 99 })
end

function tests.endless_recursion_in_a_callback_is_an_error()
  local function recurse() return 1 + recurse() end
  local world = on_tick(function(agent)
    if agent:id() == 1 then recurse() end
  end)
  raises("stack overflow", world.step, world)
end

function tests.wrong_hooks_are_refused()
  local world = stance.new_world()
  raises("unknown option 'tick'", world.bind_state, world, "guard", "Idle", { tick = print })
  raises("exit must be a function", world.bind_state, world, "guard", "Idle", { enter = error, exit = 1 })
  world:load(support.sheets())
  raises("not_allowed", world.bind_call, world, "wince", print)
end

return tests
