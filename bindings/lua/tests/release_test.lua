-- Holds tests/release/lua to using every public name. dev.sh runs that program against the installed rocks.
local support = require "support"

local tests = {}

-- Returns the set of functions, constants, types, fields and quoted choices that types/stance.lua declares.
local function public_names()
  local names = {}
  for line in support.read_file(support.folder .. "types/stance.lua"):gmatch "[^\n]+" do
    local name = line:match "^function %w+[.:]([%w_]+)" or line:match "^stance%.([%w_]+) ="
      or line:match "^%-%-%-@class stance%.(%w+)" or line:match "^%-%-%-@alias stance%.(%w+)"
      or line:match "^%-%-%-@field ([%w_]+)"
    if name then names[name] = true end
    if line:find "^%-%-%-@" then
      for key in (line:match "%b{}" or ""):gmatch "([%w_]+)%??:" do names[key] = true end
      for choice in line:gmatch '"([%w_]+)"%f[|]' do names[choice] = true end
      for choice in line:gmatch '|"([%w_]+)"' do names[choice] = true end
    end
  end
  return names
end

function tests.the_release_program_uses_each_public_name()
  local names, missing = public_names(), {}
  assert(names.step and names.version and names.Hooks and names.max_agents and names.run_exits and names.stopped)
  local program = support.read_file(support.folder .. "../../tests/release/lua/program.lua"):gsub("%-%- [^\n]*", "")
  for name in pairs(names) do
    if not program:find("%f[%w_]" .. name .. "%f[^%w_]") then missing[#missing + 1] = name end
  end
  table.sort(missing)
  support.equal(missing, {})
end

return tests
