// Actions, expressions and chance.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

using Examples = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// Each expression, with what `say` prints for it. `seven` and `half` keep some from being worked out at load.
void expect_values(Examples examples) {
  for (const auto& [expression, expected] : examples) {
    const Play play{"* | enter | | say \"{" + std::string{expression} + R"(}"
      A

      variable | type       | start
      seven    |            | 7
      half     |            | 0.5
      nan      |            | 1e30 * 1e30 * 0
      place    | mine, bank | bank)"};
    EXPECT_EQ(play.start(), std::string{expected} + " +A") << expression;
  }
}

TEST(Expressions, operators_bind_from_or_to_ticks) {
  expect_values({{"1 + seven * 2", "15"},
                 {"(1 + seven) * 2", "16"},
                 {"seven - 2 - 1", "4"},
                 {"-seven % 3", "2"},
                 {"true or false and false", "true"},
                 {"not false and false", "false"},
                 {"not seven == 8", "true"},
                 {"!true \\|\\| true && false", "false"},
                 {"1 + 2 ticks", "1.2"},
                 {"(seven + 1) ticks", "0.8"}});
}

TEST(Expressions, comparisons_have_two_spellings_and_mix_numbers) {
  expect_values({{"seven = 7", "true"},
                 {"seven <> 7", "false"},
                 {"seven != 7.5", "true"},
                 {"seven <= 7", "true"},
                 {"seven < 7", "false"},
                 {"half >= 1", "false"},
                 {"nan == nan", "false"},
                 {"place == bank", "true"},
                 {"self == hero", "true"},
                 {"self != none", "true"}});
}

TEST(Expressions, ints_wrap_at_32_bits) {
  expect_values({{"2147483647 + seven", "-2147483642"},
                 {"65536 * 65536 * seven", "0"},
                 {"abs(-2147483641 - seven)", "-2147483648"},
                 {"(-2147483641 - seven) % -1", "0"}});
}

TEST(Expressions, floats_round_to_32_bits_at_every_operation) {
  expect_values(
      {{"16777216.0 + half + half - 16777216", "0"}, {"1e-5", "1e-05"}, {"1 / 3", "0.333333"}, {"nan", "nan"}});
}

TEST(Expressions, division_gives_a_float_and_remainder_the_divisors_sign) {
  expect_values({{"seven / 2", "3.5"},
                 {"seven % -3", "-2"},
                 {"seven % 3", "1"},
                 {"seven / 0", "0"},
                 {"half / (half - half)", "0"},
                 {"seven % 0", "0"}});
}

TEST(Expressions, times_are_seconds) {
  expect_values({{"1.5s", "1.5"}, {"250ms", "0.25"}, {"seven ticks", "0.7"}, {"dt", "0.1"}, {"elapsed", "0"}});
}

TEST(Expressions, functions_follow_their_definitions) {
  expect_values({{"min(seven, 3)", "3"},
                 {"max(seven, 7.5)", "7.5"},
                 {"min(half, nan)", "0.5"},
                 {"max(nan, half)", "nan"},
                 {"clamp(seven, 0, 5)", "5"},
                 {"clamp(seven, 9, 2)", "2"},
                 {"abs(-half)", "0.5"},
                 {"sign(-half) % 5", "4"},
                 {"sqrt(seven + 9)", "4"},
                 {"sqrt(-half)", "0"},
                 {"if(seven > 1, 1, half)", "1"},
                 {"if(seven < 1, place, mine)", "mine"}});
}

TEST(Expressions, rounding_gives_saturated_ints) {
  expect_values({{"floor(-half)", "-1"},
                 {"ceil(half)", "1"},
                 {"round(2 + half)", "3"},
                 {"round(-2 - half)", "-3"},
                 {"round(0.49999997)", "0"},
                 {"floor(half * 1e30)", "2147483647"},
                 {"ceil(half * -1e30)", "-2147483648"},
                 {"round(nan)", "0"}});
}

TEST(Actions, assignments_run_in_order_across_semicolons_and_lines) {
  const Play play{R"(
    A | enter | | n = 5; n += 2\nn *= 3; n -= 1\nx = n; x /= 8

    variable | type
    n        | int
    x        | float)"};
  EXPECT_EQ(play.value("n"), "20");
  EXPECT_EQ(play.value("x"), "2.5");
}

