local stance = require "stance"
local support = require "support"

local equal, raises = support.equal, support.raises
local tests = {}

function tests.a_mistake_names_its_cell_and_its_part()
  local world = stance.new_world()
  local err = raises("data", function()
    world:load(support.sheets "variable,type\ngold,int\n\nstate,on,do\nDig,tick,gold = golf + 1\n")
  end)
  local first = err.diagnostics[1]
  equal({ first.severity, first.file, first.cell }, { "error", "guard.csv", "C5" })
  equal(first.text:sub(first.first, first.last), "golf")
  assert(tostring(err):find "^guard.csv:C5: error: unknown name 'golf'")
  equal("<" .. err .. ">", "<" .. err.message .. ">")
end

function tests.check_returns_mistakes_and_does_not_raise_them()
  local ok, diagnostics = support.sheets("state,on,to\nA,tick,A\nLost,tick,A\n"):check()
  equal({ ok, diagnostics[1].severity }, { true, "warning" })
  ok, diagnostics = support.sheets("state,on,to\nA,tick,Nowhere\n"):check()
  equal({ ok, diagnostics[1].severity, diagnostics[1].cell }, { false, "error", "C2" })
end

function tests.sheets_load_from_a_folder()
  local world, sheets = stance.new_world(), stance.load_sheets(support.folder .. "../../examples/westworld")
  world:load(sheets)
  equal(#world:members "all", 2)
  equal(sheets:warnings(), {})
  raises("data", stance.load_sheets, support.folder .. "missing")
end

function tests.a_file_may_hold_zero_bytes()
  local world = stance.new_world()
  world:load(support.sheets("\255\254" .. ("state,on\nIdle,\n"):gsub(".", "%0\0")))
  equal(world:find("guard"):state(), "Idle")
end

function tests.a_world_outlives_its_sheets()
  local world, sheets = stance.new_world(), support.sheets()
  world:load(sheets)
  sheets:close()
  sheets:close()
  world:step()
  equal(world:info().tick, 1)
  raises("handle", world.reload, world, sheets)
end

function tests.files_must_be_strings_under_names()
  raises("a file's name must be a string", stance.read_sheets, { "state,on\nIdle," })
  raises("a.csv must be a string", stance.read_sheets, { ["a.csv"] = true })
  raises("zero byte", stance.load_sheets, "a\0b")
end

return tests
