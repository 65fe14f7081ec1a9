---@meta stance
-- The types of the module, for lua-language-server. This file is never run.

local stance = {}

---The engine's version, such as "0.2.0".
---@type string
stance.version = ""

---Stands for the agent `none` in a table, where nil cannot. Stance itself always gives nil.
---@type lightuserdata
stance.none = nil

---An int or a float, a bool, the name of an option, or an agent. The agent `none` is nil.
---@alias stance.Value number|boolean|string|stance.Agent|lightuserdata|nil
---@alias stance.Fields table<string, stance.Value>
---@alias stance.RecordKind "enter"|"exit"|"change"|"say"|"call"|"receive"|"spawn"|"remove"

---@class stance.Diagnostic
---@field severity "error"|"warning"
---@field file string Empty if the problem is in no file.
---@field cell string Such as "C7". Empty for a whole file.
---@field message string
---@field text string The cell's text.
---@field first integer The wrong part is `text:sub(first, last)`.
---@field last integer

---What the engine's refusals raise. `tostring` and `..` give the message.
---@class stance.Error
---@field code "data"|"run"|"argument"|"handle"|"not_allowed"|"callback"|"memory"
---@field message string
---@field diagnostics stance.Diagnostic[]
---@operator concat(string): string

-- Sheets

---Sheets that have been read. Many worlds may load them.
---@class stance.Sheets
local Sheets = {}

---Reads CSV and TSV files as one world.
---@param files table<string, string> The contents of each file, under a name such as "guard.csv".
---@return stance.Sheets
function stance.read_sheets(files) end

---Reads a CSV or TSV file, or a folder of them, from disk.
---@param path string
---@return stance.Sheets
function stance.load_sheets(path) end

---Finds mistakes without running anything.
---@return boolean ok True if there are at most warnings.
---@return stance.Diagnostic[] diagnostics
function Sheets:check() end

---Returns and forgets the warnings from reading the files.
---@return stance.Diagnostic[]
function Sheets:warnings() end

---Frees the sheets now. A world that has loaded them does not need them.
function Sheets:close() end

-- Worlds

---Agents, their mail and their clock.
---@class stance.World
local World = {}

---@class stance.WorldOptions
---@field rate? number Ticks per second. 60 by default.
---@field seed? integer|string Give a seed above 2^53 - 1 as decimal digits, or as hex digits after "0x".
---@field max_agents? integer 16,000,000 by default.
---@field max_letters? integer Above this many undelivered letters, the world halts. 16,000,000 by default.
---@field max_records? integer Above this many unread records, later ones are dropped. 1,000,000 by default.

---@param options? stance.WorldOptions
---@return stance.World
function stance.new_world(options) end

---Compiles the sheets, spawns their agents and runs tick 0. A world loads once.
---@param sheets stance.Sheets
function World:load(sheets) end

---Replaces the sheets while the agents keep running. If they are refused, nothing changes.
---@param sheets stance.Sheets
---@param options? { run_exits?: boolean, spawn_new_rows?: boolean }
---@return string[] changes A line for each difference.
function World:reload(sheets, options) end

---Runs one tick.
function World:step() end

---@class stance.WorldInfo
---@field tick integer The one that is running, or else the last that ran.
---@field rate number
---@field seed string In decimal digits, because it has 64 bits.
---@field pending_letters integer
---@field delivered_letters integer
---@field undeliverable_letters integer
---@field halted boolean

---@return stance.WorldInfo
function World:info() end

---Returns and forgets the warnings so far. The world keeps the first 1,000.
---@return stance.Diagnostic[]
function World:warnings() end

---Frees the world now. Otherwise the collector does.
function World:close() end

---Reads a shared variable.
---@param name string
---@return any
function World:get(name) end

---Sets a shared variable.
---@param name string
---@param value stance.Value
function World:set(name, value) end

---Returns all shared variables by name.
---@return table<string, any>
function World:variables() end

-- Agents and groups

---One agent. It is always the same object, so compare it with `==` and use it as a key.
---@class stance.Agent
local Agent = {}

---Adds an agent of a row of the agents table that has a count or, if there is no such row, of the chart.
---@param row_or_chart string
---@param variables? stance.Fields Each replaces the start of that variable.
---@param options? { state?: string, name?: string }
---@return stance.Agent
function World:spawn(row_or_chart, variables, options) end

---@param name string
---@return stance.Agent? agent Nil if no agent has this name.
function World:find(name) end

---Returns the agent with this id, even if it is not in the world. The id 0 gives nil.
---@param id integer
---@return stance.Agent
function World:agent(id) end

---Lists a group in the order of spawning. The group "all" has every agent.
---@param group string
---@return stance.Agent[]
function World:members(group) end

---@param group string
---@param scale number How fast the members' own time passes. 1 is normal.
function World:set_timescale(group, scale) end

---Makes the members miss their ticks for a while.
---@param group string
---@param seconds number
function World:freeze(group, seconds) end

---@return integer
function Agent:id() end

---@return stance.World
function Agent:world() end

---@return string
function Agent:name() end

---@return "absent"|"running"|"finished"|"stopped"
function Agent:status() end

---Returns the path of its innermost active state. It does not look inside parallel states.
---@return string
function Agent:state() end

---Returns the paths of all its innermost active states, in chart order.
---@return string[]
function Agent:states() end

---@param state string
---@return boolean
function Agent:is_in(state) end

---@param state string
function Agent:go(state) end

