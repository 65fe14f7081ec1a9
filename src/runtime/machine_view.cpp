// A machine is a world of one: it sees only itself, and the group `all` holds only itself.
#include "backends/batch/query_runner.hpp"
#include "runtime/machine_runtime.hpp"

namespace stance::detail {

class MachineRuntime::View final : public WorldView {
 public:
  explicit View(const Agent& agent) : agent_(agent) {}

  QueryRunner queries{*this};

  void begin_ticking() {
    for (const Property& property : agent_.program->code.properties)
      before_.emplace_back(property.key, read_property(agent_, property, states_));
  }
  void end_ticking() { before_.clear(); }

  void read(const Property& property, std::span<const Word> ids, Word* values) override {
    const auto before =
        std::find_if(before_.begin(), before_.end(), [&](const auto& one) { return one.first == property.key; });
    const Word own = before != before_.end() ? before->second : read_property(agent_, property, states_);
    std::transform(ids.begin(), ids.end(), values, [&](Word id) { return id == agent_.id.number ? own : 0; });
  }

  std::uint32_t count(std::uint64_t /*group*/, AgentId /*asker*/) override { return agent_.running() ? 1 : 0; }
  void list_members(std::uint64_t group, std::vector<Word>& ids) override {
    ids.assign(count(group, {}), agent_.id.number);
  }
  bool is_member(std::uint64_t /*group*/, AgentId id) override { return id == agent_.id && agent_.running(); }
  Changes changes() override { return {++version_}; }

 private:
  const Agent& agent_;
  std::vector<std::pair<std::uint64_t, Word>>
      before_;  // while it ticks: each property's key, and its value before that
  std::vector<StateIndex> states_;
  std::uint64_t version_ = 0;
};

WorldView& MachineRuntime::view() {
  if (view_ == nullptr) view_ = std::make_unique<View>(context().agent);
  return *view_;
}

QueryResult MachineRuntime::run_query(const Query& query, std::span<const Word> arguments, AgentId asker) {
  return static_cast<View&>(view()).queries.run(query, arguments, asker);
}

void MachineRuntime::tick_with_view() {
  View& own = static_cast<View&>(view());
  own.begin_ticking();
  interpreter.tick();
  own.end_ticking();
}

}  // namespace stance::detail
