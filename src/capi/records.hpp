// Keeps what agents do until the game reads it.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stance/record.hpp"
#include "stance/stance.h"

namespace stance::capi {

struct HostedWorld;

/// A record, and the memory that it points to.
struct OwnedRecord {
  stance_record record{};
  std::vector<stance_value> values{};
  std::string text{};

  /// Sets the pointers, which stay valid until this object is changed or moved.
  const stance_record* view();
  /// Fills in the name, the sender and the values.
  void set_message(const Message& message, HostedWorld& world);
};

class RecordQueue {
 public:
  explicit RecordQueue(std::size_t capacity) : capacity_(capacity) {}

  void keep(stance_record_kind kinds, HostedWorld& world);
  /// Returns null if there is none.
  const stance_record* next();
  /// Replaces the unread records, and returns the earlier ones.
  std::deque<OwnedRecord> exchange_unread(std::deque<OwnedRecord> records) {
    return std::exchange(unread_, std::move(records));
  }

 private:
  void add(const Record& record, stance_record_kind kind, HostedWorld& world);

  std::size_t capacity_;
  bool has_overflowed_ = false;
  std::vector<ObserverId> observers_;
  std::deque<OwnedRecord> unread_;
  OwnedRecord current_;
};

}  // namespace stance::capi
