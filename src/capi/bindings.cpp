#include "capi/bindings.hpp"

#include <algorithm>

#include "capi/hosted_world.hpp"
#include "compiler/compile.hpp"

namespace stance::capi {
namespace {

// Null if no hook has this kind.
const char* trigger_of(stance_record_kind kind) {
  switch (kind) {
    case STANCE_ENTER: return "enter";
    case STANCE_UPDATE: return "tick";
    case STANCE_EXIT: return "exit";
    case STANCE_RECEIVE: return "any";
    default: return nullptr;
  }
}

void add_function(const Callback& callback, detail::WorldDraft& world) {
  detail::CallDraft function{.name = {callback.name}};
  function.for_types = [callback](std::size_t arguments, detail::Type result) {
    Callback typed = callback;
    typed.arguments = arguments;
    typed.result = result;
    return to_native(typed);
  };
  for (detail::ChartDraft& chart : world.charts)
    (callback.kind == STANCE_CALL ? chart.bindings.calls : chart.bindings.functions).push_back(function);
}

// Returns why the hook cannot be added, or nothing.
std::string add_hook(Callback callback, std::string_view chart_name, detail::WorldDraft& world) {
  detail::Suggestion suggestion{chart_name};
  for (detail::ChartDraft& chart : world.charts) {
    suggestion.consider(chart.name.text);
    if (!detail::same_name(chart.name.text, chart_name)) continue;
    if (std::string_view{callback.name} != "*") {
      detail::Compilation errors;  // Loading reports them.
      const detail::Library library = library_of(world);
      const detail::StateTree tree = declare_states(chart, &library, errors).tree;
      const detail::StateIndex state = tree.find(callback.name, 0);
      if (state == detail::missing) return errors.failed() ? "" : tree.explain_missing(callback.name);
      callback.name = callback.world->texts.keep(tree[state].path);
    }
    // An earlier hook may have spelt this state in another way.
    std::erase_if(chart.rules, [&](const detail::RuleDraft& rule) {
      return rule.is_hook && rule.state.text == callback.name && rule.on.text == trigger_of(callback.kind);
    });
    const detail::Place& place = chart.name.place;
    detail::RuleDraft& hook = chart.rules.emplace_back();
    hook.state = {callback.name, place};
    hook.on = {trigger_of(callback.kind), place};
    hook.action.place = place;
    hook.native_action = to_native(callback);
    hook.is_hook = true;
    return {};
  }
  return "unknown chart " + detail::quoted(chart_name) + suggestion.text();
}

std::vector<std::string> names_in_sheets(stance_record_kind kind, const detail::WorldProgram& compiled) {
  std::vector<std::string> names;
  for (const detail::WorldProgram::Chart& chart : compiled.charts) {
    if (kind == STANCE_FORMULA) {
      for (const detail::Formula& formula : chart.program->formulas) names.push_back(formula.name);
      continue;
    }
    for (const detail::Code* code : {&chart.program->code, &chart.code}) {
      for (const detail::CallSite& call : code->call_sites) names.push_back(call.name);
    }
  }
  return names;
}

stance_result bind_callback(Call& checked, stance_world world, const char* chart, const Callback& callback) {
  return checked.present(callback.function != nullptr, "callback")
      .on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
        if (hosted.has_sheets()) {
          call.fail(STANCE_ERROR_NOT_ALLOWED,
                    "bind " + detail::quoted(callback.name) + " before the world loads its sheets");
        } else if (chart != nullptr && trigger_of(callback.kind) == nullptr) {
          call.fail(STANCE_ERROR_ARGUMENT, "a hook is for STANCE_ENTER, STANCE_UPDATE, STANCE_EXIT or STANCE_RECEIVE");
        } else {
          Callback kept = callback;
          kept.world = &hosted;
          kept.name = hosted.texts.keep(callback.name);
          hosted.bindings.add(kept, chart == nullptr ? "" : chart);
        }
      });
}

}  // namespace

void Bindings::add(const Callback& callback, std::string chart) {
  std::erase_if(bindings_, [&](const Binding& other) {
    return other.callback.kind == callback.kind && detail::same_name(other.chart, chart) &&
           detail::same_name(other.callback.name, callback.name);
  });
  bindings_.push_back({callback, std::move(chart)});
}

Result<Draft> Bindings::attach(const Draft& draft, Severity if_missing) const {
  if (bindings_.empty()) return Result<Draft>{draft};
  detail::WorldDraft world = detail::tables_of(draft);
  std::vector<Diagnostic> faults;
  for (const auto& [callback, chart] : bindings_) {
    if (trigger_of(callback.kind) == nullptr) {
      add_function(callback, world);
    } else if (const std::string fault = add_hook(callback, chart, world); !fault.empty()) {
      faults.push_back(detail::diagnose(if_missing, {{}, world.origin}, {},
                                        "a hook of the chart " + detail::quoted(chart) + " cannot be bound: " + fault));
    }
  }
  if (!faults.empty() && if_missing == Severity::error) return Result<Draft>{faults};
  return Result<Draft>{detail::draft_of(std::move(world)), faults};
}

void Bindings::warn_of_unused(const HostedWorld& world) const {
  for (const stance_record_kind kind : {stance_record_kind{STANCE_CALL}, stance_record_kind{STANCE_FORMULA}}) {
    const std::vector<std::string> names = names_in_sheets(kind, world.runtime.drafts.back()->compiled);
    for (const Binding& binding : bindings_) {
      const std::string_view name = binding.callback.name;
      const auto is_it = [&](const std::string& other) { return detail::same_name(other, name); };
      if (binding.callback.kind != kind || std::any_of(names.begin(), names.end(), is_it)) continue;
      world.call->warn(detail::quoted(name) + " is bound, but the sheets have no such " +
                       (kind == STANCE_CALL ? "call" : "formula") +
                       detail::Suggestion{name}.consider_all(names).text());
    }
  }
}

extern "C" {

stance_result stance_bind_call(stance_world world, const char* name, stance_callback callback, void* context) {
  Call checked{__func__};
  return bind_callback(checked.text(name, "name"), world, nullptr, {nullptr, callback, context, STANCE_CALL, name});
}

stance_result stance_bind_formula(stance_world world, const char* name, stance_callback callback, void* context) {
  Call checked{__func__};
  return bind_callback(checked.text(name, "name"), world, nullptr, {nullptr, callback, context, STANCE_FORMULA, name});
}

stance_result stance_bind_hook(stance_world world, const char* chart, const char* state, stance_record_kind kind,
                               stance_callback callback, void* context) {
  Call checked{__func__};
  return bind_callback(checked.text(chart, "chart").text(state, "state"), world, chart,
                       {nullptr, callback, context, kind, state});
}
}

}  // namespace stance::capi
