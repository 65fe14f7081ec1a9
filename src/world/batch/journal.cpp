#include "world/batch/journal.hpp"

namespace stance::detail {

void Journal::clear() {
  entries_.clear();
  sets_.clear();
  calls_.clear();
  notes_.clear();
  reports_.clear();
  raised_.clear();
  values_.clear();
  text_.clear();
}

template <class T>
void Journal::add(AgentId agent, Entry::Kind kind, std::vector<T>& list, const T& item) {
  entries_.push_back({.agent = agent, .kind = kind, .item = size_of(list)});
  list.push_back(item);
}

Range Journal::keep(std::span<const Value> values) {
  const std::uint32_t first = size_of(values_);
  values_.insert(values_.end(), values.begin(), values.end());
  return added_since(first, values_);
}

void Journal::post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds, Word value) {
  const auto item = static_cast<std::uint32_t>(&mailing - code.mailings.data());
  entries_.push_back({.agent = sender, .item = item, .to = to.number, .seconds = seconds, .value = value});
}

void Journal::post(const Recipient& /*to*/, std::span<const Event> /*events*/, const SendOptions& /*options*/) {
  fail("no hook runs in a batch");
}

void Journal::cancel(AgentId sender, std::uint64_t set) { add(sender, Entry::Kind::cancel, sets_, set); }

void Journal::call_later(const Native& function, AgentId agent, std::span<const Value> arguments) {
  add(agent, Entry::Kind::call, calls_, {&function, keep(arguments)});
}

void Journal::report(const Diagnostic& diagnostic) { add(blamed_, Entry::Kind::report, reports_, diagnostic); }

// Paths, names and the text of arguments all point into the chart. Only speech must be copied.
void Journal::record(const Record& record) {
  Note note{record.type, {}, record.state, record.previous};
  if (record.type == Record::Type::call) note = {record.type, keep(record.args), record.name, {}};
  if (record.type == Record::Type::say) {
    note.range = {size_of(text_), static_cast<std::uint32_t>(record.text.size())};
    text_.insert(text_.end(), record.text.begin(), record.text.end());
  }
  add(record.agent, Entry::Kind::record, notes_, note);
}

Record Journal::recall(const Note& note) const {
  if (note.type == Record::Type::call) return {.type = note.type, .name = note.first, .args = note.range.of(values_)};
  if (note.type == Record::Type::say)
    return {.type = note.type, .text = {text_.data() + note.range.first, note.range.count}};
  return {.type = note.type, .state = note.first, .previous = note.second};
}

void Journal::defer(AgentId agent, Rest rest, std::span<const Arrival> raised) {
  for (const Arrival& arrival : raised) add(agent, Entry::Kind::raise, raised_, arrival);
  entries_.push_back({.agent = agent, .kind = Entry::Kind::rest, .rest = rest});
}

void Journal::replay(const Entry& entry, const Code& code, ExecutionContext& turn) const {
  Host& world = turn.host;
  switch (entry.kind) {
    case Entry::Kind::post:
      return world.post(code, code.mailings[entry.item], entry.agent, {entry.to}, entry.seconds, entry.value);
    case Entry::Kind::cancel: return world.cancel(entry.agent, sets_[entry.item]);
    case Entry::Kind::call:
      return world.call_later(*calls_[entry.item].function, entry.agent, calls_[entry.item].arguments.of(values_));
    case Entry::Kind::record: turn.agent.id = entry.agent; return turn.tell(recall(notes_[entry.item]));
    case Entry::Kind::report: return world.report(reports_[entry.item]);
    case Entry::Kind::raise: return turn.raised.push_back(raised_[entry.item]);
    case Entry::Kind::rest: return;
  }
}

}  // namespace stance::detail
