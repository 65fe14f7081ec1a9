/* The C API of Stance, for C99 and for other languages. Link stance::c or stance::c_shared.
 *
 * - All text is UTF-8, and ends in a zero. Stance copies whatever it needs to keep.
 * - A function that can fail returns a stance_result, and stance_error_text says why. No misuse ends the program: a
 *   stale handle, a null, a wrong type or a call from the wrong place is an error. If a call is refused, its
 *   outputs are zero.
 * - An options struct starts with its own size, so that a later release can add to it. A member that is 0 has its
 *   default, and a null pointer to options means all defaults.
 * - Use a world from one thread at a time. Different worlds may run on different threads.
 * - A text or an array that a function gives out stays valid until the next call of that function on that world,
 *   unless its comment says that it is *lasting*. A lasting text keeps its address for as long as the world lives. */
#ifndef STANCE_STANCE_H
#define STANCE_STANCE_H

/* NOLINTBEGIN(modernize-*): this is C */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(STANCE_C_EXPORTS) && defined(_WIN32)
#define STANCE_API __declspec(dllexport)
#elif defined(STANCE_C_EXPORTS)
#define STANCE_API __attribute__((visibility("default")))
#else
#define STANCE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Results and diagnostics */

typedef int32_t stance_result;
enum {
  STANCE_OK,                /**< There may still be warnings. */
  STANCE_ERROR_HANDLE,      /**< A handle is null or has been destroyed, or an agent is not in the world. */
  STANCE_ERROR_ARGUMENT,    /**< An argument is null, out of range or of the wrong type, or a name is unknown. */
  STANCE_ERROR_NOT_ALLOWED, /**< The call is not allowed now, or from here. */
  STANCE_ERROR_DATA,        /**< Sheets or a save were refused. Nothing has changed. */
  STANCE_ERROR_RUN,         /**< The call has done its work, but an agent was stopped or the world halted. */
  STANCE_ERROR_CALLBACK,    /**< The call has done its work, but a callback failed. */
  STANCE_ERROR_MEMORY       /**< Memory ran out. If the call had a world, that world can now only be destroyed. */
};

/** One error or warning. No text in it is null. */
typedef struct stance_diagnostic {
  const char* file;    /**< Empty if the problem is in no file. */
  const char* cell;    /**< Such as "C7". Empty for a whole file. */
  const char* message; /**< What is wrong and, where possible, what to do. */
  const char* text;    /**< The cell's text. */
  uint32_t offset;     /**< The wrong part of `text`, in bytes. */
  uint32_t length;
  bool is_error;
} stance_diagnostic;

/** Returns text such as "0.2.0". */
STANCE_API const char* stance_version(void);

/** These three are about the last call on this thread that returned a stance_result. Their results are valid until the
 * next such call. The text holds all errors and warnings, as the `stance` program prints them, or is empty. */
STANCE_API const char* stance_error_text(void);
STANCE_API uint32_t stance_diagnostic_count(void);
/** Returns null if there is no such diagnostic. */
STANCE_API const stance_diagnostic* stance_diagnostic_at(uint32_t index);

/* Handles. Each is a checked number in the form of a pointer, and points to nothing. Null is no handle. */

typedef struct stance_sheets_handle* stance_sheets;     /**< Sheets that have been read. Any thread may use them. */
typedef struct stance_world_handle* stance_world;       /**< Agents, their mail and their clock. */
typedef struct stance_snapshot_handle* stance_snapshot; /**< The state of one world at one moment. */

/** The id of an agent in its world. Ids count up from 1, and 0 is `none`. An id is given out again only after a
 * restore, which sets the counter back. */
typedef uint32_t stance_agent;

/* Values */

typedef int32_t stance_type;
enum {
  STANCE_NO_VALUE,
  STANCE_INT,
  STANCE_FLOAT,
  STANCE_BOOL,
  STANCE_AGENT,
  STANCE_TEXT /**< The name of an option, or quoted text in a call. */
};

