// Remembers the letters that are under way, so that a trace can link each delivery to its sending.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace stance::detail {

struct SentLetter {
  /// The engine's letters have no ids. But letters with one route arrive in order of due time, and then of sending.
  struct Route {
    std::uint32_t sender = 0;
    std::uint32_t to = 0;  // an agent's id in the trace, or a group's number
    bool to_group = false;
    std::string events{};  // as JSON

    bool operator==(const Route&) const = default;
    // libc++ 14 has no operator<=> for strings.
    bool operator<(const Route& other) const {
      return std::tie(sender, to, to_group, events) < std::tie(other.sender, other.to, other.to_group, other.events);
    }
  };

  Route route{};
  std::uint64_t set = 0;      // what `cancel` compares
  double due = 0;             // on the clock of the world or the machine
  std::int64_t tick = 0;      // of the sending, on the trace's clock
  std::int64_t due_tick = 0;  // on the trace's clock
  std::string recipient{};    // as JSON: an agent's id, or a group's name
  std::string value{};        // as JSON

  /// Returns the letter's entry in the trace's list of undelivered mail.
  std::string json(char fate, std::int64_t end_tick) const;
};

class PendingMail {
 public:
  std::size_t size() const { return letters_.size(); }

  void add(SentLetter letter);
  /// Removes and returns the first letter of this route that is due. Returns nothing if its sending was not recorded.
  std::optional<SentLetter> take(const SentLetter::Route& route, double now);
  /// A letter in a round that has begun still arrives, so cancelled letters can be taken until the tick ends.
  void cancel(std::uint32_t sender, std::uint64_t set);
  std::vector<SentLetter> take_cancelled();
  void forget_if(const std::function<bool(const SentLetter&)>& is_unwanted);

  /// Appends the entry of each letter to a JSON list, in the order of sending.
  void append_json(std::string& list) const;

 private:
  // The last part of each key is the letter's number, which counts the sendings.
  using RouteKey = std::tuple<SentLetter::Route, double, std::uint64_t>;
  using SetKey = std::tuple<std::uint32_t, std::uint64_t, std::uint64_t>;

  SentLetter remove(std::uint64_t number);

  std::uint64_t sendings_ = 0;
  std::map<std::uint64_t, SentLetter> letters_;
  std::map<RouteKey, std::uint64_t> by_route_;
  std::map<SetKey, std::uint64_t> by_set_;
  std::map<RouteKey, SentLetter> cancelled_;
};

}  // namespace stance::detail
