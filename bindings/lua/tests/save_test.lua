local stance = require "stance"
local support = require "support"

local equal, raises = support.equal, support.raises
local tests = {}

local function play(world, seed)
  local random, hashes = support.random(seed), {}
  for tick = 1, 20 do
    local agents = world:members "all"
    agents[random(#agents)]:send("Hit", { amount = random(3), knock = random(8) / 8 }, { after = random(9) / 60 })
    if random(4) == 1 then world:spawn "squad" end
    world:step()
    hashes[tick] = world:hash()
  end
  return hashes
end

function tests.a_snapshot_and_a_save_have_the_same_future()
  local snapshot
  for seed = 1, 10 do
    local world = support.guards(nil, { seed = seed })
    snapshot = world:snapshot()
    play(world, seed)
    equal(world:snapshot(snapshot), snapshot)
    local bytes = world:save()
    local future = play(world, seed + 100)
    assert(future[20]:match("^" .. ("[0-9a-f]"):rep(16) .. "$") and future[20] ~= future[19])

    equal(world:restore(snapshot), {})
    equal(play(world, seed + 100), future)
    local other = stance.new_world()
    equal(other:restore(bytes, support.sheets()), {})
    equal(play(other, seed + 100), future)
  end
end

function tests.a_damaged_save_changes_nothing()
  local world = support.guards()
  local bytes, hash, random = world:save(), world:hash(), support.random(3)
  for _ = 1, 20 do
    raises("data", world.restore, world, bytes:sub(1, random(#bytes) - 1))
  end
  equal(world:hash(), hash)
end

function tests.a_snapshot_belongs_to_one_world()
  local world, other = support.guards(), (support.guards())
  local snapshot = world:snapshot()
  raises("argument", other.restore, other, snapshot)
  raises("a snapshot has its own sheets", world.restore, world, snapshot, support.sheets())
  raises("bad argument #2", world.restore, world, 7)
  snapshot:close()
  raises("handle", world.restore, world, snapshot)
end

function tests.reload_keeps_variables_and_callbacks()
  local winces = 0
  local world, ann = support.guards(function(new)
    new:bind_call("wince", function() winces = winces + 1 end)
  end)
  ann:set("hp", 3)
  local edited = support.GUARD:gsub("SPEED,2", "SPEED,5") .. "cy,guard,\n"
  local changes = world:reload(support.sheets(edited), { spawn_new_rows = true })
  assert(table.concat(changes):find "SPEED" and not table.concat(changes):find "\n")
  ann:send "Poke"
  world:step()
  equal({ ann:get "hp", ann:get "SPEED", winces, world:find("cy"):status() }, { 3, 5, 1, "running" })
end

function tests.a_refused_reload_changes_nothing()
  local world = support.guards()
  local hash = world:hash()
  raises("data", world.reload, world, support.sheets((support.GUARD:gsub("x %+= SPEED", "x += SPED"))))
  equal(world:hash(), hash)
end

return tests