/** An int may be given where a float is wanted, or as the number of an option. Texts that Stance gives are lasting. */
typedef struct stance_value {
  stance_type type;
  double number;    /**< An int, a float, a bool as 0 or 1, or an agent's id. A double holds each of them exactly. */
  const char* text; /**< Only for STANCE_TEXT. */
  const char* name; /**< Of a field or a variable, where values stand in a list. Otherwise null. */
} stance_value;

/* Sheets */

typedef struct stance_file {
  const char* name; /**< Such as "guard.csv". It names the chart, and appears in errors. */
  const void* bytes;
  size_t size;
} stance_file;

/** Reads CSV and TSV files in UTF-8 or UTF-16 as one world. As in a folder, it skips files that are not sheets. */
STANCE_API stance_result stance_sheets_read(const stance_file* files, uint32_t count, stance_sheets* sheets);
/** Reads a sheet or a folder from disk. A library that was built with stance::files reads every format that the
 * `stance` program does. Any other reads what stance_sheets_read does. */
STANCE_API stance_result stance_sheets_load(const char* path, stance_sheets* sheets);
/** Finds mistakes without running anything. It returns STANCE_OK if there are only warnings. */
STANCE_API stance_result stance_sheets_check(stance_sheets sheets);
/** A world that has loaded the sheets does not need them any more. */
STANCE_API stance_result stance_sheets_destroy(stance_sheets sheets);

/* Worlds */

typedef struct stance_world_options {
  uint32_t size;        /**< sizeof(stance_world_options) */
  uint32_t max_agents;  /**< 16,000,000 by default. */
  uint32_t max_letters; /**< Above this many undelivered letters, the world halts. 16,000,000 by default. */
  uint32_t max_records; /**< Above this many unread records, later ones are dropped. 1,000,000 by default. */
  double rate;          /**< Ticks per second. 60 by default. */
  uint64_t seed;
} stance_world_options;

/** A later release may add members to the end. */
typedef struct stance_world_info {
  int64_t tick; /**< The one that is running, or else the last that ran. */
  double rate;
  uint64_t seed;
  uint64_t pending_letters;
  uint64_t delivered_letters;
  uint64_t undeliverable_letters;
  bool halted;
} stance_world_info;

typedef struct stance_reload_options {
  uint32_t size;       /**< sizeof(stance_reload_options) */
  bool run_exits;      /**< Agents first exit the states that the edit takes away from them. */
  bool spawn_new_rows; /**< The rows that the edit adds to the agents table are spawned. */
} stance_reload_options;

STANCE_API stance_result stance_world_create(const stance_world_options* options, stance_world* world);
STANCE_API stance_result stance_world_destroy(stance_world world);
/** Compiles the sheets, spawns their agents and runs tick 0. A world loads once. */
STANCE_API stance_result stance_world_load(stance_world world, stance_sheets sheets);
/** Replaces all the sheets while the agents keep running, so give it the unchanged sheets too. `changes` may be null.
 * It gets a line for each difference. */
STANCE_API stance_result stance_world_reload(stance_world world, stance_sheets sheets,
                                             const stance_reload_options* options, const char** changes);
/** Runs one tick. It does nothing if the world has halted. */
STANCE_API stance_result stance_world_step(stance_world world);
STANCE_API stance_result stance_world_get_info(stance_world world, const stance_world_info** info);

/* Agents and groups. Inside a callback, a spawn, a removal or a change of state waits for the end of the step. */

typedef int32_t stance_status;
enum {
  STANCE_ABSENT,   /**< It has not started yet, or has been removed. */
  STANCE_RUNNING,  /**< It gets ticks and mail. */
  STANCE_FINISHED, /**< It has reached a top-level final state. */
  STANCE_STOPPED   /**< It was stopped with an error. */
};

typedef struct stance_spawn_options {
  uint32_t size; /**< sizeof(stance_spawn_options) */
  uint32_t variable_count;
  const stance_value* variables; /**< Each replaces the start of the variable that it names. */
  const char* state;             /**< The state to start in. */
  const char* name;              /**< Only for an agent of a chart. The default is its id, as in "#7". */
} stance_spawn_options;

