// Mistakes in a game's C++ that must be reported, once each.
#include <cstdint>

#include "api/actor.hpp"
#include "persist/support.hpp"
#include "stance/check.hpp"

namespace stance::test {

namespace {

struct Wallet {
  std::int64_t gold = 0;
  std::uint8_t keys = 0;
  float speed = 0;
};

struct Unlisted {
  int value = 0;
};

class Mistakes : public testing::Test {
 protected:
  Reporter reporter() {
    return [this](const Diagnostic& diagnostic) { reports.push_back(diagnostic.message); };
  }

  const Draft listed = sheet("Idle | Hit | | say \"{value}\"\n\nevent | type\nHit | int\nHeal | float");
  std::vector<std::string> reports;
  World world{{.report = reporter(), .payloads = codecs<std::int16_t>}};
  Wallet wallet;
  Machine<Wallet> machine;
};

TEST_F(Mistakes, an_event_that_is_not_in_the_table_is_reported_once) {
  world.load(listed).value();
  machine.start(wallet, Builder<Wallet>{listed}.build().value(), {.report = reporter()});
  for (int round = 0; round < 3; ++round) {
    world.send("hero", "Hti");
    world.send("all", "Hit.fire");
    machine.send(wallet, "Hael");
  }
  EXPECT_THAT(reports, ElementsAre(HasSubstr("'Hti', which is not in the events table; did you mean 'Hit'?"),
                                   HasSubstr("did you mean 'Heal'?")));
}

TEST_F(Mistakes, a_value_of_another_type_is_reported_once) {
  world.load(listed).value();
  for (int round = 0; round < 3; ++round) {
    world.send("hero", "Hit", {.with = 2.5F});
    world.send("hero", "Hit", {.with = std::int64_t{1} << 40});
    world.send("hero", "Heal", {.with = 2});
    world.send("hero", "Hit", {.with = Unlisted{}});
  }
  EXPECT_THAT(reports, ElementsAre(HasSubstr("'Hit' with a float, but the events table says that it carries an int"),
                                   HasSubstr("does not fit")));
}

TEST_F(Mistakes, without_an_events_table_any_event_and_value_may_be_sent) {
  world.load(sheet("Idle | Hit | | say \"{value}\"")).value();
  world.send("hero", "Hti", {.with = 2.5F});
  EXPECT_THAT(reports, testing::IsEmpty());
}

TEST_F(Mistakes, an_integer_that_does_not_fit_is_reported_once) {
  const Draft draft = sheet("Idle | tick | gold > 0 | keys += 200; pay(-1)");
  const auto pay = [](Wallet& /*wallet*/, unsigned /*amount*/) {};
  machine.start(
      wallet,
      Builder<Wallet>{draft}.bind("gold", &Wallet::gold).bind("keys", &Wallet::keys).call("pay", pay).build().value(),
      {.report = reporter()});
  wallet.gold = -2'000'000'000;
  machine.tick(wallet);
  EXPECT_THAT(reports, testing::IsEmpty());
  wallet.gold = 5'000'000'000;
  for (int tick = 0; tick < 9; ++tick) machine.tick(wallet);
  EXPECT_THAT(reports, ElementsAre(HasSubstr("a value of 'gold'"), HasSubstr("an argument of 'pay'"),
                                   HasSubstr("a value of 'keys'")));
}

TEST_F(Mistakes, a_misspelt_name_reaches_a_game_that_reads_no_diagnostics) {
  const Draft draft = sheet("Patrol | tick | speed > 1 | | Patrol\n\nvariable | type\nspeed | float");
  const Chart<Wallet> chart = Builder<Wallet>{draft}
                                  .state("Patrl", {.enter = [](Wallet& /*wallet*/) {}})
                                  .bind("sped", &Wallet::speed)
                                  .build()
                                  .value();
  const auto both =
      testing::UnorderedElementsAre(HasSubstr("did you mean 'Patrol'?"), HasSubstr("did you mean 'speed'?"));
  for (int round = 0; round < 2; ++round) world.attach(chart, wallet);
  EXPECT_THAT(std::exchange(reports, {}), both);
  for (int round = 0; round < 2; ++round) Machine<Wallet>{}.start(wallet, chart, {.report = reporter()});
  EXPECT_THAT(reports, both);
}

TEST_F(Mistakes, a_missing_codec_shows_before_any_save) {
  struct Aim : State<Wallet, Unlisted> {};
  struct Count : State<Wallet, int> {};
  Builder<Wallet> builder{"purse"};
  EXPECT_EQ(refusal(check_codecs(builder.state<Count>("Count").build().value())), "");
  EXPECT_THAT(refusal(check_codecs(builder.state<Aim>("Aim").build().value())),
              HasSubstr("the Locals of the state 'Aim'"));
  world.load(listed).value();
  for (int round = 0; round < 2; ++round) world.send("hero", "Hit", {.after = 1, .with = Unlisted{}});
  EXPECT_THAT(reports, ElementsAre(HasSubstr("a save will fail while 'Hit' is on its way")));
}

}  // namespace

}  // namespace stance::test
