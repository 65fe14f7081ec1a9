-- Draws the sheet as it was last saved, with the number of sheep in each state, and its errors.
local field = require "field"
local style = require "style"

local graphics = love.graphics
local panel = {}

local LEFT, WIDTH, HEIGHT = field.SIZE, 680, 600
local TOP, ROW_HEIGHT, SHOWN_ROWS = 48, 17, 26
local STATUS_TOP = TOP + SHOWN_ROWS * ROW_HEIGHT + 4
local COLUMN_EDGES = { 34, 128, 254, 358, 626, WIDTH - 6 }
local HEADERS = { constant = true, state = true, variable = true, agent = true }
local TEXT, FAINT, RED = { 0.86, 0.88, 0.92 }, { 0.52, 0.56, 0.63 }, { 0.75, 0.2, 0.22 }

local rows = {}
local scroll = 0
local shown_error

-- This reader is only for the picture. The engine reads the file itself.
function panel.set_sheet(text)
  rows = {}
  local row, cell, quoted, previous = {}, "", false, ""
  for character in (style.printable(text) .. "\n"):gmatch "[^\r]" do
    if character == '"' then
      quoted = not quoted
      if quoted and previous == '"' then cell = cell .. '"' end
    elseif quoted or not character:match "[,\n]" then
      cell = cell .. (character == "\n" and " " or character)
    else
      row[#row + 1], cell = cell, ""
      if character == "\n" then rows[#rows + 1], row = row, {} end
    end
    previous = character
  end
end

function panel.scroll(count) scroll = math.max(0, math.min(scroll + count, #rows - SHOWN_ROWS)) end

-- Returns the set of the cells that have errors, and scrolls to the first of them if the error is new.
local function find_wrong_cells(err)
  local cells = {}
  for i, diagnostic in ipairs(err and err.diagnostics or {}) do
    if diagnostic.severity == "error" then cells[diagnostic.cell] = true end
    local row = tonumber(diagnostic.cell:match "%d+" or "")
    if i == 1 and row and err ~= shown_error and (row <= scroll or row > scroll + SHOWN_ROWS) then
      panel.scroll(row - scroll - SHOWN_ROWS / 2)
    end
  end
  shown_error = err
  return cells
end

local function draw_row(number, y, counts, wrong_cells)
  local row = rows[number]
  local is_header = HEADERS[row[1]]
  graphics.setColor(1, 1, 1, is_header and 0.13 or number % 2 * 0.025)
  graphics.rectangle("fill", LEFT + 30, y, WIDTH - 36, ROW_HEIGHT)
  graphics.setColor(FAINT)
  graphics.printf(tostring(number), style.small, LEFT, y + 2, 24, "right")
  for column = 1, math.min(#row, #COLUMN_EDGES - 1) do
    local x = LEFT + COLUMN_EDGES[column]
    -- As in a spreadsheet, a long cell runs on over the empty cells beside it.
    local last = column + 1
    while last < #COLUMN_EDGES and (row[last] or "") == "" do
      last = last + 1
    end
    if wrong_cells[string.char(64 + column) .. number] then
      graphics.setColor(RED)
      graphics.rectangle("fill", x - 4, y, COLUMN_EDGES[column + 1] - COLUMN_EDGES[column], ROW_HEIGHT, 3)
    end
    local count = column == 1 and counts[row[1]]
    graphics.setColor(count and style.state_colour(row[1]) or TEXT)
    graphics.setScissor(x, y, COLUMN_EDGES[last] - COLUMN_EDGES[column] - 4, ROW_HEIGHT)
    graphics.print(row[column], style.small, x, y + 2)
    graphics.setScissor()
    if count then
      graphics.rectangle("fill", x + 58, y + 2, 28, ROW_HEIGHT - 3, 6)
      graphics.setColor(0.1, 0.1, 0.12)
      graphics.printf(tostring(count), style.small, x + 58, y + 2, 28, "center")
    end
  end
end

local function describe_error(err)
  local lines = {}
  for _, diagnostic in ipairs(err.diagnostics or {}) do
    if diagnostic.severity == "error" then
      lines[#lines + 1] = (diagnostic.cell == "" and "" or diagnostic.cell .. ":  ") .. diagnostic.message
    end
  end
  return #lines > 0 and table.concat(lines, "\n") or tostring(err)
end

local function describe_status(game)
  local err = game.error
  if not err and game.version == 1 then
    return "Edit sheep.csv, and save it. The sheep change at once.",
      "Set FEAR to 250, or RUN to -90. Or make a spelling mistake: the game goes on."
  elseif not err then
    return ("Reloaded. Version %d is running."):format(game.version), table.concat(game.changes, "\n")
  elseif game.version == 0 then
    return "The sheet has a mistake. The game starts when you mend it.", describe_error(err)
  end
  return ("The sheet has a mistake. Version %d keeps running."):format(game.version), describe_error(err)
end

local function draw_status(game)
  local title, details = describe_status(game)
  local height = HEIGHT - STATUS_TOP - 8
  graphics.setColor(game.error and RED or { 0.16, 0.36, 0.27 })
  graphics.rectangle("fill", LEFT + 8, STATUS_TOP, WIDTH - 16, height, 6)
  graphics.setScissor(LEFT + 8, STATUS_TOP, WIDTH - 16, height - 4)
  graphics.setColor(1, 1, 1)
  graphics.print(title, style.large, LEFT + 20, STATUS_TOP + 10)
  graphics.printf(style.printable(details), style.normal, LEFT + 20, STATUS_TOP + 44, WIDTH - 40)
  graphics.setScissor()
end

function panel.draw(game, counts)
  graphics.setColor(0.11, 0.12, 0.15)
  graphics.rectangle("fill", LEFT, 0, WIDTH, HEIGHT)
  graphics.setColor(1, 1, 1)
  graphics.print("sheep.csv", style.large, LEFT + 30, 10)
  graphics.setColor(FAINT)
  graphics.printf("All that the sheep do is here. Scroll for more.", style.normal, LEFT, 16, WIDTH - 14, "right")
  panel.scroll(0)
  local wrong_cells = find_wrong_cells(game.error)
  for i = 1, math.min(SHOWN_ROWS, #rows - scroll) do
    draw_row(scroll + i, TOP + (i - 1) * ROW_HEIGHT, counts, wrong_cells)
  end
  draw_status(game)
end

return panel