/** Adds an agent of a row of the agents table that has a count or, if there is no such row, of the chart. An agent of
 * a row joins the row's groups. An agent of a chart is only in "all". */
STANCE_API stance_result stance_agent_spawn(stance_world world, const char* row_or_chart,
                                            const stance_spawn_options* options, stance_agent* agent);
STANCE_API stance_result stance_agent_remove(stance_world world, stance_agent agent, bool run_exits);
/** Gives 0 if no agent has this name. That is no error. */
STANCE_API stance_result stance_agent_find(stance_world world, const char* name, stance_agent* agent);
/** These two also take an agent that is not in the world. Its name is then its id, as in "#7". */
STANCE_API stance_result stance_agent_name(stance_world world, stance_agent agent, const char** name);
STANCE_API stance_result stance_agent_status(stance_world world, stance_agent agent, stance_status* status);
/** Gives the lasting path of the agent's innermost active state. It does not look inside parallel states. */
STANCE_API stance_result stance_agent_state(stance_world world, stance_agent agent, const char** path);
/** Gives the lasting paths of all its innermost active states, in chart order. */
STANCE_API stance_result stance_agent_states(stance_world world, stance_agent agent, const char* const** paths,
                                             uint32_t* count);
STANCE_API stance_result stance_agent_in(stance_world world, stance_agent agent, const char* state, bool* is_in);
/** Changes an agent's state. In one of that agent's own hooks, it takes effect as soon as the hook allows. */
STANCE_API stance_result stance_agent_go(stance_world world, stance_agent agent, const char* state);

/** A group exists if the agents table names it, or once an agent has joined it. Until then it has no members, and it is
 * an error to send to it, to freeze it or to set its time scale. */
STANCE_API stance_result stance_group_join(stance_world world, const char* group, stance_agent agent);
STANCE_API stance_result stance_group_leave(stance_world world, const char* group, stance_agent agent);
/** Gives the members in the order of spawning. The group "all" has every agent. */
STANCE_API stance_result stance_group_members(stance_world world, const char* group, const stance_agent** agents,
                                              uint32_t* count);

/* Time. A scale is how fast an agent's own time passes, and 1 is normal. A frozen agent misses its ticks.
 * Neither delays mail. A call on a group changes only the agents that are members now. */

STANCE_API stance_result stance_agent_set_timescale(stance_world world, stance_agent agent, double scale);
STANCE_API stance_result stance_agent_freeze(stance_world world, stance_agent agent, double seconds);
STANCE_API stance_result stance_agent_frozen(stance_world world, stance_agent agent, bool* is_frozen);
STANCE_API stance_result stance_group_set_timescale(stance_world world, const char* group, double scale);
STANCE_API stance_result stance_group_freeze(stance_world world, const char* group, double seconds);

/* Variables */

/** Reads a variable, a constant or "timescale". */
STANCE_API stance_result stance_agent_get(stance_world world, stance_agent agent, const char* name,
                                          stance_value* value);
STANCE_API stance_result stance_agent_set(stance_world world, stance_agent agent, const char* name,
                                          const stance_value* value);
/** Gives all its variables, with their names, in the order in which they were declared. */
STANCE_API stance_result stance_agent_variables(stance_world world, stance_agent agent, const stance_value** values,
                                                uint32_t* count);

STANCE_API stance_result stance_shared_get(stance_world world, const char* name, stance_value* value);
STANCE_API stance_result stance_shared_set(stance_world world, const char* name, const stance_value* value);
STANCE_API stance_result stance_shared_variables(stance_world world, const stance_value** values, uint32_t* count);

/* Columns. Each is the engine's own array, with one element for each agent of a chart. Element n of every column
 * belongs to the same agent. A column is valid until the world next steps, delivers, spawns, removes, changes a state,
 * restores or reloads, or until the callback that asked for it returns. */

typedef struct stance_column {
  void* data;     /**< Each element has 32 bits: an int32_t, a float, or a uint32_t for a bool or an agent. */
  uint32_t count; /**< If it is 0, `data` may be null. */
  stance_type
      type; /**< An option is a STANCE_INT, counted from 0. Write only options that exist, and bools as 0 or 1. */
} stance_column;