TEST(Actions, say_keeps_doubled_braces_and_semicolons) {
  EXPECT_EQ(Play{R"(A | enter | | say "{{a}}; {1 + 1}")"}.start(), "+A {a}; 2");
}

TEST(Actions, a_call_is_recorded_with_its_arguments) {
  EXPECT_EQ(Play{R"(A | enter | | play("run", 1 + 1, 0.5, true, self); stop() )"}.start(),
            "+A play(run,2,0.5,true,hero) stop()");
}

TEST(Variables, a_blank_start_is_the_types_zero) {
  const Play play{R"(
    A | enter | | say "{n} {x} {flag} {who} {place}"

    variable | type
    n        | int
    x        | float
    flag     | bool
    who      | agent
    place    | mine, bank)"};
  EXPECT_EQ(play.start(), "+A 0 0 false none mine");
}

TEST(Variables, starts_use_constants_earlier_variables_and_index) {
  const Play play{R"(
    A

    constant | value
    BASE     | 10
    STEP     | max(BASE, 2) * 2

    variable | start
    rank     | index
    pay      | rank * STEP

    agent | chart | count | rank
    crew  | hero  | 2     |
    brass | hero  | 2     | index + 5)"};
  EXPECT_EQ(play.value("pay", "crew#2"), "40");
  EXPECT_EQ(play.value("pay", "brass#1"), "120");
}

TEST(Variables, a_functions_name_is_free_to_use) {
  EXPECT_EQ(Play{"A | enter | | say \"{min(min, 9)}\"\n\nvariable | start\nmin | 4"}.start(), "+A 4");
}

// An agent's random stream, implemented from the manual alone.
class Stream {
 public:
  Stream(std::uint64_t seed, std::uint64_t agent) : state_(mix(mix(seed) + agent)) {}

  float unit() { return static_cast<float>(draw() >> 40) / (1 << 24); }
  int between(int low, int high) {
    return low + static_cast<int>((draw() >> 32) * static_cast<std::uint64_t>(high - low + 1) >> 32);
  }

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  std::uint64_t draw() { return mix(state_ += 0x9e3779b97f4a7c15); }

  std::uint64_t state_;
};

TEST(Chance, each_agent_draws_from_its_own_stream) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Play play{R"(
      A | enter | | n = random(1000, -5); x = random(2, 4.0); flag = chance(0.5) |
        | Pick  | |                                                              | B: 1, C: 2, D
      B
      C
      D

      variable | type
      n        | int
      x        | float
      flag     | bool

      agent | chart | count
      mob   | hero  | 3)",
              {.seed = seed}};
    play.send("Pick");
    for (const AgentId agent : play.world().agents()) {
      Stream stream{seed, agent.number - 1};
      const std::vector<Variable> variables = play.world().variables(agent);
      EXPECT_EQ(std::get<std::int32_t>(variables.at(0).value), stream.between(-5, 1000));
      EXPECT_EQ(std::get<float>(variables.at(1).value), 2 + 2 * stream.unit());
      EXPECT_EQ(std::get<bool>(variables.at(2).value), stream.unit() < 0.5F);
      const float point = stream.unit() * 4;
      EXPECT_EQ(play.world().states(agent).at(0), point < 1 ? "B" : point < 3 ? "C" : "D");
    }
  }
}

TEST(Chance, nothing_is_drawn_for_what_is_not_worked_out) {
  Play play{R"(
    A | Go    | false and chance(0.5)  | never()
      | Go    | true or chance(0.5)    | skip(if(true, 1, random(1, 9))) | B: 1, A: 0
    B | enter |                        | say "{random(0, 999999)}")"};
  EXPECT_EQ(play.send("Go"), "-A skip(1) +B " + std::to_string(Stream{0, 0}.between(0, 999'999)));
}

TEST(Chance, a_timer_rolls_its_length_once) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Stream stream{seed, 0};
    const std::string tick = std::to_string(stream.between(1, 30));
    Play play{R"(A | after random(1, 30) ticks | | say "{random(0, 999999)}")", {.seed = seed}};
    EXPECT_EQ(play.step(31), "@" + tick + " " + std::to_string(stream.between(0, 999'999)));
  }
}

}  // namespace
}  // namespace stance::test
