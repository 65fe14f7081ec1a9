// What a proof says of small worlds, and the tests that it writes.
#include "testing/support.hpp"

namespace stance::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// The chart "hero", with the ints `n` and `m`.
Draft small_world(const std::string& rows) {
  return read(hero(rows + "\n\nvariable | type\nn | int\nm | int")).value();
}

// Every test that a proof writes must fail exactly if its claim is broken.
Proof checked_proof(const Draft& world, const ProofOptions& options) {
  Proof proof = prove(world, options).value();
  for (const Claim& claim : proof.claims) {
    if (claim.test.empty()) continue;
    EXPECT_EQ(run_csv(world, claim.test).failures.empty(), claim.verdict == Verdict::proved) << claim.test;
  }
  return proof;
}

TEST(Prove, finds_a_chance_however_small_and_no_chance_that_cannot_happen) {
  const auto verdict = [](const std::string& guard) {
    return checked_proof(small_world("A | tick | " + guard + " | | B\nB"), {.always = {"hero.in(A)"}}).verdict;
  };
  EXPECT_EQ(verdict("chance(0.00000001)"), Verdict::broken);
  EXPECT_EQ(verdict("random(1, 1000) == 617"), Verdict::broken);
  EXPECT_EQ(verdict("chance(0) or not chance(1) or random(1, 6) == 7"), Verdict::proved);
}

TEST(Prove, never_proves_a_world_that_draws_a_float) {
  const Draft world =
      small_world("A | tick | random(0.0, 1.0) > 2 | | B\n | tick | random(0.0, 1.0) > 0.9 | | C\nB\nC");
  const Proof proof = checked_proof(world, {.always = {"not hero.in(B)"}});
  EXPECT_EQ(proof.verdict, Verdict::unknown);
  EXPECT_THAT(proof.limits, Contains(HasSubstr("floats")));
  EXPECT_EQ(checked_proof(world, {.always = {"not hero.in(C)"}}).verdict, Verdict::broken);
  EXPECT_EQ(checked_proof(world, {.reach = {"hero.in(B)"}}).verdict, Verdict::unknown);
}

TEST(Prove, tries_inputs_together_and_in_each_order) {
  const Draft world = small_world("A | tick | | n = 0\n | One | | n = n * 10 + 1\n | Two | | n = n * 10 + 2");
  const std::vector<PossibleInput> inputs{{"hero", "One"}, {"hero", "Two"}};
  EXPECT_EQ(checked_proof(world, {.reach = {"hero.n == 21", "hero.n == 12"}, .inputs = inputs}).verdict,
            Verdict::proved);
  EXPECT_EQ(checked_proof(world, {.reach = {"hero.n == 11"}, .inputs = inputs}).verdict, Verdict::broken);
}

TEST(Prove, does_not_try_every_order_of_inputs_that_do_not_interact) {
  ProofOptions options{.always = {"hero.n <= 1"}};
  std::string rows = "A";
  for (int event = 0; event < 20; ++event) {
    rows += "\n | E" + std::to_string(event) + " | | n = " + std::to_string(event % 2);
    options.inputs.push_back({"hero", "E" + std::to_string(event)});
  }
  EXPECT_EQ(prove(small_world(rows), options)->verdict, Verdict::proved);
}

TEST(Prove, forgets_time_that_cannot_matter) {
  for (const char* rows :
       {"A | every 0.5s | | n = 1 - n", "A | tick | elapsed > 3 ticks + 1s | n = 1", "A | for 2s | n == 0 | n = 1",
        "A | tick | | | stay\n | every 1s | | n = 1", "A | after 1s | false | | B\nB"}) {
    EXPECT_EQ(prove(small_world(rows), {.always = {"hero.n <= 1"}, .max_states = 1000})->verdict, Verdict::proved)
        << rows;
  }
}

TEST(Prove, remembers_time_that_matters) {
  const auto finding = [](const std::string& rows, const std::string& claim) {
    return checked_proof(small_world(rows), {.always = {claim}}).claims[0].finding;
  };
  EXPECT_THAT(finding("A | tick | elapsed >= 10s | n = 1", "hero.n == 0"), HasSubstr("tick 600 "));
  EXPECT_THAT(finding("A | tick | floor(elapsed) == 7 | n = 1", "hero.n == 0"), HasSubstr("tick 420 "));
  EXPECT_THAT(finding("A | enter | | send Ring after 100s\n | Ring | | n = 1", "hero.n == 0"), HasSubstr("tick 6000 "));
  EXPECT_THAT(finding("A | Ring | | n = 1\n\nat | event\n500 | Ring", "hero.n == 0"), HasSubstr("tick 500 "));
  EXPECT_THAT(finding("A", "elapsed < 2s or hero.n == 1"), HasSubstr("tick 120 "));
}

