-- The world of the sheep. All that they do is in the sheet; this file only moves the dog and reloads the sheet.
local stance = require "stance"

local RATE = 60
local DOG_SPEED = 260
local SPEECH_SECONDS = 1

local Game = {}
Game.__index = Game

function Game.new()
  return setmetatable({
    world = nil, -- It is nil until a sheet has been accepted.
    sheets = nil, -- The last good version.
    version = 0,
    restarts = 0,
    changes = {},
    error = nil,
    dog = { x = 80, y = 110, facing = 1, bark_age = math.huge },
    speech = {},
    unspent_time = 0,
  }, Game)
end

local function start_world(sheets, seed)
  local world = stance.new_world { rate = RATE, seed = seed }
  world:keep_records "say"
  world:load(sheets)
  return world
end

local function read_pen(world)
  local sheep = world:members("all")[1]
  if not sheep then return nil end
  -- The sums raise an error if a constant is not a number.
  return { x = sheep:get "PEN_X" + 0, y = sheep:get "PEN_Y" + 0, size = sheep:get "PEN_SIZE" + 0 }
end

-- A sheet can be valid and still lack what the game needs, so each edit is first tried in a world of its own.
local function rehearse(sheets)
  local world = start_world(sheets)
  world:set("dog_x", 0.5)
  world:set("dog_y", 0.5)
  world:send("all", "Bark")
  for _, name in ipairs { "x", "y", "vx" } do
    local first = world:column("sheep", name)[1]
    if type(first) ~= "number" then error("the game needs a sheep whose " .. name .. " is a number", 0) end
  end
  read_pen(world)
  world:close()
end

-- If the text has a mistake, the last good version keeps running.
function Game:edit(text)
  local ok, err = pcall(function()
    local sheets = stance.read_sheets { ["sheep.csv"] = text }
    rehearse(sheets)
    if self.world then
      self.changes = self.world:reload(sheets, { spawn_new_rows = true })
    else
      self.world = start_world(sheets)
    end
    self.sheets = sheets
    self.version = self.version + 1
  end)
  self.error = not ok and err or nil
end

function Game:restart()
  if not self.world then return end
  self.restarts = self.restarts + 1
  local ok, world = pcall(start_world, self.sheets, self.restarts)
  if not ok then
    self.error = world
    return
  end
  self.world:close()
  self.world, self.speech = world, {}
end

function Game:bark()
  self.dog.bark_age = 0
  if self.world then self.world:send("all", "Bark") end
end

local function move_dog(dog, x, y)
  local dx, dy = x - dog.x, y - dog.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance < 1 then return end
  local share = math.min(1, DOG_SPEED / RATE / distance)
  dog.x, dog.y = dog.x + dx * share, dog.y + dy * share
  if math.abs(dx) > 2 then dog.facing = dx > 0 and 1 or -1 end
end

function Game:tick(x, y)
  local world, dog = self.world, self.dog
  move_dog(dog, x, y)
  dog.bark_age = dog.bark_age + 1 / RATE
  world:set("dog_x", dog.x)
  world:set("dog_y", dog.y)
  -- A sheep that is stopped by a mistake runs again after the next good edit.
  local ok, err = pcall(world.step, world)
  if not ok then self.error = err end

  for sheep, line in pairs(self.speech) do
    line.seconds = line.seconds - 1 / RATE
    if line.seconds <= 0 then self.speech[sheep] = nil end
  end
  for record in world:records() do
    self.speech[record.agent] = { text = record.text, seconds = SPEECH_SECONDS }
  end
end

-- The dog runs towards (x, y).
function Game:update(dt, x, y)
  if not self.world then return end
  -- After a long pause, the game does not try to catch up.
  self.unspent_time = self.unspent_time + math.min(dt, 0.25)
  while self.unspent_time >= 1 / RATE do
    self.unspent_time = self.unspent_time - 1 / RATE
    self:tick(x, y)
  end
end

-- Returns what there is to draw.
function Game:scene()
  local scene = { dog = self.dog, flock = {}, counts = {}, penned = 0 }
  local world = self.world
  if not world then return scene end
  local pen = read_pen(world)
  local x, y, vx = world:column("sheep", "x"), world:column("sheep", "y"), world:column("sheep", "vx")
  local ids, states = world:id_column "sheep", world:state_column "sheep"
  for i = 1, #ids do
    local state = world:state_path("sheep", states[i])
    local line = self.speech[world:agent(ids[i])]
    scene.flock[i] = { id = ids[i], x = x[i], y = y[i], vx = vx[i], state = state, says = line and line.text }
    scene.counts[state] = (scene.counts[state] or 0) + 1
    if pen and (x[i] - pen.x) ^ 2 + (y[i] - pen.y) ^ 2 < pen.size ^ 2 then scene.penned = scene.penned + 1 end
  end
  scene.pen = pen
  return scene
end

return Game
