-- Uses every public name of the Lua module. Add to it, and change nothing. Its argument is tests/release/sheets.
local stance = require "stance"

assert(stance.version:match "^%d+%.%d+%.%d+$" and stance.none ~= nil)

-- Sheets and errors
local bad = stance.read_sheets { ["bad.csv"] = "state,on,do\nA,tick,golf += 1\n" }
local passed, diagnostics = bad:check()
local mistake = diagnostics[1] ---@type stance.Diagnostic
assert(not passed and mistake.severity == "error" and mistake.file == "bad.csv" and mistake.cell == "C2")
assert(mistake.message ~= "" and mistake.text:sub(mistake.first, mistake.last) == "golf")
local _, refusal = pcall(function() stance.new_world():load(bad) end)
---@cast refusal stance.Error
assert(refusal.code == "data" and #refusal.diagnostics == 1 and "" .. refusal == refusal.message)
bad:close()
local _, warnings = stance.read_sheets({ ["odd.csv"] = "state,on,to\nA,Go,A\nB,Go,A\n" }):check()
assert(warnings[1].severity == "warning")

-- A world and its callbacks
local sheets = stance.load_sheets(arg[1]) ---@type stance.Sheets
---@type stance.WorldOptions
local options = { rate = 10, seed = 7, max_agents = 100, max_letters = 100, max_records = 100 }
local world = stance.new_world(options) ---@type stance.World
local seen = {}
---@type stance.Hooks
local hooks = {
  enter = function(agent) seen.entered = agent end,
  update = function(_, dt) seen.dt = dt end,
  exit = function(agent) seen.left = agent end,
  receive = function(_, events) return events == "Noise" end,
}
world:bind_state("guard", "Alert", hooks)
world:bind_call("play", function(_, sound) seen.sound = sound end)
world:bind_formula("range", function(_, from) return from + 1 end)
world:start_trace { follow = { "ann" }, title = "Guards" }
world:load(sheets)
assert(#sheets:warnings() == 0 and #world:warnings() == 0)

-- Mail and records
local ann = assert(world:find "ann") ---@type stance.Agent
local kinds = { "enter", "exit", "change", "say", "call", "receive", "spawn", "remove" } ---@type stance.RecordKind[]
local hit = { amount = 3 } ---@type stance.Fields
local later = { after = 5, from = ann } ---@type stance.SendOptions
world:keep_records(kinds[1], kinds[2], kinds[3], kinds[4], kinds[5], kinds[6], kinds[7], kinds[8])
ann:send("Hit", hit, { from = ann })
world:deliver()
ann:send("Heal", 1, later)
world:cancel("Heal", ann)
world:send("all", "Noise")
world:step()
assert(ann:get "hp" == 7 and ann:get "reach" == 5 and seen.entered == ann and seen.sound == "whistle" and seen.dt > 0)
local first = {} ---@type table<string, stance.Record>
for record in world:records() do first[record.kind] = first[record.kind] or record end
assert(first.receive.tick == 0 and first.receive.other == ann and first.receive.value.amount == 3)
assert(first.call.name == "play" and first.call.args.n == 2 and first.say.agent == ann and first.say.text == "Halt!")
local info = world:info() ---@type stance.WorldInfo
assert(info.tick == 1 and info.rate == 10 and info.seed == "7" and not info.halted)
assert(info.pending_letters == 0 and info.delivered_letters == 2 and info.undeliverable_letters == 0)
world:stop_trace()
assert(world:trace_json():find "Guards")

-- Variables and columns
local four = 4 ---@type stance.Value
ann:set("hp", four)
world:set("alarms", four)
assert(ann:variables().hp == 4 and world:get "alarms" == 4 and world:variables().alarms == 4)
world:writable_column("guard", "speed")[1] = 2
local speeds = world:column("guard", "speed") ---@type stance.Column
assert(#speeds == 1 and speeds[1] == 2 and world:id_column("guard")[1] == ann:id())
if package.loaded.jit then assert(speeds:pointer()[0] == 2) end
local alert = world:state_number("guard", "Alert")
assert(world:state_column("guard", 1)[1] == alert and world:state_path("guard", alert) == "Alert")

-- Agents and groups
local bob = world:spawn("guard", { hp = 3 }, { state = "Alert", name = "bob" })
assert(bob:name() == "bob" and bob:state() == "Alert" and bob:world() == world and world:agent(bob:id()) == bob)
bob:go "Patrol"
assert(bob:is_in "Patrol" and bob:states()[1] == "Patrol" and seen.left == bob)
bob:join "squad"
bob:set_timescale(2)
world:set_timescale("squad", 0.5)
bob:freeze(1)
world:freeze("squad", 1)
assert(world:members("squad")[1] == bob and bob:is_frozen() and bob:get "timescale" == 0.5)
bob:leave "squad"
bob:remove { run_exits = true }
local statuses = { "absent", "running", "finished", "stopped" }
assert(bob:status() == statuses[1] and ann:status() == statuses[2])

-- Snapshots, saves and reloading
local before, save = world:hash(), world:save()
local snapshot = world:snapshot(world:snapshot()) ---@type stance.Snapshot
world:step()
assert(world:hash() ~= before and #world:restore(snapshot) == 0 and world:hash() == before)
world:step()
assert(#world:restore(save, sheets) == 0 and world:hash() == before)
assert(#world:reload(sheets, { run_exits = true, spawn_new_rows = true }) == 0)
snapshot:close()

-- Error codes
local function code_of(action, ...)
  local _, failure = pcall(action, ...)
  assert(failure.code ~= "memory")
  return failure.code
end
assert(code_of(ann.get, ann, "golf") == "argument" and code_of(bob.get, bob, "hp") == "handle")
assert(code_of(world.load, world, sheets) == "not_allowed")
local endless, mistyped = stance.new_world(), stance.new_world()
endless:load(stance.read_sheets { ["endless.csv"] = "state,on,to\nA,tick,B\nB,,C\nC,,B\n" })
mistyped:bind_formula("range", function() return true end)
mistyped:load(sheets)
mistyped:send("ann", "Noise")
assert(code_of(endless.step, endless) == "run" and code_of(mistyped.step, mistyped) == "callback")
sheets:close()
world:close()
