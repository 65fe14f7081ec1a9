#include "debug/pending_mail.hpp"

#include <utility>

#include "debug/json.hpp"
#include "runtime/clock.hpp"

namespace stance::detail {

std::string SentLetter::json(char fate, std::int64_t end_tick) const {
  return json_list(std::to_string(end_tick) + "," + std::to_string(route.sender) + "," + recipient + "," +
                   route.events + "," + std::to_string(tick) + "," + value + ",\"" + fate + '"');
}

void PendingMail::add(SentLetter letter) {
  const std::uint64_t number = ++sendings_;
  by_route_.emplace(RouteKey{letter.route, letter.due, number}, number);
  by_set_.emplace(SetKey{letter.route.sender, letter.set, number}, number);
  letters_.emplace(number, std::move(letter));
}

SentLetter PendingMail::remove(std::uint64_t number) {
  SentLetter letter = std::move(letters_.extract(number).mapped());
  by_route_.erase({letter.route, letter.due, number});
  by_set_.erase({letter.route.sender, letter.set, number});
  return letter;
}

std::optional<SentLetter> PendingMail::take(const SentLetter::Route& route, double now) {
  const RouteKey first{route, 0, 0};
  const auto is_due = [&](const RouteKey& key) { return std::get<0>(key) == route && reached(now, std::get<1>(key)); };
  if (const auto found = by_route_.lower_bound(first); found != by_route_.end() && is_due(found->first)) {
    return remove(found->second);
  }
  const auto found = cancelled_.lower_bound(first);
  if (found == cancelled_.end() || !is_due(found->first)) return std::nullopt;
  return std::move(cancelled_.extract(found).mapped());
}

void PendingMail::cancel(std::uint32_t sender, std::uint64_t set) {
  const auto end = by_set_.lower_bound({sender, set, sendings_ + 1});
  for (auto next = by_set_.lower_bound({sender, set, 0}); next != end;) {
    const std::uint64_t number = (next++)->second;
    SentLetter letter = remove(number);
    RouteKey key{letter.route, letter.due, number};
    cancelled_.emplace(std::move(key), std::move(letter));
  }
}

std::vector<SentLetter> PendingMail::take_cancelled() {
  std::vector<SentLetter> letters;
  letters.reserve(cancelled_.size());
  for (auto& [key, letter] : cancelled_) letters.push_back(std::move(letter));
  cancelled_.clear();
  return letters;
}

void PendingMail::forget_if(const std::function<bool(const SentLetter&)>& is_unwanted) {
  for (auto next = letters_.begin(); next != letters_.end();) {
    const auto& [number, letter] = *next++;
    if (is_unwanted(letter)) remove(number);
  }
}

void PendingMail::append_json(std::string& list) const {
  for (const auto& [number, letter] : letters_) add_item(list, letter.json('w', letter.due_tick));
}

}  // namespace stance::detail
