#include "world/generate.hpp"

#include "backends/cpp/generator.hpp"
#include "compiler/builder_spec.hpp"
#include "stance/detail/compiled.hpp"
#include "world/loading.hpp"

namespace stance::detail {
namespace {

// The owner's type makes no difference to the code, and neither do the variables that the game binds.
struct AnyOwnerType {};

std::shared_ptr<const Program> build_for_owner(const Draft& draft, const Program& chart) {
  const BuilderSpec spec{.name = {chart.sheet_name}, .uses_sheet = true, .bindings = {type_id<AnyOwnerType>()}};
  Compilation ignored;  // The chart has compiled without an owner.
  return compile_builder_spec(std::make_shared<BuilderSpec>(spec), shared_tables_of(draft), ignored);
}

}  // namespace

Result<std::string> generate_world(const Draft& draft, bool for_owners) {
  Compilation errors;
  WorldRuntime world{WorldOptions{}};
  const std::shared_ptr<const LoadedDraft> loaded = compile_draft(draft, {}, world.clock().rate, world, errors);
  if (errors.failed()) return Result<std::string>{errors.sorted()};
  Programs with_owners;
  std::vector<const Program*> charts;
  for (const WorldProgram::Chart& chart : loaded->compiled.charts) {
    charts.push_back(chart.program.get());
    if (for_owners && with_owners.emplace_back(build_for_owner(draft, *chart.program)) != nullptr)
      charts.push_back(with_owners.back().get());
  }
  return Result<std::string>{generate_cpp(charts), errors.sorted()};
}

void add_generated_world(void* world) { add_compiled_world(*static_cast<CompiledWorld*>(world)); }

}  // namespace stance::detail
