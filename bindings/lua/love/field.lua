-- Draws the meadow, the sheep and the dog.
local style = require "style"

local graphics = love.graphics
local field = { SIZE = 600 }

local DARK = { 0.17, 0.15, 0.16 }
local WOOL = { { -7, -1 }, { -2, -5 }, { 5, -4 }, { 7, 1 }, { 1, 3 }, { -5, 3 } }

local function draw_meadow()
  graphics.setColor(0.42, 0.64, 0.36)
  graphics.rectangle("fill", 0, 0, field.SIZE, field.SIZE)
  local random = love.math.newRandomGenerator(7)
  graphics.setLineWidth(1.5)
  for i = 1, 130 do
    local x, y = random:random(field.SIZE), random:random(field.SIZE)
    graphics.setColor(0.35, 0.56, 0.3)
    graphics.line(x - 3, y - 5, x, y)
    graphics.line(x + 3, y - 6, x + 1, y)
    if i % 6 == 0 then
      graphics.setColor(1, 0.92, 0.55)
      graphics.circle("fill", x + 3, y - 7, 2)
    end
  end
end

local function draw_pen(pen)
  graphics.setColor(0.8, 0.71, 0.45)
  graphics.circle("fill", pen.x, pen.y, pen.size, 64)
  graphics.setColor(0.48, 0.33, 0.2)
  for post = 1, 24 do
    local angle = post * math.pi / 12
    local x, y = pen.x + pen.size * math.cos(angle), pen.y + pen.size * math.sin(angle)
    graphics.rectangle("fill", x - 2.5, y - 11, 5, 14, 2)
  end
end

local function draw_body(x, y, facing, draw)
  graphics.push()
  graphics.translate(x, y)
  graphics.scale(facing, 1)
  graphics.setColor(0, 0, 0, 0.18)
  graphics.ellipse("fill", 0, 12, 15, 5)
  graphics.setColor(DARK)
  graphics.rectangle("fill", -8, 4, 3, 9)
  graphics.rectangle("fill", 4, 4, 3, 9)
  draw()
  graphics.pop()
end

local function draw_sheep(sheep)
  local hop = math.abs(math.sin(love.timer.getTime() * 12 + sheep.id)) * math.min(3, math.abs(sheep.vx) / 30)
  draw_body(sheep.x, sheep.y - hop, sheep.vx < 0 and -1 or 1, function()
    graphics.setColor(0, 0, 0, 0.2)
    for _, tuft in ipairs(WOOL) do
      graphics.circle("fill", tuft[1], tuft[2], 7)
    end
    graphics.setColor(style.state_colour(sheep.state))
    for _, tuft in ipairs(WOOL) do
      graphics.circle("fill", tuft[1], tuft[2], 6)
    end
    graphics.setColor(DARK)
    graphics.ellipse("fill", 13, -2, 6, 4.5)
    graphics.ellipse("fill", 9, -6, 2, 3)
    graphics.setColor(1, 1, 1)
    graphics.circle("fill", 14, -3, 1.1)
  end)
end

local function draw_dog(dog)
  if dog.bark_age < 0.4 then
    graphics.setColor(1, 1, 1, 0.8 - 2 * dog.bark_age)
    graphics.setLineWidth(3)
    graphics.circle("line", dog.x, dog.y, 20 + 500 * dog.bark_age, 64)
  end
  draw_body(dog.x, dog.y, dog.facing, function()
    graphics.setLineWidth(4)
    graphics.line(-12, -1, -21, -8 + 3 * math.sin(love.timer.getTime() * 14))
    graphics.ellipse("fill", 0, 0, 14, 7)
    graphics.setColor(1, 1, 1)
    graphics.ellipse("fill", 9, 0, 4, 6.5)
    graphics.ellipse("fill", 20, -5, 5, 3)
    graphics.setColor(DARK)
    graphics.circle("fill", 14, -7, 6)
    graphics.polygon("fill", 9, -10, 11, -18, 15, -12)
    graphics.circle("fill", 24.5, -6, 1.7)
    graphics.setColor(1, 1, 1)
    graphics.circle("fill", 16, -8, 1.2)
  end)
end

local function draw_speech(sheep)
  local text = style.printable(sheep.says)
  local width = style.small:getWidth(text) + 10
  local x, y = math.floor(sheep.x), math.floor(sheep.y) - 32
  graphics.setColor(1, 1, 1)
  graphics.rectangle("fill", x, y, width, 17, 6)
  graphics.polygon("fill", x + 6, y + 16, x + 13, y + 16, x + 8, y + 22)
  graphics.setColor(DARK)
  graphics.print(text, style.small, x + 5, y + 2)
end

local function draw_score(scene)
  local score = ("%d of %d in the pen"):format(scene.penned, #scene.flock)
  if scene.penned > 0 and scene.penned == #scene.flock then score = "All home. Good dog!" end
  graphics.setColor(0.1, 0.18, 0.1, 0.75)
  graphics.rectangle("fill", 0, 0, field.SIZE, 40)
  graphics.setColor(1, 1, 1)
  graphics.print(score, style.large, 14, 8)
  graphics.printf("Mouse: run    Click: bark    R: restart", style.normal, 0, 13, field.SIZE - 14, "right")
end

function field.draw(scene)
  draw_meadow()
  if scene.pen then draw_pen(scene.pen) end
  -- Nearer sheep are drawn later. A position that is not a number would break the sort, so such a sheep is left out.
  local visible = {}
  for _, sheep in ipairs(scene.flock) do
    if math.abs(sheep.x) + math.abs(sheep.y) < math.huge then visible[#visible + 1] = sheep end
  end
  table.sort(visible, function(a, b) return a.y < b.y or a.y == b.y and a.id < b.id end)
  for _, sheep in ipairs(visible) do
    draw_sheep(sheep)
  end
  draw_dog(scene.dog)
  for _, sheep in ipairs(visible) do
    if sheep.says then draw_speech(sheep) end
  end
  draw_score(scene)
end

return field
