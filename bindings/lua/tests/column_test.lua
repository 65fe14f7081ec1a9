local stance = require "stance"
local support = require "support"

local equal, raises = support.equal, support.raises
local tests = {}

local VARIABLES = { "hp", "x", "armed", "foe", "mood" }

function tests.columns_agree_with_their_agents_after_random_writes()
  local random = support.random(1)
  local world = support.guards()
  for _ = 1, 200 do
    world:spawn "squad"
  end
  for _ = 1, 30 do
    local agents = world:members "all"
    agents[random(#agents)]:remove()
    agents[random(#agents)]:send("Hit", { amount = 1 })
    world:step()
    local ids, states = world:id_column "guard", world:state_column "guard"
    local row = random(#ids)
    local values = {
      hp = random(99) - 50,
      x = random(99) / 4,
      armed = random(2) == 1,
      foe = world:agent(random(9) - 1),
      mood = random(2) == 1 and "calm" or "angry",
    }
    for _, name in ipairs(VARIABLES) do
      world:writable_column("guard", name)[row] = values[name]
      local column = world:column("guard", name)
      equal(#column, #agents - 1)
      for i = 1, #column do
        equal(column[i], world:agent(ids[i]):get(name))
      end
    end
    local agent = world:agent(ids[row])
    equal(agent:variables(), values)
    equal(states[row], world:state_number("guard", agent:state()))
  end
end

function tests.a_column_is_stale_after_whatever_may_move_it()
  local actions = {
    function(world) world:step() end,
    function(world) world:deliver() end,
    function(world) world:spawn "squad" end,
    function(world) world:find("ann"):remove() end,
    function(world) world:find("ann"):go "Fight" end,
    function(world) world:restore(world:snapshot()) end,
    function(world) world:restore(world:save()) end,
    function(world) world:reload(support.sheets()) end,
    function(world) world:close() end,
  }
  for _, action in ipairs(actions) do
    local world = support.guards()
    local column = world:writable_column("guard", "hp")
    local pointer = column.pointer
    action(world)
    raises("handle", function() return column[1] end)
    raises("handle", function() column[1] = 1 end)
    raises("handle", function() return #column end)
    raises("handle", pointer, column)
  end
end

function tests.a_column_survives_every_other_call()
  local actions = {
    function(_, ann) ann:set_timescale(0.5) end,
    function(_, ann) ann:set("timescale", 2) end,
    function(_, ann) ann:freeze(1) end,
    function(_, ann) ann:set("mood", "angry") end,
    function(_, ann) ann:join "pair" end,
    function(_, ann) ann:send "Poke" end,
    function(world) world:set_timescale("squad", 2) end,
    function(world) world:freeze("all", 1) end,
    function(world) world:set("alarms", 1) end,
    function(world) world:keep_records "enter" end,
    function(world) world:start_trace() end,
    function(world) world:writable_column("guard", "x") end,
    function(world) return world:snapshot(), world:save(), world:hash() end,
  }
  for _, action in ipairs(actions) do
    local world, ann = support.guards()
    for _ = 1, 300 do
      world:spawn "squad"
    end
    world:step()
    local ids, hp = world:id_column "guard", world:writable_column("guard", "hp")
    action(world, ann)
    for i = 1, #ids do
      hp[i] = ids[i]
      equal(world:agent(ids[i]):get "hp", ids[i])
    end
  end
end

function tests.a_callback_can_spawn_a_charts_first_agent_and_ask_for_a_column()
  local world, count = stance.new_world(), nil
  world:bind_call("hatch", function()
    world:spawn "chicks"
    count = #world:column("chick", "hp")
  end)
  world:load(stance.read_sheets {
    ["hen.csv"] = "state,on,do\nSit,tick,hatch()\n\nagent,chart,count\nhen,hen,\nchicks,chick,0\n",
    ["chick.csv"] = "state,on\nPeep,\n\nvariable,start\nhp,3\n",
  })
  world:step()
  assert(count)
  equal({ world:column("chick", "hp")[1], world:warnings() }, { 3, {} })
end

function tests.a_column_does_not_pass_into_or_out_of_a_callback()
  local column
  local world = support.guards(function(new)
    new:bind_call("wince", function()
      raises("handle", function() return column[1] end)
      column = new:column("guard", "hp")
      equal(column[1], 10)
    end)
  end)
  column = world:column("guard", "hp")
  world:send("squad", "Poke")
  world:step()
  raises("handle", function() return column[1] end)
end

function tests.wrong_indices_and_values_are_refused()
  local world = support.guards()
  local hash = world:hash()
  local function write(name, index, value) world:writable_column("guard", name)[index] = value end
  for _, index in ipairs { 0, -1, 6, 1.5, 0 / 0, 2 ^ 32 + 1, "1" } do
    equal(world:column("guard", "hp")[index], nil)
    raises("the index must be", write, "hp", index, 1)
  end
  raises("hp must be an int", write, "hp", 1, 2 ^ 31)
  raises("x must be a number", write, "x", 1, "1")
  raises("armed must be a boolean", write, "armed", 1, 1)
  raises("must be an agent", write, "foe", 1, 2)
  raises("argument", write, "mood", 1, 2)
  raises("not_allowed", function() world:column("guard", "hp")[1] = 1 end)
  raises("not_allowed", function() world:id_column("guard")[1] = 1 end)
  equal(world:hash(), hash)
end

function tests.a_chart_with_no_agents_has_empty_columns()
  local world = stance.new_world()
  world:load(support.sheets "state,on\nIdle,\n\nvariable,type\nhp,int\n\nagent,chart,count\nsquad,guard,0\n")
  equal({ #world:column("guard", "hp"), world:column("guard", "hp")[1] }, { 0 })
end

function tests.a_pointer_is_the_engines_own_memory_and_needs_luajit()
  local world = support.guards()
  local column = world:writable_column("guard", "x")
  if not support.has_ffi then
    raises("not_allowed", column.pointer, column)
    return
  end
  local x, count = column:pointer()
  x[count - 1] = 0.75
  equal({ count, world:agent(world:id_column("guard")[count]):get "x" }, { 5, 0.75 })
  world:writable_column("guard", "hp")[1] = -3
  local hp = world:column("guard", "hp"):pointer()
  equal(hp[0], -3)
  raises("constant", function() hp[0] = 1 end)
end

return tests
