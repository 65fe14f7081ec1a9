// Names that came after release 0.1: tests, sweeps and proofs.
#include <stance/testing.hpp>

#include "program.hpp"

namespace release {
namespace {

void use_tests(const stance::Draft& lamp, const stance::RolesFor& roles) {
  stance::TestRunner runner{lamp,
                            stance::TestOptions{.world = {.seed = 4}, .seeds = 2, .roles = roles, .progress = {}}};
  const stance::TestResult result = runner.run(sheet("test.csv", "at,agent,expect\n3,lamp,in(On)")).value();
  const stance::TestFailure& failure = result.failures.at(0);
  EXPECT(result.seed == 4 && failure.diagnostic.cell == "C2" && failure.tick == 3 && failure.agents.size() == 1);
  EXPECT(runner.unfired_rows().size() == 2);
}

void use_sweeps(const stance::Draft& lamp, const stance::RolesFor& roles, const stance::Progress& progress) {
  const stance::SweepOptions options{.world = {},
                                     .seeds = 2,
                                     .settings = {{stance::Constant{.name = "WAIT", .value = "2s"}}},
                                     .until = "lamp.in(On)",
                                     .ticks = 5,
                                     .measures = {"WAIT"},
                                     .shard = 2,
                                     .shards = 2,
                                     .roles = roles,
                                     .progress = progress};
  const stance::SweepRun run = stance::sweep(lamp, options).value().at(0);
  EXPECT(run.setting == 0 && run.seed == 1 && run.tick == 5 && !run.met_until && !run.had_error);
  EXPECT(run.measures.at(0) == stance::Value{2.0F});
}

void use_proofs(const stance::Draft& lamp, const stance::Progress& progress) {
  const stance::ProofOptions options{.always = {"alive(lamp)"},
                                     .reach = {"lamp.in(On)"},
                                     .no_dead_ends = true,
                                     .except = {},
                                     .inputs = {stance::PossibleInput{.agent = "lamp", .event = "Flip", .values = {}}},
                                     .rate = 2,
                                     .max_states = 100,
                                     .max_bytes = 1 << 20,
                                     .progress = progress};
  const stance::Proof proof = stance::prove(lamp.with_constants({{"WAIT", "2s"}}).value(), options).value();
  EXPECT(proof.verdict == stance::Verdict::proved && proof.is_complete && proof.states == 5 && proof.ticks == 3);
  EXPECT(proof.limits.empty() && !proof.assumptions.empty());
  const stance::Claim& claim = proof.claims.at(1);
  EXPECT(claim.verdict != stance::Verdict::broken && claim.verdict != stance::Verdict::unknown);
  EXPECT(claim.text == "reach lamp.in(On)" && !claim.finding.empty() && !claim.test.empty());
}

}  // namespace

void use_testing() {
  const stance::Draft lamp =
      sheet("lamp.csv", "constant,value\nWAIT,1s\n\nstate,on,to\nOff,Flip,On\nOn,after WAIT,Off");
  const stance::RolesFor roles = [](const stance::Draft& /*sheets*/) { return std::vector<stance::Role>{}; };
  const stance::Progress progress = [](std::uint64_t done, std::uint64_t most) { return done <= most; };
  use_tests(lamp, roles);
  use_sweeps(lamp, roles, progress);
  use_proofs(lamp, progress);
}

}  // namespace release
