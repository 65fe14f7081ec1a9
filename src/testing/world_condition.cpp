#include "testing/world_condition.hpp"

#include "testing/watch.hpp"

namespace stance::detail {

Result<WorldCondition> WorldCondition::compile(World& world, std::string_view text) {
  WorldRuntime& runtime = runtime_of(world);
  Compilation errors;
  Watch watch =
      WatchCompiler{*runtime.drafts.back(), runtime}.for_outsider(option_cell("until", text), Type::boolean, errors);
  if (errors.failed()) return Result<WorldCondition>{errors.sorted()};
  add_watch(runtime, watch);
  return Result<WorldCondition>{WorldCondition{runtime, std::make_shared<Watch>(std::move(watch))}};
}

bool WorldCondition::holds() const { return evaluate(*world_, *watch_) != 0; }

}  // namespace stance::detail
