-- Plays a copy of the game, edits its sheet on disk, and checks the text that it draws.
-- If STANCE_SCREENSHOTS is set, pictures go into LÖVE's save folder.
local folder = arg[2]
local path = folder .. "/sheep.csv"

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

local drawn = {}
for _, name in ipairs { "print", "printf" } do
  local draw_text = love.graphics[name]
  love.graphics[name] = function(text, ...)
    drawn[#drawn + 1] = text
    draw_text(text, ...)
  end
end

dofile(folder .. "/main.lua")
local load, update = love.load, love.update

-- The game's time is counted here, so the test does not depend on the machine's speed.
local function play(seconds)
  for _ = 1, seconds * 20 do
    update(0.05)
  end
  drawn = {}
  coroutine.yield()
end

local function on_screen(pattern) return table.concat(drawn, "\n"):match(pattern) end

local function expect(pattern)
  return on_screen(pattern) or error(("'%s' is not in:\n%s"):format(pattern, table.concat(drawn, "\n")), 2)
end

local function screenshot(name)
  if not os.getenv "STANCE_SCREENSHOTS" then return end
  love.graphics.captureScreenshot(name .. ".png")
  play(0)
end

local file = assert(io.open(path, "rb"))
local original = file:read "*a"
file:close()

local function write(text)
  local output = assert(io.open(path, "wb"))
  assert(output:write(text))
  output:close()
end

local function save(text)
  write(text)
  play(0.25)
end

local function edited(text, old, new)
  local result, count = text:gsub(old, new, 1)
  assert(count == 1, old)
  return result
end

local function script()
  write(edited(original, "RUN,130", "RUN,"))
  load { path }
  play(0)
  expect "The game starts when you mend it"
  save(original)
  expect "0 of 24 in the pen"
  screenshot "start"

  -- The dog goes round the flock, and drives it towards the pen.
  for _, point in ipairs { { 10, 350 }, { 40, 570 }, { 130, 480 }, { 190, 420 }, { 240, 370 }, { 290, 330 } } do
    love.mousemoved(point[1], point[2])
    play(0.9)
  end
  assert(tonumber(expect "(%d+) of 24 in the pen") > 0)
  love.mousepressed(300)

  save(edited(original, "dog < FEAR", "dog < FAER"))
  expect "Version 1 keeps running"
  expect "C15: +unknown name 'FAER'"
  screenshot "mistake"

  -- In this version, every sheep walks to the pen by itself.
  local homing = edited(original, "vx = random[^\"]*", "vx = (PEN_X - x) / 4")
  homing = edited(edited(homing, "vy = random[^\"]*", "vy = (PEN_Y - y) / 4"), "FEAR,110", "FEAR,0")
  save(homing)
  expect "Version 2 is running"
  screenshot "reloaded"
  assert(not on_screen "All home")

  -- That version must bring them home while the file on disk is broken.
  save(edited(homing, "Sleep\n", "Slep\n"))
  play(40)
  expect "Version 2 keeps running"
  expect "All home"

  -- These files are no sheets at all, or are sheets that the game cannot use.
  for _, text in ipairs { "", "\255\254\1", "state,on\nCaf\233,", "state,on\nIdle,", edited(original, "24", "0") } do
    save(text)
    expect "Version 2 keeps running"
    expect "All home"
  end
  assert(os.remove(path))
  play(0.25)
  expect "Version 2 keeps running"

  save(original)
  love.keypressed "r"
  play(0)
  expect "Version 3 is running"
  expect "0 of 24 in the pen"
  print "the game passed"
  love.event.quit(0)
end

-- The script takes the place of the game's own two functions, and each frame runs it up to its next `play`.
rawset(love, "load", nil)
rawset(love, "update", coroutine.wrap(script))
