#include "studio/world_target.hpp"

#include <algorithm>

#include "debug/trace_recorder.hpp"
#include "testing/watch.hpp"

namespace stance::studio {
namespace {

std::vector<Diagnostic> one_error(std::string message) {
  return {detail::diagnose(Severity::error, {}, {}, std::move(message))};
}

}  // namespace

// The sample goes by ids, so that it keeps the same agents although their rows are reordered. They are mixed first,
// because the ids of one chart may all be odd.
std::size_t WorldTarget::sample(const std::function<bool(const detail::Program&)>& wants, std::size_t most,
                                const std::function<void(std::uint32_t, const detail::Agent&)>& visit) const {
  std::size_t total = 0;
  std::vector<detail::Crowd*> wanted;
  for (detail::Crowd& crowd : runtime_.agents.crowds) {
    if (wants(crowd.program())) total += wanted.emplace_back(&crowd)->size();
  }
  const auto stride = static_cast<std::uint32_t>((total + most - 1) / most);
  for (detail::Crowd* crowd : wanted) {
    for (const AgentId id : crowd->ids()) {
      if (stride <= 1 || detail::mix(id.number) % stride == 0) visit(id.number, agent(id.number));
    }
  }
  return total;
}

// A shared variable needs some agent to set it.
Result<> WorldTarget::set(std::uint32_t agent, std::string_view variable, std::string_view value) {
  if (agent == 0) {
    directory().everyone().for_each([&](AgentId id) {
      if (world_.status(id) == Status::running) agent = id.number;
      return agent == 0;
    });
  }
  if (halted()) return Result<>{one_error("the world has halted")};
  if (world_.status({agent}) != Status::running) return Result<>{one_error("only a running agent can set a variable")};
  // The page shows names such as "mob#3", which no expression can have.
  const AgentId named{value.find('#') != std::string_view::npos ? find(detail::trim(value)) : 0};
  const detail::Symbol* symbol = this->agent(agent).program->symbols.find(variable);
  if (named && symbol != nullptr && symbol->type == detail::Type::agent) {
    assign({agent}, variable, named);
    return {};
  }
  return run({.agent = name(agent), .action = std::string{variable} + " = " + std::string{value}});
}

Result<Target::Condition> WorldTarget::compile(std::string_view condition) {
  if (runtime_.drafts.empty()) return Result<Condition>{one_error("a condition needs a world that has loaded sheets")};
  detail::Compilation errors;
  const auto watch =
      std::make_shared<detail::Watch>(detail::WatchCompiler{*runtime_.drafts.back(), runtime_}.for_outsider(
          detail::option_cell("condition", condition), detail::Type::boolean, errors));
  if (errors.failed()) return Result<Condition>{errors.sorted()};
  add_watch(runtime_, *watch);
  return Result<Condition>{[watch](Target& target) {
    return evaluate(static_cast<WorldTarget&>(target).runtime_, *watch) != 0 ? detail::missing : 0;
  }};
}

bool WorldTarget::has_listener(std::uint32_t /*machine*/, const detail::TraceListener& listener) const {
  return std::ranges::count(runtime_.observers().tracers(), &listener) > 0;
}

std::shared_ptr<detail::TraceListener> WorldTarget::make_recorder(std::uint32_t /*machine*/,
                                                                  std::shared_ptr<detail::TraceLog> trace) const {
  return std::make_shared<detail::TraceRecorder>(std::move(trace), directory());
}

}  // namespace stance::studio
