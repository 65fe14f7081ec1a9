/* Agents, groups, time, variables and columns. */
#include "check.h"

static const char* const chart =
    "constant,value\nREACH,7\n\n"
    "variable,type,start\nhp,int,10\nx,float,0\nawake,bool,false\nfriend,agent,\nmood,\"calm, angry\",calm\n"
    "near(range: int),formula,x < range\n\n"
    "state,on,if,do,to\nPatrol,tick,,x += dt,\nPatrol,,hp <= 0,,Down\nDown\n";
static const char* const tables =
    "variable,type,start\nalarm,shared int,0\n\nagent,chart,count\nbob,guard,\nmob,guard,3\n";

static void agents_come_and_go(stance_world world) {
  const stance_value start = number_value(STANCE_INT, 4, "hp");
  stance_spawn_options options = {.size = sizeof options, .variable_count = 1, .variables = &start, .state = "Down"};
  stance_agent agent = 0;
  stance_agent found = 0;
  const char* name = NULL;
  bool is_in = false;
  OK(stance_agent_spawn(world, "mob", &options, &agent));
  OK(stance_agent_name(world, agent, &name));
  SAME(name, "mob#4");
  OK(stance_agent_in(world, agent, "down", &is_in));
  CHECK(is_in && number_in(world, agent, "hp") == 4);
  options.name = "eve";
  FAILS(stance_agent_spawn(world, "mob", &options, &agent), STANCE_ERROR_ARGUMENT, "leave out the name");
  FAILS(stance_agent_spawn(world, "gaurd", &options, &agent), STANCE_ERROR_ARGUMENT, "did you mean 'guard'");
  OK(stance_agent_spawn(world, "guard", &options, &agent));
  OK(stance_agent_find(world, "Eve", &found));
  CHECK(found == agent && agent == 6);
  OK(stance_agent_go(world, agent, "Patrol"));
  const char* const* paths = NULL;
  uint32_t count = 0;
  OK(stance_agent_states(world, agent, &paths, &count));
  CHECK(count == 1 && paths[0] == state_of(world, 1)); /* A lasting text has one address. */
  OK(stance_agent_remove(world, agent, false));
  FAILS(stance_agent_remove(world, agent, false), STANCE_ERROR_HANDLE, "not in this world");
  OK(stance_agent_name(world, agent, &name));
  SAME(name, "#6");
}

static void only_an_agent_of_a_row_joins_its_groups(stance_world world) {
  const stance_agent* members = NULL;
  uint32_t count = 0;
  stance_agent agent = 0;
  OK(stance_agent_spawn(world, "guard", NULL, &agent));
  OK(stance_agent_spawn(world, "mob", NULL, &agent));
  OK(stance_group_members(world, "mob", &members, &count));
  CHECK(count == 4 && members[2] == 4 && members[3] == agent);
}

static void an_unknown_group_can_be_read_but_not_acted_on(stance_world world) {
  const stance_agent* members = NULL;
  uint32_t count = 1;
  OK(stance_group_members(world, "mobb", &members, &count));
  CHECK(count == 0);
  FAILS(stance_group_send(world, "mobb", "Go", NULL), STANCE_ERROR_ARGUMENT, "did you mean 'mob'");
  FAILS(stance_group_freeze(world, "mobb", 1), STANCE_ERROR_ARGUMENT, "did you mean 'mob'");
  FAILS(stance_group_set_timescale(world, "mobb", 2), STANCE_ERROR_ARGUMENT, "did you mean 'mob'");
  OK(stance_group_join(world, "mobb", 1));
  OK(stance_group_leave(world, "mobb", 1));
  OK(stance_group_send(world, "mobb", "Go", NULL));
  OK(stance_group_freeze(world, "mobb", 1));
}

static void groups_are_joined_and_left(stance_world world) {
  const stance_agent* members = NULL;
  uint32_t count = 0;
  OK(stance_group_join(world, "mob", 1));
  OK(stance_group_leave(world, "mob", 3));
  OK(stance_group_members(world, "mob", &members, &count));
  CHECK(count == 3 && members[0] == 1 && members[1] == 2 && members[2] == 4);
  FAILS(stance_group_join(world, "bob", 2), STANCE_ERROR_ARGUMENT, "name of an agent");
  FAILS(stance_group_leave(world, "all", 2), STANCE_ERROR_ARGUMENT, "'all'");
}