---@param options? { run_exits?: boolean }
function Agent:remove(options) end

---@param group string
function Agent:join(group) end

---@param group string
function Agent:leave(group) end

---@param scale number How fast its own time passes. 1 is normal.
function Agent:set_timescale(scale) end

---Makes it miss its ticks for a while.
---@param seconds number
function Agent:freeze(seconds) end

---@return boolean
function Agent:is_frozen() end

---Reads a variable, a constant or "timescale".
---@param name string
---@return any
function Agent:get(name) end

---@param name string
---@param value stance.Value
function Agent:set(name, value) end

---Returns all its variables by name.
---@return table<string, any>
function Agent:variables() end

-- Mail

---@class stance.SendOptions
---@field after? number The delay, in seconds.
---@field from? stance.Agent Sends as if the game were this agent.

---@param events string An event, or a set such as "Down+Attack".
---@param value? stance.Value|stance.Fields
---@param options? stance.SendOptions
function Agent:send(events, value, options) end

---@param to string A group, "all", or an agent's name.
---@param events string An event, or a set such as "Down+Attack".
---@param value? stance.Value|stance.Fields
---@param options? stance.SendOptions
function World:send(to, events, value, options) end

---Withdraws the undelivered letters that have exactly these events.
---@param events string
---@param from? stance.Agent Their sender, which is the game by default.
function World:cancel(events, from) end

---Delivers the letters that have no delay now, without moving the clock.
function World:deliver() end

-- Callbacks. Bind them before the world loads.

---Runs `callback` for each call of this name, at the end of the step.
---@param name string
---@param callback fun(agent: stance.Agent, ...: any)
function World:bind_call(name, callback) end

---Replaces each formula of this name. `callback` may only read its world.
---@param name string
---@param callback fun(agent: stance.Agent, ...: any): stance.Value
function World:bind_formula(name, callback) end

---@class stance.Hooks
---@field enter? fun(agent: stance.Agent)
---@field update? fun(agent: stance.Agent, dt: number)
---@field exit? fun(agent: stance.Agent)
---Returns true if it has handled the message.
---@field receive? fun(agent: stance.Agent, events: string, value: any, sender: stance.Agent?): boolean?

---@param chart string
---@param state string A state, or "*".
---@param hooks stance.Hooks
function World:bind_state(chart, state, hooks) end

-- Records

---@class stance.Record
---@field kind stance.RecordKind
---@field tick integer
---@field agent stance.Agent
---@field name string The state, the call, the events, or the chart of an agent that is spawned or removed.
---@field text string What was said, or the state that a change has left.
---@field other? stance.Agent The sender, or the agent that asked for a spawn.
---@field args? { n: integer, [integer]: any } Only for a call.
---@field value? any Only for a letter: its value, or a table of its fields.

---Keeps the records of these kinds, and no others, until they are read.
---@param ... stance.RecordKind
function World:keep_records(...) end

---Reads the kept records in a `for` loop, oldest first.
---@return fun(world: stance.World): stance.Record?
---@return stance.World
function World:records() end

-- Columns

---A view of the engine's own array, with elements from 1 to `#column`. It is stale once the world steps, delivers,
---spawns, removes, changes a state, restores or reloads, and once a callback returns.
---@class stance.Column
---@field [integer] any
---@operator len: integer
local Column = {}

---Only in LuaJIT: returns a typed FFI pointer, which counts from 0, and the number of elements. Nothing checks its use.
---@return ffi.cdata* pointer
---@return integer count
function Column:pointer() end

---Returns a variable of all agents of a chart, for reading.
---@param chart string
---@param variable string
---@return stance.Column
function World:column(chart, variable) end

---The same, for reading and writing.
---@param chart string
---@param variable string
---@return stance.Column
function World:writable_column(chart, variable) end

---Returns the agents' ids. Element n of every column of a chart belongs to the same agent.
---@param chart string
---@return stance.Column
function World:id_column(chart) end

---Returns the number of each agent's innermost active state.
---@param chart string
---@param lane? integer 1 by default. Parallel states use further lanes, in which 0 means no state.
---@return stance.Column
function World:state_column(chart, lane) end

---@param chart string
---@param state string
---@return integer
function World:state_number(chart, state) end

---@param chart string
---@param number integer
---@return string
function World:state_path(chart, number) end

-- Snapshots, saves and hashes

---The state of one world at one moment.
---@class stance.Snapshot
local Snapshot = {}

---Frees the snapshot now. Otherwise the collector does.
function Snapshot:close() end

---@param into? stance.Snapshot An earlier snapshot of this world, whose memory is used again.
---@return stance.Snapshot
function World:snapshot(into) end

---@return string bytes
function World:save() end

---Replaces all agents and mail with those of a save or a snapshot, and drops unread records.
---A snapshot also brings back the sheets that the world had then, and runs no callback.
---@param saved string|stance.Snapshot
---@param sheets? stance.Sheets Only for a save. It is needed if the world has not loaded.
---@return string[] changes A line for each edit since the save. It is empty for a snapshot.
function World:restore(saved, sheets) end

---@return string hash 16 hex digits, as `stance run --hash` prints them.
function World:hash() end

-- Tracing

---@param options? { follow?: string[], title?: string } `follow` names the agents or groups whose details are kept.
function World:start_trace(options) end

---Returns the trace so far, which `stance view` turns into a page.
---@return string
function World:trace_json() end

function World:stop_trace() end

return stance
