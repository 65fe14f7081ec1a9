local stance = require "stance"
local support = require "support"

local equal = support.equal
local tests = {}

local WESTWORLD = support.folder .. "../../examples/westworld"

-- Returns the exit status, the standard output and the standard error.
local function run(...)
  local words = { arg[-1], support.folder .. "examples/runner.lua", ... }
  for i, word in ipairs(words) do
    words[i] = support.quote(word)
  end
  local errors = os.tmpname()
  local pipe = assert(io.popen(("%s 2>%s; echo $?"):format(table.concat(words, " "), support.quote(errors))))
  local output, status = pipe:read("*a"):match "^(.-)(%d+)\n$"
  pipe:close()
  local messages = support.read_file(errors)
  os.remove(errors)
  return tonumber(status), output, messages
end

local function run_sheet(text)
  local base = os.tmpname()
  support.write_file(base .. ".csv", text)
  local status, output, messages = run(base .. ".csv")
  os.remove(base .. ".csv")
  os.remove(base)
  return status, output, messages
end

function tests.it_prints_the_hash_and_goes_on_from_a_save()
  local seed, save = "18446744073709551615", os.tmpname()
  local world = stance.new_world { rate = 1.25, seed = seed }
  world:load(stance.load_sheets(WESTWORLD))
  support.step(world, 20)
  equal({ run(WESTWORLD, "--ticks", "20", "--rate", "1.25", "--seed", seed, "--save", save) }, {
    0,
    world:hash() .. "\n",
    "",
  })
  support.step(world, 60)
  equal({ run(WESTWORLD, "--rate", "1.25", "--restore", save) }, { 0, world:hash() .. "\n", "" })
  os.remove(save)
end

function tests.a_stopped_agent_still_gives_a_hash()
  local status, output, messages = run_sheet "state,on,to\nA,after 2 ticks,B\nB,,C\nC,,B\n"
  equal({ status, #output }, { 1, 17 })
  assert(messages:find "error")
end

function tests.refused_sheets_give_no_hash()
  local status, output, messages = run_sheet "state,on,to\nA,tick,Nowhere\n"
  equal({ status, output }, { 1, "" })
  assert(messages:find ":C2: error")
end

function tests.wrong_usage_gives_2()
  equal((run()), 2)
  local cases = { ticks = "-1", rate = "0", seed = "18446744073709551616", colour = "red" }
  for name, value in pairs(cases) do
    equal((run(WESTWORLD, "--" .. name, value)), 2)
  end
  equal((run(WESTWORLD, "--ticks")), 2)
end

return tests
