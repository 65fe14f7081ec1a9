// Lets the page look at a World.
#pragma once

#include "studio/target.hpp"
#include "world/world_runtime.hpp"

namespace stance::studio {

class WorldTarget : public Target {
 public:
  explicit WorldTarget(World& world) : world_(world), runtime_(detail::runtime_of(world)) {}

  std::int64_t tick() const override { return world_.tick(); }
  double rate() const override { return world_.rate(); }
  bool halted() const override { return world_.halted(); }
  std::vector<std::shared_ptr<const void>> charts() const override {
    return {runtime_.drafts.begin(), runtime_.drafts.end()};
  }

  std::size_t count() const override { return directory().everyone().size(); }
  detail::Range ids() const override { return {1, directory().last_id()}; }
  detail::Agent agent(std::uint32_t id) const override { return runtime_.agents.agent({id}); }
  std::string name(std::uint32_t id) const override { return world_.name({id}); }
  std::uint32_t find(std::string_view name) const override { return directory().find_as_printed(name).number; }
  std::string name_of_value(AgentId agent) const override { return world_.name(agent); }
  const detail::SharedVariables* shared(std::uint32_t /*id*/) const override { return &runtime_.shared; }
  std::size_t sample(const std::function<bool(const detail::Program&)>& wants, std::size_t most,
                     const std::function<void(std::uint32_t, const detail::Agent&)>& visit) const override;

  Result<> send(std::string_view to, std::string_view event, std::string_view value) override {
    return run({.agent = to, .event = event, .value = value});
  }
  Result<> set(std::uint32_t agent, std::string_view variable, std::string_view value) override;
  Result<Changes> reload(const Draft& draft) override { return world_.reload(draft, {.spawn_new_rows = true}); }
  Result<Condition> compile(std::string_view condition) override;

  bool has_listener(std::uint32_t machine, const detail::TraceListener& listener) const override;
  void add_listener(std::uint32_t /*machine*/, std::shared_ptr<detail::TraceListener> listener) override {
    runtime_.observers().add(std::move(listener), runtime_.interpreter.context);
  }
  std::vector<std::uint32_t> hosts() const override { return {0}; }
  std::shared_ptr<detail::TraceListener> make_recorder(std::uint32_t machine,
                                                       std::shared_ptr<detail::TraceLog> trace) const override;

 protected:
  virtual Result<> run(const Input& input) { return world_.input(input); }
  virtual void assign(AgentId agent, std::string_view variable, AgentId value) { world_.set(agent, variable, value); }

 private:
  const detail::AgentDirectory& directory() const { return runtime_.agents.directory; }

  World& world_;
  detail::WorldRuntime& runtime_;
};

}  // namespace stance::studio
