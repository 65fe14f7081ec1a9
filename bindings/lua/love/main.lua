-- Sheepdog: herd the sheep into the pen, and edit sheep.csv while you play. `love FOLDER SHEET` plays another sheet.
local Game = require "game"
local field = require "field"
local panel = require "panel"

local POLL_SECONDS = 0.2

local game = Game.new()
local path, text
local since_poll = 0
local target = { x = game.dog.x, y = game.dog.y }

-- The contents are compared, because a file's time may count only whole seconds.
local function poll()
  local file, reason = io.open(path, "rb")
  local saved = file and file:read "*a"
  if file then file:close() end
  if not saved then
    game.error, text = reason or path .. " cannot be read", nil
  elseif saved ~= text then
    text = saved
    game:edit(text)
    panel.set_sheet(text)
  end
end

function love.load(arguments)
  path = arguments[1] or love.filesystem.getSource() .. "/sheep.csv"
  print("Edit " .. path .. " while you play.")
  poll()
end

function love.update(dt)
  since_poll = since_poll + dt
  if since_poll >= POLL_SECONDS then
    since_poll = 0
    poll()
  end
  game:update(dt, target.x, target.y)
end

function love.draw()
  local scene = game:scene()
  field.draw(scene)
  panel.draw(game, scene.counts)
end

function love.mousemoved(x, y)
  if x < field.SIZE then target.x, target.y = x, y end
end

function love.mousepressed(x)
  if x < field.SIZE then game:bark() end
end

function love.wheelmoved(_, y) panel.scroll(-3 * y) end

function love.keypressed(key)
  if key == "space" then game:bark() end
  if key == "r" then game:restart() end
  if key == "escape" then love.event.quit() end
end
