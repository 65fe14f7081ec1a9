#include "studio/player.hpp"

#include <charconv>
#include <chrono>

#include "stance/detail/floats.hpp"
#include "studio/places.hpp"
#include "studio/recorded_test.hpp"
#include "studio/timeline.hpp"
#include "studio/world_target.hpp"

namespace stance::studio {
namespace {

// Unlike `whole_number`, it refuses a number that is too large.
std::optional<std::uint64_t> read_seed(std::string_view text) {
  std::uint64_t seed = 0;
  const bool fits =
      detail::is_digits(text) && std::from_chars(text.data(), text.data() + text.size(), seed).ec == std::errc{};
  return fits ? std::optional{seed} : std::nullopt;
}

// It is a base class so that the world exists before the WorldTarget that refers to it.
struct ReportingWorld {
  ReportingWorld(double rate, std::uint64_t seed) : world(reporting_here(limited_world(rate, seed))) {}

  WorldOptions reporting_here(WorldOptions options) {
    options.report = [this](const Diagnostic& diagnostic) {
      constexpr std::size_t most = 20;
      if (reports.size() < most || (diagnostic.severity == Severity::error && first_error(reports).empty()))
        reports.push_back(diagnostic);
    };
    return options;
  }

  std::vector<Diagnostic> reports;
  World world;
};

}  // namespace

class Player::Run final : public ReportingWorld, public WorldTarget {
 public:
  Run(const Draft& sheets, double rate, std::uint64_t seed, Debugger& debugger)
      : ReportingWorld(rate, seed),
        WorldTarget(world),
        debugger_(debugger),
        timeline_(world, sheets),
        latest_(sheets) {}

  Result<> start() {
    return timeline_.go_before(0, world, [] {});
  }

  void step(std::int64_t ticks) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds{50};
    debugger_.stop = nullptr;
    // An edit holds after a rewind too.
    if (ticks > 0 && !has_latest_sheets() && WorldTarget::reload(latest_)) timeline_.bring_forward(reload_action());
    for (; ticks > 0 && debugger_.stop.is_null(); --ticks) {
      debugger_.prepare(*this);
      timeline_.step(world);
      debugger_.look_for_stop(*this);
      stop_at_error();
      if (std::chrono::steady_clock::now() > end) break;
    }
  }

  // The ticks before it are run again, because that traces the followed agent's history.
  void rewind(std::int64_t to) {
    const std::size_t agents = count();
    const std::int64_t traced = agents <= 50 ? RecentHistory::ticks : agents <= 20'000 ? 60 : 1;
    const std::int64_t goal = std::clamp(to, timeline_.first(), timeline_.last());
    const std::vector<Diagnostic> unread = std::exchange(reports, {});
    const auto trace = [&] {
      if (tick() >= goal - traced) debugger_.history.prepare(*this, debugger_.followed_name, std::max(agents, count()));
    };
    debugger_.history.clear();
    static_cast<void>(timeline_.go_before(goal - traced, world, trace));
    while (tick() < goal && !halted()) {
      trace();
      timeline_.step(world);
    }
    const json stop = debugger_.stop;
    debugger_.look_for_stop(*this);  // It forgets the hits of those ticks.
    debugger_.stop = stop;
    reports = unread;
  }

  void stop_at_error() {
    if (const std::string error = first_error(reports); !error.empty()) {
      debugger_.stop = {{"text", error}};
    } else if (halted()) {
      debugger_.stop = {{"text", "The world has halted. Rewind it, or start it again."}};
    }
  }

  json status(bool has_map) {
    json status = debugger_.status(*this, has_map);
    status["range"] = {{"first", timeline_.first()}, {"last", timeline_.last()}};
    status["reports"] = diagnostics_json(std::exchange(reports, {}));
    return status;
  }

  Result<Changes> reload(const Draft& draft) override {
    Result<Changes> changed = WorldTarget::reload(draft);
    if (!changed) return changed;
    latest_ = draft;
    timeline_.add(reload_action());
    return changed;
  }

  std::string record_test() const { return recorded_test(world, latest_, timeline_.actions()); }

 private:
  UserAction reload_action() const {
    const auto change = [sheets = latest_](World& any) { static_cast<void>(WorldTarget{any}.reload(sheets)); };
    return {.tick = tick(), .change = change, .is_reload = true};
  }

  bool has_latest_sheets() {
    return detail::shared_tables_of(detail::runtime_of(world).drafts.back()->draft) ==
           detail::shared_tables_of(latest_);
  }

  Result<> run(const Input& input) override {
    Result<> result = WorldTarget::run(input);
    if (result)
      timeline_.add({tick(), std::string{input.agent}, std::string{input.event}, std::string{input.value},
                     std::string{input.action}});
    return result;
  }

  void assign(AgentId agent, std::string_view variable, AgentId value) override {
    const auto change = [agent, value, which = std::string{variable}](World& any) { any.set(agent, which, value); };
    change(world);
    timeline_.add({.tick = tick(), .agent = name(agent.number) + '.' + std::string{variable}, .change = change});
  }

  Debugger& debugger_;
  Timeline timeline_;
  Draft latest_;
};

Player::Player() = default;
Player::~Player() = default;

json Player::restart(const Request& request, const Workspace& workspace) {
  const double rate = request.number("rate", WorldOptions{}.rate);
  const std::optional<std::uint64_t> seed = read_seed(request.text("seed"));
  if (!detail::is_finite(rate) || rate <= 0) return refusal("The rate must be a number above 0.");
  if (!seed) return refusal("The seed must be a whole number from 0 to 18446744073709551615.");
  if (!workspace.draft()) return refusal("Mend the errors in the sheets first.");
  auto run = std::make_unique<Run>(*workspace.draft(), rate, *seed, debugger_);
  if (const Result<> started = run->start(); !started)
    return refusal("The world cannot start: " + first_error(started.diagnostics()));
  debugger_.forget_page();
  run_ = std::move(run);
  if (run_->count() <= RecentHistory::few_agents) run_->rewind(0);
  run_->stop_at_error();
  return json::object();
}

json Player::answer(const Request& request, const Workspace& workspace) {
  json answer = json::object();
  if (request.is("restart")) {
    answer = restart(request, workspace);
  } else if (run_ == nullptr && request.is("status")) {
    return {{"session", 0},    {"running", false},        {"tick", 0},
            {"rate", 0},       {"paused", false},         {"halted", false},
            {"agentCount", 0}, {"shared", json::array()}, {"reports", json::array()}};
  } else if (run_ == nullptr) {
    return refusal("No world is running.");
  } else if (request.is("step")) {
    run_->step(request.whole<std::int64_t>("ticks"));
  } else if (request.is("rewind")) {
    debugger_.stop = nullptr;
    run_->rewind(request.whole<std::int64_t>("tick"));
  } else if (request.is("follow")) {
    if (debugger_.follow(*run_, request.whole<std::uint32_t>("agent"))) run_->rewind(run_->tick());
  } else if (request.is("recordTest")) {
    return {{"text", run_->record_test()}};
  } else {
    if (request.is("send") || request.is("set")) debugger_.prepare(*run_);
    answer = debugger_.answer(request, workspace, *run_);
    debugger_.look_for_stop(*run_);
    if (!run_->reports.empty()) run_->stop_at_error();
  }
  return answer == json::object() ? run_->status(request.flag("map")) : answer;
}

}  // namespace stance::studio