TEST(Prove, names_the_variable_that_keeps_growing) {
  const Draft world = small_world("A | tick | | m = (m + 1) % 50\n | every 100 ticks | | n += 1");
  const Proof proof = checked_proof(world, {.always = {"hero.n >= 0"}, .max_states = 1000});
  EXPECT_EQ(proof.verdict, Verdict::unknown);
  EXPECT_EQ(proof.states, 1000U);
  EXPECT_THAT(proof.limits, testing::ElementsAre(HasSubstr("1,000 states"), HasSubstr("hero.n kept growing")));
}

TEST(Prove, stays_within_its_limits) {
  const Draft world = small_world("A | tick | | n = (n + 1) % 100");
  EXPECT_EQ(prove(world, {.always = {"true"}, .max_states = 100})->verdict, Verdict::proved);
  EXPECT_EQ(prove(world, {.always = {"true"}, .max_states = 99})->verdict, Verdict::unknown);
  const Proof full =
      prove(small_world("A | tick | | send Late after 9999s"), {.always = {"true"}, .max_bytes = 1 << 20}).value();
  EXPECT_THAT(full.limits, testing::ElementsAre(HasSubstr("1 MiB"), HasSubstr("letters on their way kept growing")));
}

TEST(Prove, finds_two_agents_that_wait_for_each_other) {
  const auto couple = [](const std::string& way_out) {
    return read({{"caller.csv",
                  "state | on | do | to\nFree | Dial | send Ring to all after 2 ticks | Wait\n | Ring | send Answer to "
                  "sender |\n"
                  "Wait | Answer | | Free\n" +
                      way_out},
                 {"world.csv", "agent | chart\nann | caller\nbea | caller"}})
        .value();
  };
  ProofOptions options{.no_dead_ends = true, .inputs = {{"ann", "Dial"}, {"bea", "Dial"}}};
  const Claim claim = checked_proof(couple(""), options).claims[0];
  EXPECT_THAT(claim.finding, HasSubstr("From tick 0 (0s) on, ann can never leave Wait, and bea can never leave Wait."));
  const Draft mended = couple(" | after 5 ticks | | Free");
  EXPECT_THAT(run_csv(mended, claim.test).failures, testing::IsEmpty());
  EXPECT_EQ(checked_proof(mended, options).verdict, Verdict::proved);
  options.except = {"all"};
  EXPECT_EQ(checked_proof(couple(""), options).verdict, Verdict::proved);
}

TEST(Prove, a_dead_end_is_a_state_that_cannot_be_left_for_another) {
  const auto verdict = [](const std::string& rows) {
    return checked_proof(small_world(rows), {.no_dead_ends = true}).verdict;
  };
  EXPECT_EQ(verdict("A | after 3 ticks | | | B\nB | after 3 ticks | | n = 1 - n | B"), Verdict::broken);
  EXPECT_EQ(verdict("A | after 3 ticks | | | B\nB | | | | A"), Verdict::proved);
  EXPECT_EQ(verdict("A | after 3 ticks | | | B\nB | | | | | final"), Verdict::proved);
  EXPECT_EQ(verdict("A | after 3 ticks | | remove self"), Verdict::proved);
  EXPECT_EQ(verdict("A | tick | random(0.0, 1.0) > 2 | | B\nB"), Verdict::unknown);
}

TEST(Prove, an_error_that_can_happen_breaks_the_proof) {
  const Proof proof =
      checked_proof(small_world("A | tick | chance(0.1) | | B\nB | | | | C\nC | | | | B"), {.always = {"true"}});
  EXPECT_EQ(proof.verdict, Verdict::broken);
  EXPECT_THAT(proof.claims.back().finding, HasSubstr("never settles"));
}

TEST(Prove, refuses_a_claim_that_could_not_fail_or_that_draws) {
  const Draft world =
      read({{"a.csv", "variable | type\nn | int\n\nstate | on\nA |"}, {"b.csv", "state | on\nB |"}}).value();
  const auto refusal = [&](const std::string& claim) {
    return to_string(prove(world, {.always = {claim}}).diagnostics());
  };
  EXPECT_THAT(refusal("b.n == 0"), HasSubstr("has no variable 'n'"));
  EXPECT_THAT(refusal("not a.in(B)"), HasSubstr("has no state 'B'"));
  EXPECT_THAT(refusal("n == 0"), HasSubstr("as in 'a.n'"));
  EXPECT_THAT(refusal("chance(0.5)"), HasSubstr("may not use chance()"));
  EXPECT_THAT(refusal("self == a"), HasSubstr("may not use 'self'"));
}

}  // namespace
}  // namespace stance::test
