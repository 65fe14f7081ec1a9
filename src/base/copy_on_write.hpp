// A value that its copies share until one of them changes it. It makes snapshots of data that seldom changes cheap.
#pragma once

#include <memory>

namespace stance::detail {

template <class T>
class CopyOnWrite {
 public:
  CopyOnWrite() = default;
  // There is no move constructor or move assignment, because a move would leave `value_` null.
  CopyOnWrite(const CopyOnWrite&) = default;
  CopyOnWrite& operator=(const CopyOnWrite&) = default;
  ~CopyOnWrite() = default;

  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }

  T& edit() {
    if (value_.use_count() > 1) value_ = std::make_shared<T>(*value_);
    return *value_;
  }

 private:
  std::shared_ptr<T> value_ = std::make_shared<T>();
};

}  // namespace stance::detail
