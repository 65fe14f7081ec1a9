#include "base/owned_events.hpp"

#include <algorithm>

#include "base/name_table.hpp"

namespace stance {

std::string Name::name() const { return text_.data() != nullptr ? std::string{text_} : std::to_string(number_); }

bool Message::has(const Event& event) const {
  return std::any_of(events_.begin(), events_.end(), [&](const Event& carried) { return carried.is(event); });
}

namespace detail {

double divide(double dividend, double divisor) { return dividend / divisor; }

std::uint64_t sequence_key(std::span<const Event> events) {
  std::uint64_t key = 0;
  for (const Event& event : events) key = mix(key + key_of(event));
  return key;
}

std::uint64_t set_key(std::span<const Event> events) {
  std::uint64_t key = 0;
  for (auto event = events.begin(); event != events.end(); ++event) {
    if (std::find(events.begin(), event, *event) == event) key += mix(key_of(*event));
  }
  return key;
}

void OwnedEvents::assign(std::span<const Event> events) {
  text_.clear();
  events_.clear();
  keys_.clear();
  for (const Event& event : events) text_.insert(text_.end(), text_of(event).begin(), text_of(event).end());
  const bool has_label = events.size() > 1 && text_of(events.back()).starts_with(label_mark);
  visible_ = events.size() - (has_label ? 1 : 0);
  const char* next = text_.data();
  for (const Event& event : events) {
    const std::string_view text{next, text_of(event).size()};
    next += text.size();
    events_.push_back(text.empty() ? event : Event{text});
    if (events_.size() > visible_) break;
    keys_.push_back(key_of(event));
    for_each_parent_key(text, [&](std::uint64_t key) { keys_.push_back(key); });
  }
  sequence_ = sequence_key(events);
  set_ = has_label ? hash_exactly(text_of(events.back())) : set_key(events);
}

std::string to_text(std::span<const Event> events) {
  std::string text;
  for (const Event& event : events) text += (text.empty() ? "" : "+") + event.name();
  return text;
}

}  // namespace detail
}  // namespace stance
