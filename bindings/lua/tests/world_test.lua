local stance = require "stance"
local support = require "support"

local equal, raises = support.equal, support.raises
local tests = {}

function tests.info_counts_ticks_and_letters()
  local world, ann = support.guards(nil, { rate = 12.5, seed = 7 })
  ann:send "Poke"
  ann:send("Poke", nil, { after = 10 })
  support.step(world, 3)
  equal(world:info(), {
    tick = 3,
    rate = 12.5,
    seed = "7",
    halted = false,
    pending_letters = 1,
    delivered_letters = 1,
    undeliverable_letters = 0,
  })
end

function tests.a_seed_keeps_all_its_bits()
  local function seed_of(seed) return stance.new_world({ seed = seed }):info().seed end
  equal(seed_of "18446744073709551615", "18446744073709551615")
  equal(seed_of "0xFFFFFFFFFFFFFFFE", "18446744073709551614")
  equal(seed_of(2 ^ 53 - 1), "9007199254740991")
  local greatest = rawget(math, "maxinteger")
  if greatest then equal(seed_of(greatest), "9223372036854775807") end
  local a = support.guards(nil, { seed = "18446744073709551615" })
  local b = support.guards(nil, { seed = "18446744073709551614" })
  assert(a:hash() ~= b:hash())
  for _, seed in ipairs { -1, 0.5, 2 ^ 53, 0 / 0, "18446744073709551616", "-1", " 1", "", "0x", "1e3", true } do
    raises("seed must be", seed_of, seed)
  end
end

function tests.wrong_options_are_refused()
  raises("unknown option 'rat'", stance.new_world, { rat = 30 })
  raises("rate must be above 0", stance.new_world, { rate = 0 })
  raises("rate must be a number", stance.new_world, { rate = "30" })
  raises("argument", stance.new_world, { rate = -1 })
  raises("max_agents must be", stance.new_world, { max_agents = 0 })
end

function tests.limits_reach_the_engine()
  local world = support.guards(function(new) new:keep_records "enter" end, { max_records = 2, max_agents = 5 })
  local count = 0
  for _ in world:records() do
    count = count + 1
  end
  equal(count, 2)
  assert(not pcall(world.spawn, world, "squad"))
end

function tests.a_stopped_agent_is_an_error_that_the_world_survives()
  local world, ann, bob = support.guards()
  ann:send "Loop"
  assert(raises("run", world.step, world).message:find "Ping")
  local x = bob:get "x"
  world:step()
  equal({ ann:status(), bob:status() }, { "stopped", "running" })
  assert(bob:get "x" > x)
end

function tests.warnings_wait_until_they_are_taken()
  local world = stance.new_world()
  world:load(support.sheets "state,on,do\nA,enter,send Echo\n,Echo,send Echo\n")
  world:step()
  local warnings = world:warnings()
  equal(warnings[1].severity, "warning")
  assert(warnings[1].message:find "64")
  equal(world:warnings(), {})
end

function tests.shared_variables_are_read_and_set()
  local world, ann = support.guards()
  world:set("alarms", 4)
  ann:go "Fight"
  equal(world:get "alarms", 5)
  equal(world:variables(), { alarms = 5 })
  raises("argument", world.get, world, "alarm")
end

function tests.misuse_names_the_line_of_lua()
  local world = support.guards()
  assert(raises("argument", function() world:get "alarm" end).message:find "world_test%.lua:%d+: unknown shared")
end

function tests.a_trace_has_its_title_and_its_agents()
  local world = support.guards(function(new) new:start_trace { title = "Night «watch»", follow = { "ann" } } end)
  world:step()
  world:stop_trace()
  local json = world:trace_json()
  assert(json:find("Night «watch»", 1, true) and json:find '"ann"')
  raises("a name to follow", world.start_trace, world, { follow = { 1 } })
end

function tests.the_version_is_that_of_the_rockspec()
  local rockspec = support.read_file(("%sstance-%s-1.rockspec"):format(support.folder, stance.version))
  assert(rockspec:find(('version = "%s-1"'):format(stance.version), 1, true))
end

function tests.the_annotations_name_exactly_what_the_module_has()
  local annotated, actual = {}, { ["Column:pointer"] = true }
  local types = support.read_file(support.folder .. "types/stance.lua")
  for name in types:gmatch "\nfunction ([%w_.:]+)" do
    annotated[name] = true
  end
  for name in types:gmatch "\n(stance%.[%w_]+) =" do
    annotated[name] = true
  end
  for name in pairs(stance) do
    actual["stance." .. name] = true
  end
  for _, class in ipairs { "Agent", "Sheets", "Snapshot", "World" } do
    for name in pairs(debug.getregistry()["stance." .. class].__index) do
      actual[class .. ":" .. name] = true
    end
  end
  equal(annotated, actual)
end

return tests
