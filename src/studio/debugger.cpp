#include "studio/debugger.hpp"

#include "studio/agent_views.hpp"
#include "studio/places.hpp"

namespace stance::studio {
namespace {

json status_or_refusal(const Result<>& result) {
  return result ? json::object() : refusal(first_error(result.diagnostics()));
}

json send_event(const Request& request, Target& target) {
  const auto id = request.whole<std::uint32_t>("to");
  if (detail::trim(request.text("event")).empty()) return refusal("Name the event to send.");
  if (!request["to"].is_string() && target.agent(id).program == nullptr) return refusal("That agent is gone.");
  return status_or_refusal(
      target.send(id != 0 ? target.name(id) : request.text("to"), request.text("event"), request.text("value")));
}

}  // namespace

void Debugger::prepare(Target& target) {
  history.prepare(target, followed_name, target.count());
  breakpoints_.prepare(target);
}

void Debugger::look_for_stop(Target& target) {
  if (json hit = breakpoints_.take_hit(target); !hit.is_null()) stop = std::move(hit);
}

bool Debugger::follow(const Target& target, std::uint32_t agent) {
  if (agent == followed_ && target.name(agent) == followed_name) return false;
  followed_ = agent;
  followed_name = agent == 0 ? "" : target.name(agent);
  if (history.has_everyone(target)) return false;
  history.clear();
  return true;
}

json Debugger::answer(const Request& request, const Workspace& workspace, Target& target) {
  if (request.is("status")) return json::object();
  if (request.is("agents")) return search_agents(target, request.text("query"), request.whole<std::uint32_t>("from"));
  if (request.is("trace")) return {{"text", history.json()}};
  if (request.is("breakpoints")) return breakpoints_.replace(request.list("list"), target);
  if (request.is("send")) return send_event(request, target);
  if (request.is("set"))
    return status_or_refusal(
        target.set(request.whole<std::uint32_t>("agent"), request.text("name"), request.text("value")));
  if (request.is("apply")) {
    const std::optional<Draft>& draft = workspace.draft();
    return reload_json(draft ? target.reload(*draft) : Result<Changes>{workspace.read_errors()});
  }
  if (!request.is("follow")) return {};
  follow(target, request.whole<std::uint32_t>("agent"));
  return json::object();
}

json Debugger::status(const Target& target, bool has_map) const {
  json status{{"session", session_},
              {"running", true},
              {"tick", target.tick()},
              {"rate", target.rate()},
              {"paused", false},
              {"halted", target.halted()},
              {"agentCount", target.count()},
              {"shared", shared_variables_json(target, followed_)},
              {"reports", json::array()}};
  if (target.agent(followed_).program != nullptr) status["agent"] = agent_details_json(target, followed_);
  if (!stop.is_null()) status["stop"] = stop;
  if (has_map) status["map"] = map_json(target);
  return status;
}

void Debugger::forget_page() {
  history.clear();
  breakpoints_.clear();
  followed_ = 0;
  followed_name.clear();
  stop = nullptr;
  ++session_;
}

json reload_json(const Result<Changes>& changed) {
  return {{"ok", static_cast<bool>(changed)},
          {"changes", changed ? changed->lines : std::vector<std::string>{}},
          {"diagnostics", diagnostics_json(changed.diagnostics())}};
}

}  // namespace stance::studio
