-- Runs a folder of sheets, and prints the world's last hash as `stance run --hash` does.
local stance = require "stance"

local function refuse(reason)
  io.stderr:write("error: ", reason, "\n")
  io.stderr:write("usage: runner.lua FOLDER [--ticks N] [--rate HZ] [--seed N] [--restore FILE] [--save FILE]\n")
  os.exit(2)
end

local function parse_arguments()
  local options = { ticks = "60", rate = "60", seed = "0", restore = false, save = false }
  local folder
  local i = 1
  while arg[i] do
    local name = arg[i]:match "^%-%-(.*)"
    if name then
      if options[name] == nil then refuse("unknown option " .. arg[i]) end
      options[name] = arg[i + 1] or refuse(arg[i] .. " needs a value")
      i = i + 1
    else
      if folder then refuse "give only one folder" end
      folder = arg[i]
    end
    i = i + 1
  end
  if not folder then refuse "give a folder" end
  if not options.ticks:match "^%d+$" then refuse "--ticks needs a whole number" end
  if not options.seed:match "^%d+$" then refuse "--seed needs a whole number" end
  if not tonumber(options.rate) then refuse "--rate needs a number" end
  return folder, options
end

local function read_file(path)
  local file = assert(io.open(path, "rb"))
  local bytes = assert(file:read "*a")
  file:close()
  return bytes
end

local function write_file(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

local status = 0

-- A stopped agent is an error that the rest of the world survives. Any other ends the program.
local function attempt(action, ...)
  local ok, err = pcall(action, ...)
  if ok then return end
  io.stderr:write(tostring(err), "\n")
  if err.code ~= "run" then os.exit(1) end
  status = 1
end

local function print_warnings(source)
  for _, warning in ipairs(source:warnings()) do
    local place = warning.cell == "" and warning.file or warning.file .. ":" .. warning.cell
    io.stderr:write(place, place == "" and "" or ": ", "warning: ", warning.message, "\n")
  end
end

local folder, options = parse_arguments()
-- The seed stays a string, because a number in LuaJIT cannot hold 64 bits.
local created, world = pcall(stance.new_world, { rate = tonumber(options.rate), seed = options.seed })
if not created then refuse(tostring(world)) end

attempt(function()
  local sheets = stance.load_sheets(folder)
  print_warnings(sheets)
  if options.restore then
    world:restore(read_file(options.restore), sheets)
  else
    world:load(sheets)
  end
end)
for _ = 1, tonumber(options.ticks) do
  attempt(world.step, world)
end
print_warnings(world)
if options.save then attempt(function() write_file(options.save, world:save()) end) end
print(world:hash())
os.exit(status)