STANCE_API stance_result stance_column_ids(stance_world world, const char* chart, stance_column* column);
/** Do not write to this column. */
STANCE_API stance_result stance_column_read(stance_world world, const char* chart, const char* variable,
                                            stance_column* column);
/** Ask again after each step, because asking wakes the agents that wait for this variable to change. */
STANCE_API stance_result stance_column_write(stance_world world, const char* chart, const char* variable,
                                             stance_column* column);
/** Gives the number of each agent's innermost active state. Use lane 0, unless the chart has parallel states. Their
 * further innermost states are in further lanes, where 0 means none. Do not write to this column. */
STANCE_API stance_result stance_column_states(stance_world world, const char* chart, uint32_t lane,
                                              stance_column* column);
/** States are numbered from 1, in chart order. The path is lasting. */
STANCE_API stance_result stance_state_number(stance_world world, const char* chart, const char* state,
                                             uint32_t* number);
STANCE_API stance_result stance_state_path(stance_world world, const char* chart, uint32_t number, const char** path);

/* Mail */

typedef struct stance_send_options {
  uint32_t size; /**< sizeof(stance_send_options) */
  uint32_t value_count;
  /** The event's one value, with no name, or its fields, each with its name. A field that is left out is zero. */
  const stance_value* values;
  double after;      /**< The delay, in seconds. */
  stance_agent from; /**< Lets the game send as if it were this agent. */
} stance_send_options;

/** Posts a letter. `events` is an event or a set, such as "Down+Attack". With no delay, it arrives during this step or
 * before the next tick. If the world has an events table, an event that is not in it is an error. A letter to an agent
 * that is gone is no error, and counts as undeliverable. */
STANCE_API stance_result stance_agent_send(stance_world world, stance_agent to, const char* events,
                                           const stance_send_options* options);
/** The same for a group, for "all", or for an agent by its name. An unknown name is an error. */
STANCE_API stance_result stance_group_send(stance_world world, const char* to, const char* events,
                                           const stance_send_options* options);
/** Withdraws the undelivered letters with exactly these events that `from` has sent. 0 means the game. */
STANCE_API stance_result stance_world_cancel(stance_world world, const char* events, stance_agent from);
/** Delivers the letters that have no delay now, without moving the clock. */
STANCE_API stance_result stance_world_deliver(stance_world world);

/* Records and callbacks */

/** Each kind is one bit, so that several can be joined with `|`. */
typedef uint32_t stance_record_kind;
enum {
  STANCE_ENTER = 1 << 0,   /**< The state `name` has become active. */
  STANCE_EXIT = 1 << 1,    /**< The state `name` is being left. */
  STANCE_CHANGE = 1 << 2,  /**< A region has moved to the state `name`, from the state `text`. */
  STANCE_SAY = 1 << 3,     /**< The agent has said `text`. */
  STANCE_CALL = 1 << 4,    /**< It has called `name` with `values`. */
  STANCE_RECEIVE = 1 << 5, /**< The events `name` have come from `other`. `values` are as in stance_send_options. */
  STANCE_SPAWN = 1 << 6,   /**< It has been added with the chart `name`, because `other` asked. */
  STANCE_REMOVE = 1 << 7,  /**< It is being removed. `name` is its chart. */
  STANCE_UPDATE = 1 << 8,  /**< Only for a hook: the state `name` ticks. Its one value is `dt`. */
  STANCE_FORMULA = 1 << 9  /**< Only for a callback: the formula `name` is read with `values`. */
};

/** One thing that an agent does. No text in it is null. A later release may add members to the end. */
typedef struct stance_record {
  int64_t tick;
  stance_record_kind kind;
  stance_agent agent;
  stance_agent other;
  uint32_t value_count;
  const stance_value* values;
  const char* name; /**< It is lasting. */
  const char* text;
} stance_record;

