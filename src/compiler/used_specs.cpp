// Lets a Builder use the chart of another Builder, with its C++.
#include <algorithm>

#include "compiler/adapted_natives.hpp"
#include "compiler/builder_spec.hpp"

namespace stance::detail {

namespace {

void adapt_to_derived(BuilderSpec& spec, Upcast upcast) {
  for (BuilderRule& added : spec.rules) {
    for (Native* native : {&added.rule.native_guard, &added.rule.native_action}) *native = for_derived(*native, upcast);
  }
  for (BindingDraft& binding : spec.bindings.variables) detail::adapt_to_derived(binding, upcast);
  for (CallDraft& call : spec.bindings.calls) call.function = for_derived(call.function, upcast);
  for (CallDraft& function : spec.bindings.functions) function.function = for_derived(function.function, upcast);
}

// What a chart repeats itself is still there twice, so that it is reported.
template <class Draft>
void add_new(const std::vector<Draft>& used, std::vector<Draft>& own) {
  const auto known = std::ssize(own);
  for (const Draft& draft : used) {
    const auto has_name = [&](const Draft& other) { return same_name(other.name.text, draft.name.text); };
    if (std::none_of(own.begin(), own.begin() + known, has_name)) own.push_back(draft);
  }
}

}  // namespace

std::string add_used_spec(const BuilderSpec& other, const WorldDraft* sheets, Upcast upcast, BuilderSpec& user) {
  std::vector<BuilderSpec> added = other.used;
  BuilderSpec& last = added.emplace_back(other);
  last.used.clear();
  if (last.name.blank() && sheets != nullptr && sheets->charts.size() == 1)
    last.name.text = sheets->charts[0].name.text;
  std::string name = last.chart_name();
  for (BuilderSpec& spec : added) {
    const auto has_name = [&](const BuilderSpec& known) { return same_name(known.chart_name(), spec.chart_name()); };
    if (std::any_of(user.used.begin(), user.used.end(), has_name)) continue;
    if (upcast != nullptr) adapt_to_derived(spec, upcast);
    user.used.push_back(std::move(spec));
  }
  return name;
}

BuilderSpec with_used_names(const BuilderSpec& spec) {
  BuilderSpec all = spec;
  for (std::size_t index = spec.used.size(); index-- > 0;) {
    const BuilderSpec& used = spec.used[index];
    add_new(used.events, all.events);
    add_new(used.conditions, all.conditions);
    add_new(used.bindings.variables, all.bindings.variables);
    add_new(used.bindings.calls, all.bindings.calls);
    add_new(used.bindings.functions, all.bindings.functions);
    all.agents.insert(all.agents.end(), used.agents.begin(), used.agents.end());
  }
  return all;
}

}  // namespace stance::detail
