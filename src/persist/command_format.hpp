// The entries of a recording. docs/save-format.md describes them.
#pragma once

#include <bit>
#include <stance/world.hpp>
#include <variant>

#include "persist/mail_format.hpp"

namespace stance::detail {

/// An entry starts with the index of its command in Command::action, or with one of the numbers from 32 on.
enum class EntryKind : std::uint64_t {
  step,
  deliver,
  send,
  cancel,
  go,
  set,
  spawn,
  remove,
  join,
  leave,
  input,
  restore,
  write = 32,  // The game wrote a bound variable or a column directly.
  check,       // The hash, and optionally the facts.
  // These need version 2 of the format.
  remove_with_exits,
  update,
  resume,
  back,
  set_shared,
  spawn_row,
  freeze,
  set_timescale,
  remote,
  extract,
  insert,
};

static_assert(Command{{}, command::Restore{}}.action.index() == static_cast<std::size_t>(EntryKind::restore) &&
                  std::variant_size_v<Value> == 5,
              "recordings hold these numbers");

inline void write_value(const Value& value, ByteWriter& out) {
  out.number(value.index());
  std::visit(
      Overloaded{[&](std::int32_t whole) { out.number(static_cast<Word>(whole)); },
                 [&](float real) { out.number(portable(Type::real, std::bit_cast<Word>(real))); },
                 [&](bool truth) { out.number(truth ? 1 : 0); }, [&](AgentId agent) { out.number(agent.number); },
                 [&](std::string_view option) { out.name(option); }},
      value);
}

inline Value read_value(ByteReader& in) {
  switch (in.index(std::variant_size_v<Value>)) {
    case 0: return static_cast<std::int32_t>(in.word());
    case 1: return std::bit_cast<float>(in.word());
    case 2: return in.flag();
    case 3: return AgentId{in.word()};
    default: return in.name();
  }
}

inline void write_spawn_options(const SpawnOptions& options, ByteWriter& out) {
  out.name(options.entry);
  out.number(options.starts.size());
  for (const Variable& start : options.starts) {
    out.name(start.name);
    write_value(start.value, out);
  }
}

inline SpawnOptions read_spawn_options(ByteReader& in) {
  SpawnOptions options{in.name()};
  for (std::uint32_t left = in.count(3); left > 0; --left) options.starts.push_back({in.name(), read_value(in)});
  return options;
}

}  // namespace stance::detail
