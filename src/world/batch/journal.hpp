// What agents did to the world while they were stepped out of order, kept to be replayed in order.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/execution_context.hpp"

namespace stance::detail {

/// How much of an agent's tick is left.
enum class Rest : std::uint8_t { settle, states, all };

struct Entry {
  enum class Kind : std::uint8_t { post, cancel, call, record, report, raise, rest };

  AgentId agent{};
  Kind kind = Kind::post;
  Rest rest = Rest::all;
  std::uint32_t item = 0;  // a mailing of the chart, or a place in one of the journal's lists
  Word to = 0;
  float seconds = 0;
  Word value = 0;
};

/// Stands in for the world on any thread. Of the real one it only reads names.
class Journal final : public Host {
 public:
  explicit Journal(const Host& world) : world_(world) {}

  std::span<const Entry> entries() const { return entries_; }
  void clear();

  void record(const Record& record);
  /// Leaves a part of an agent's tick, with the events that it has raised, to be run during the replay.
  void defer(AgentId agent, Rest rest, std::span<const Arrival> raised);

  /// Does what an entry says, but for Kind::rest, which is the caller's.
  void replay(const Entry& entry, const Code& code, ExecutionContext& turn) const;

  /// Whose reports follow.
  void blame(AgentId agent) { blamed_ = agent; }

 private:
  struct Call {
    const Native* function;
    Range arguments;
  };

  struct Note {
    Record::Type type;
    Range range;  // of `text_` or `values_`
    std::string_view first;
    std::string_view second;
  };

  void post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds, Word value) override;
  void post(const Recipient& to, std::span<const Event> events, const SendOptions& options) override;
  void cancel(AgentId sender, std::uint64_t set) override;
  void call_later(const Native& function, AgentId agent, std::span<const Value> arguments) override;
  AgentId find(const CastName& name) const override { return world_.find(name); }
  void append_name(AgentId agent, std::string& text) const override { world_.append_name(agent, text); }
  void report(const Diagnostic& diagnostic) override;

  template <class T>
  void add(AgentId agent, Entry::Kind kind, std::vector<T>& list, const T& item);
  Range keep(std::span<const Value> values);
  Record recall(const Note& note) const;

  const Host& world_;
  AgentId blamed_{};
  std::vector<Entry> entries_;
  std::vector<std::uint64_t> sets_;
  std::vector<Call> calls_;
  std::vector<Note> notes_;
  std::vector<Diagnostic> reports_;
  std::vector<Arrival> raised_;
  std::vector<Value> values_;
  std::vector<char> text_;
};

}  // namespace stance::detail
