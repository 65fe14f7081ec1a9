// A hash of what a game can see, made with integers alone so that this program's own flags cannot change it.
#pragma once

#include <bit>
#include <cstdint>
#include <stance/record.hpp>
#include <string_view>
#include <variant>

namespace platforms {

class Digest {
 public:
  template <class... Parts>
  void add(const Parts&... parts) {
    (add_one(parts), ...);
  }

  std::uint64_t value() const { return value_; }

 private:
  template <stance::detail::Numbered Number>
  void add_one(Number number) {
    value_ = (value_ ^ static_cast<std::uint64_t>(number)) * 0x9E3779B97F4A7C15;
    value_ ^= value_ >> 29;
  }
  void add_one(bool flag) { add_one(flag ? 1 : 0); }
  void add_one(stance::AgentId agent) { add_one(agent.number); }
  void add_one(double number) { add_one(std::bit_cast<std::uint64_t>(number)); }

  /// Processors give a NaN different signs, which no chart can tell apart.
  void add_one(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number);
    add_one((bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FC00000 : bits);
  }

  void add_one(std::string_view text) {
    add_one(text.size());
    for (const char letter : text) add_one(static_cast<unsigned char>(letter));
  }

  void add_one(const stance::Value& value) {
    std::visit([this](const auto& content) { this->add_one(content); }, value);
  }

  void add_one(const stance::Record& record) {
    add(record.type, record.tick, record.agent, record.state, record.previous, record.text, record.name);
    for (const stance::Value& argument : record.args) add_one(argument);
    if (record.message == nullptr) return;
    add(record.message->sender(), record.message->get<float>().value_or(0));
    for (const stance::Event& event : record.message->events()) add_one(std::string_view{event.name()});
  }

  std::uint64_t value_ = 1;
};

}  // namespace platforms