static void time_is_scaled_and_frozen(stance_world world) {
  bool is_frozen = false;
  OK(stance_group_set_timescale(world, "mob", 2));
  OK(stance_agent_set_timescale(world, 3, 4));
  OK(stance_agent_freeze(world, 4, 1));
  OK(stance_world_step(world));
  const double step = number_in(world, 1, "x");
  CHECK(step > 0 && number_in(world, 2, "x") == 2 * step && number_in(world, 3, "x") == 4 * step);
  CHECK(number_in(world, 4, "x") == 0 && number_in(world, 3, "timescale") == 4);
  OK(stance_group_freeze(world, "all", 1));
  OK(stance_agent_frozen(world, 1, &is_frozen));
  CHECK(is_frozen);
  FAILS(stance_group_freeze(world, "nobody", 1), STANCE_ERROR_ARGUMENT, "nobody");
}

static void variables_keep_their_types(stance_world world) {
  const stance_value angry = {.type = STANCE_TEXT, .text = "ANGRY"};
  const stance_value three = number_value(STANCE_INT, 3, NULL);
  const stance_value half = number_value(STANCE_FLOAT, 0.5, NULL);
  const stance_value* all = NULL;
  stance_value value;
  uint32_t count = 0;
  OK(stance_agent_set(world, 1, "mood", &angry));
  OK(stance_agent_set(world, 1, "x", &three));
  FAILS(stance_agent_set(world, 1, "hp", &half), STANCE_ERROR_ARGUMENT, "'hp' is an int");
  FAILS(stance_agent_get(world, 1, "hpp", &value), STANCE_ERROR_ARGUMENT, "did you mean 'hp'");
  FAILS(stance_agent_get(world, 1, "near", &value), STANCE_ERROR_ARGUMENT, "'near' is a formula");
  CHECK(number_in(world, 1, "REACH") == 7);
  OK(stance_agent_variables(world, 1, &all, &count));
  CHECK(count == 5 && all[1].type == STANCE_FLOAT && all[1].number == 3 && all[3].type == STANCE_AGENT);
  SAME(all[4].name, "mood");
  SAME(all[4].text, "angry");

  OK(stance_shared_set(world, "alarm", &three));
  OK(stance_shared_get(world, "alarm", &value));
  OK(stance_shared_variables(world, &all, &count));
  CHECK(value.number == 3 && count == 1 && all[0].number == 3);
  FAILS(stance_shared_get(world, "alram", &value), STANCE_ERROR_ARGUMENT, "did you mean 'alarm'");
}

static void columns_are_the_engines_own(stance_world world) {
  stance_column ids;
  stance_column column;
  uint32_t down = 0;
  const char* path = NULL;
  OK(stance_column_ids(world, "guard", &ids));
  OK(stance_column_write(world, "guard", "hp", &column));
  CHECK(column.count == 4 && column.type == STANCE_INT && ids.count == 4);
  const stance_agent victim = ((const stance_agent*)ids.data)[2];
  ((int32_t*)column.data)[2] = 0;
  OK(stance_world_step(world));
  SAME(state_of(world, victim), "Down");
  OK(stance_state_number(world, "guard", "Down", &down));
  OK(stance_state_path(world, "guard", down, &path));
  SAME(path, "Down");
  OK(stance_column_states(world, "guard", 0, &column));
  CHECK(((const uint32_t*)column.data)[2] == down && ((const uint32_t*)column.data)[1] != down);
  OK(stance_column_read(world, "guard", "x", &column));
  CHECK(column.type == STANCE_FLOAT && ((const float*)column.data)[0] == number_in(world, 1, "x"));
  FAILS(stance_state_path(world, "guard", 3, &path), STANCE_ERROR_ARGUMENT, "no state number 3");
}

static void values_out_of_range_in_a_column_are_replaced(stance_world world) {
  const char* const names[] = {"awake", "friend", "mood"};
  for (int index = 0; index < 3; ++index) {
    stance_column column;
    OK(stance_column_write(world, "guard", names[index], &column));
    ((uint32_t*)column.data)[0] = 99;
  }
  OK(stance_world_step(world));
  CHECK(stance_diagnostic_count() == 3);
  SAYS("'mood' of the chart 'guard' had 1 value outside 0 to 1");
  CHECK(number_in(world, 1, "awake") == 1 && number_in(world, 1, "friend") == 0);
}

void test_agents(void) {
  void (*const tests[])(stance_world) = {agents_come_and_go,
                                         groups_are_joined_and_left,
                                         only_an_agent_of_a_row_joins_its_groups,
                                         an_unknown_group_can_be_read_but_not_acted_on,
                                         time_is_scaled_and_frozen,
                                         variables_keep_their_types,
                                         columns_are_the_engines_own,
                                         values_out_of_range_in_a_column_are_replaced};
  for (size_t index = 0; index < sizeof tests / sizeof tests[0]; ++index) {
    stance_world world = new_world();
    OK(load_guard(world, chart, tables));
    tests[index](world);
    OK(stance_world_destroy(world));
  }
}
