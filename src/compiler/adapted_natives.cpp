#include "compiler/adapted_natives.hpp"

#include <array>
#include <memory>

namespace stance::detail {

namespace {

struct Adapter {
  std::array<Native, 2> functions;
  Upcast upcast = nullptr;
  std::uint32_t part = 0;
};

template <std::size_t index>
std::uint32_t run_adapted(const void* object, const Frame& frame, void* owner) {
  const Adapter& adapter = *static_cast<const Adapter*>(object);
  Frame own = frame;
  if (adapter.part != 0) own.part = adapter.part;
  const std::uint32_t result = adapter.functions[index](own, adapter.upcast != nullptr ? adapter.upcast(owner) : owner);
  frame.decision = own.decision;
  frame.is_cut = own.is_cut;
  return result;
}

}  // namespace

Native in_part(const Native& function, std::uint32_t part) {
  if (part == 0 || !function) return function;
  return {std::make_shared<Adapter>(Adapter{{function}, nullptr, part}), &run_adapted<0>};
}

Native for_derived(const Native& function, Upcast upcast) {
  return function ? Native{std::make_shared<Adapter>(Adapter{{function}, upcast}), &run_adapted<0>} : function;
}

void adapt_to_derived(BindingDraft& binding, Upcast upcast) {
  const auto adapter = std::make_shared<Adapter>(Adapter{{binding.load, binding.store}, upcast});
  binding.load = {adapter, &run_adapted<0>};
  binding.offset = -1;
  if (binding.store) binding.store = {adapter, &run_adapted<1>};
}

Native::Run unwrapped_run(const Native& function) {
  const Native* inner = &function;
  while (inner->run == &run_adapted<0>) inner = static_cast<const Adapter*>(inner->object.get())->functions.data();
  return inner->run;
}

}  // namespace stance::detail
