local stance = require "stance"
local support = require "support"

local equal, raises = support.equal, support.raises
local tests = {}

function tests.an_agent_is_always_the_same_object()
  local world, ann = support.guards()
  local notes = { [ann] = "first" }
  equal(notes[world:members("all")[1]], "first")
  equal({ world:agent(ann:id()), ann:world(), ann:name(), tostring(ann) }, { ann, world, "ann", "ann" })
  equal({ world:find "nobody", world:agent(0) }, {})
end

function tests.values_have_lua_types()
  local _, ann, bob = support.guards()
  local values = { hp = -2147483648, x = 0.25, armed = true, foe = bob, mood = "angry" }
  for name, value in pairs(values) do
    ann:set(name, value)
    equal(ann:get(name), value)
  end
  equal(ann:variables(), values)
  equal(tostring(ann:get "SPEED"), "2")
  ann:set("foe", nil)
  equal(ann:get "foe", nil)
  ann:set("hp", 3.0)
  ann:set("x", 2 ^ 40)
  equal({ ann:get "hp", ann:get "x" }, { 3, 2 ^ 40 })
end

function tests.a_value_of_the_wrong_type_changes_nothing()
  local world, ann = support.guards()
  local _, stranger = support.guards()
  local hash = world:hash()
  local wrong = { hp = { 0.5, 2 ^ 31, "1", true, ann }, armed = { 1 }, foe = { 1, stranger }, mood = { "sad", 2 } }
  for name, values in pairs(wrong) do
    for _, value in ipairs(values) do
      raises("argument", ann.set, ann, name, value)
    end
  end
  raises("hp must be a number, a boolean", ann.set, ann, "hp", {})
  raises("value expected", ann.set, ann, "foe")
  equal(world:hash(), hash)
end

function tests.spawn_takes_variables_a_state_and_a_name()
  local world, ann = support.guards()
  local cy = world:spawn("guard", { hp = 3, mood = "angry", foe = ann }, { state = "Fight", name = "cy" })
  equal({ cy:get "hp", cy:get "mood", cy:get "foe", cy:state(), world:find "cy" }, { 3, "angry", ann, "Fight", cy })
  equal(world:spawn("squad", { foe = stance.none }):name(), "squad#4")
  raises("argument", world.spawn, world, "guard", { hq = 1 })
  raises("a key must be a string", world.spawn, world, "guard", { 1 })
end

function tests.removal_runs_exits_only_if_asked()
  local rested = {}
  local world, ann, bob = support.guards(function(new)
    new:bind_state("guard", "Idle", { exit = function(agent) rested[#rested + 1] = agent end })
  end)
  ann:remove()
  bob:remove { run_exits = true }
  world:step()
  equal({ rested, ann:status() }, { { bob }, "absent" })
  raises("handle", ann.get, ann, "hp")
end

function tests.states_are_paths()
  local world = stance.new_world()
  world:load(support.sheets "state,kind\nBody,parallel\nBody/Legs/Walk,\nBody/Arms/Wave,\nDead,final\n")
  local agent = assert(world:find "guard")
  equal({ agent:state(), agent:states() }, { "Body", { "Body/Legs/Walk", "Body/Arms/Wave" } })
  equal({ agent:is_in "Legs", agent:is_in "Dead" }, { true, false })
  equal(world:state_path("guard", world:state_column("guard", 2)[1]), "Body/Arms/Wave")
  agent:go "Dead"
  equal(agent:status(), "finished")
end

function tests.groups_are_joined_and_left()
  local world, ann, bob = support.guards()
  bob:join "pair"
  ann:join "pair"
  equal(world:members "pair", { ann, bob })
  ann:leave "pair"
  equal({ world:members "pair", world:members "nobody" }, { { bob }, {} })
end

function tests.time_is_scaled_and_frozen()
  local world, ann, bob = support.guards()
  local member = world:members("squad")[1]
  ann:set_timescale(0.5)
  world:set_timescale("squad", 2)
  bob:freeze(1)
  world:freeze("squad", 1)
  world:step()
  equal({ ann:get "timescale", member:get "timescale" }, { 0.5, 2 })
  equal({ ann:is_frozen(), bob:is_frozen(), member:is_frozen() }, { false, true, true })
end

function tests.a_letter_carries_a_value_or_a_table_of_fields()
  local world, ann, bob = support.guards()
  ann:set("x", 1)
  ann:send("Hit", { amount = 3, knock = 2, by = bob })
  world:send("bob", "Heal", 5)
  world:deliver()
  equal({ ann:get "hp", ann:get "x", ann:get "foe", bob:get "hp" }, { 7, 3, bob, 15 })
  raises("argument", ann.send, ann, "Hit", { amonut = 3 })
  raises("unknown option 'delay'", ann.send, ann, "Poke", nil, { delay = 1 })
  local message = raises("argument", ann.send, ann, "Pkoe").message
  equal(message:match "unknown event.*", "unknown event 'Pkoe'; did you mean 'Poke'?")
end

function tests.cancel_withdraws_only_one_senders_letters()
  local world, ann, bob = support.guards(nil, { rate = 10 })
  ann:send("Heal", 1, { after = 0.2 })
  ann:send("Heal", 20, { after = 0.2, from = bob })
  world:cancel("Heal", bob)
  world:step()
  equal(ann:get "hp", 10)
  world:step()
  equal(ann:get "hp", 11)
end

function tests.records_are_tables()
  local world, ann, bob = support.guards()
  world:keep_records("say", "call", "receive", "change")
  ann:send "Poke"
  bob:send("Hit", { amount = 1 }, { from = ann })
  world:deliver()
  local found = {}
  for record in world:records() do
    found[record.kind] = record
  end
  equal({ found.say.agent, found.say.text, found.say.tick }, { ann, "ouch 10", 0 })
  equal({ found.call.name, found.call.args }, { "wince", { 10, 0.5, false, nil, "calm", "é", n = 6 } })
  equal({ found.receive.name, found.receive.other, found.receive.value }, { "Hit", ann, { amount = 1, knock = 0 } })
  equal({ found.change.name, found.change.text }, { "Fight", "Idle" })
  equal(world:records()(world), nil)
  raises("invalid option 'said'", world.keep_records, world, "said")
end

return tests