/** Makes the world keep the records of these kinds, from STANCE_ENTER to STANCE_REMOVE, until they are read. It keeps
 * none at first. A large crowd stays fast only with changes, spawns and removals. */
STANCE_API stance_result stance_world_keep_records(stance_world world, stance_record_kind kinds);
/** Gives the oldest unread record, or null if there is none. It is valid until the next call of this function. Its
 * agent may have been removed since. Restoring a snapshot or a save drops the unread records. */
STANCE_API stance_result stance_world_next_record(stance_world world, const stance_record** record);

/** A function of the game's. It may use its world, but may not load, step, deliver, save, restore, reload, hash or
 * destroy it. The record is valid until it returns.
 *
 * It must return, and not jump out. If it returns anything but STANCE_OK, the step still runs to its end, and then
 * gives STANCE_ERROR_CALLBACK. `result` starts as STANCE_NO_VALUE. */
typedef stance_result (*stance_callback)(void* context, const stance_record* record, stance_value* result);

/* Bind before the world loads or restores its sheets. A binding stays through every reload. If the same call, formula
 * or hook is bound twice, the later callback replaces the earlier one. */

/** The callback runs for each call of this name, with any arguments, at the end of the step. */
STANCE_API stance_result stance_bind_call(stance_world world, const char* name, stance_callback callback,
                                          void* context);
/** The callback replaces each formula of this name, and sets `result`. The sheet's own formula gives the types. It may
 * only read its world, and may run any number of times in a tick. If it fails, the formula is zero. */
STANCE_API stance_result stance_bind_formula(stance_world world, const char* name, stance_callback callback,
                                             void* context);
/** The callback runs for a state of a chart, or for "*". `kind` is STANCE_ENTER, STANCE_UPDATE, STANCE_EXIT or
 * STANCE_RECEIVE. A hook for STANCE_RECEIVE sets `result` to the bool true if it has handled the message. The agents of
 * a chart that has a hook, or a bound formula, tick one at a time. A hook also runs in each chart that uses `chart`. */
STANCE_API stance_result stance_bind_hook(stance_world world, const char* chart, const char* state,
                                          stance_record_kind kind, stance_callback callback, void* context);

/* Snapshots, saves and hashes. A save and a hash are the same on every platform, and in every language. */

/** Takes a snapshot of a world. It belongs to that world, but may be destroyed before or after it. */
STANCE_API stance_result stance_snapshot_create(stance_world world, stance_snapshot* snapshot);
/** Takes it again, and reuses its memory. */
STANCE_API stance_result stance_snapshot_take(stance_world world, stance_snapshot snapshot);
/** Puts the world back, with the sheets that it had then. No callback runs. */
STANCE_API stance_result stance_snapshot_restore(stance_world world, stance_snapshot snapshot);
STANCE_API stance_result stance_snapshot_destroy(stance_snapshot snapshot);

STANCE_API stance_result stance_world_save(stance_world world, const void** bytes, size_t* size);
/** Replaces all agents and mail with those of a save that has this world's rate. `sheets` may be null if the world has
 * loaded. Otherwise call this in place of stance_world_load. `changes` is as for stance_world_reload. */
STANCE_API stance_result stance_world_restore(stance_world world, const void* bytes, size_t size, stance_sheets sheets,
                                              const char** changes);
/** Gives the number that `stance run --hash` prints. */
STANCE_API stance_result stance_world_hash(stance_world world, uint64_t* hash);

/* Tracing */

typedef struct stance_trace_options {
  uint32_t size; /**< sizeof(stance_trace_options) */
  uint32_t follow_count;
  const char* const* follow; /**< The agents or groups whose details are kept. By default a sample is kept. */
  const char* title;
} stance_trace_options;

/** Starts a trace, in place of any earlier one. To see the agents start, call it before the world loads. */
STANCE_API stance_result stance_trace_start(stance_world world, const stance_trace_options* options);
/** Gives the trace so far, which `stance view` turns into a page. It still works after stance_trace_stop. */
STANCE_API stance_result stance_trace_json(stance_world world, const char** json);
STANCE_API stance_result stance_trace_stop(stance_world world);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
