-- The fonts and colours that the field and the panel share.
local utf8 = require "utf8"

local style = {
  small = love.graphics.newFont(11),
  normal = love.graphics.newFont(13),
  large = love.graphics.newFont(20),
}

local KNOWN_STATES = { Graze = { 0.98, 0.98, 0.94 }, Flee = { 1, 0.72, 0.42 }, Sleep = { 0.68, 0.8, 1 } }
local OTHER_STATES = { { 1, 0.68, 0.85 }, { 0.98, 0.92, 0.45 }, { 0.8, 0.7, 1 }, { 0.55, 0.93, 0.88 } }

-- A sheep's wool has the colour of its state, and so has that state's name in the sheet.
function style.state_colour(state)
  local sum = 0
  for i = 1, #state do
    sum = sum + state:byte(i)
  end
  return KNOWN_STATES[state] or OTHER_STATES[sum % #OTHER_STATES + 1]
end

-- LÖVE raises an error for text that is not UTF-8, and a sheet may be saved in any encoding.
function style.printable(text)
  return utf8.len(text) and text or (text:gsub("[\128-\255]", "?"))
end

return style
