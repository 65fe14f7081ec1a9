#include "capi/callbacks.hpp"

#include "capi/hosted_world.hpp"
#include "runtime/values.hpp"
#include "stance/context.hpp"

namespace stance::capi {
namespace {

bool is_hook(const Callback& callback) { return callback.kind != STANCE_CALL && callback.kind != STANCE_FORMULA; }

void note_failure(const Callback& callback, const std::string& fault) {
  const char* subject = is_hook(callback) ? "a hook of " : callback.kind == STANCE_CALL ? "the call " : "the formula ";
  callback.world->call->note_failed_callback(subject + detail::quoted(callback.name) + fault);
}

OwnedRecord record_for(const Callback& callback, const detail::Frame& frame) {
  HostedWorld& world = *callback.world;
  OwnedRecord owned;
  owned.record.tick = world.world.tick();
  owned.record.kind = callback.kind;
  owned.record.agent = is_hook(callback) ? Context<>{frame}.self().number : frame.word;
  owned.record.name = callback.name;
  for (const Value& argument : std::span{frame.args, callback.arguments})
    owned.values.push_back(to_c(argument, world.texts));
  if (callback.kind == STANCE_UPDATE) owned.values.push_back(to_c(frame.dt, world.texts));
  if (const Message* message = callback.kind == STANCE_RECEIVE ? Context<>{frame}.message() : nullptr)
    owned.set_message(*message, world);
  return owned;
}

// Returns false if the game's function has failed.
bool invoke(const Callback& callback, const detail::Frame& frame, stance_value& result) {
  HostedWorld& world = *callback.world;
  OwnedRecord record = record_for(callback, frame);
  const bool was_in_formula = std::exchange(world.is_in_formula, callback.kind == STANCE_FORMULA);
  const detail::Frame* outer_hook = std::exchange(world.hook, is_hook(callback) ? &frame : nullptr);
  stance_result code = STANCE_ERROR_CALLBACK;
#ifdef __cpp_exceptions
  try {
    code = callback.function(callback.context, record.view(), &result);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): A host in C++ has thrown, and `code` says so.
  }
#else
  code = callback.function(callback.context, record.view(), &result);
#endif
  world.hook = outer_hook;
  world.is_in_formula = was_in_formula;
  if (code != STANCE_OK)
    note_failure(callback, " has failed for " + detail::quoted(world.world.name({record.record.agent})));
  return code == STANCE_OK;
}

std::uint32_t run_callback(const void* object, const detail::Frame& frame, void* /*owner*/) {
  const Callback& callback = *static_cast<const Callback*>(object);
  stance_value result{};
  if (!invoke(callback, frame, result)) return 0;
  if (callback.kind == STANCE_RECEIVE) return result.type == STANCE_BOOL && result.number != 0 ? 1 : 0;
  if (callback.kind != STANCE_FORMULA) return 0;
  std::string fault;
  if (const std::optional<Value> value = from_c(result, *callback.world, fault)) {
    const detail::Program& program = *frame.context->agent.program;
    if (const std::optional<detail::Word> word = to_word(*value, callback.result, program)) return *word;
    fault = "it is " + describe(*value) + ", but the sheet's formula gives " + program.describe(callback.result);
  }
  note_failure(callback, " has a wrong result: " + fault);
  return 0;
}

}  // namespace

detail::Native to_native(const Callback& callback) { return {std::make_shared<Callback>(callback), &run_callback}; }

}  // namespace stance::capi
