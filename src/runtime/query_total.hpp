// Makes a query's result from the members that pass its test.
#pragma once

#include <utility>
#include <vector>

#include "ir/arithmetic.hpp"

namespace stance::detail {

/// It must get the members in the order of spawning.
class QueryTotal {
 public:
  QueryTotal(const Query& query, Word& value, std::vector<Word>& list) : query_(query), value_(value = 0), list_(list) {
    list_.clear();
  }

  void add_count(std::uint32_t count) { value_ += count; }

  /// This is for every kind of query but `count`.
  void add(Word id, Word measure) {
    const bool is_real = query_.type == Type::real;
    if (query_.kind == Query::Kind::list) {
      list_.push_back(id);
    } else if (query_.kind == Query::Kind::sum) {
      value_ = is_real ? Arithmetic<Op::add_real>{}(value_, measure, 0) : value_ + measure;
    } else {
      const auto [a, b] = ordered(measure, best_);
      if (value_ != 0 && (is_real ? Arithmetic<Op::less_real>{}(a, b, 0) : Arithmetic<Op::less_int>{}(a, b, 0)) == 0)
        return;
      value_ = id;
      best_ = measure;
    }
  }

  /// The measure that a member must beat. Null if there is none.
  const Word* best() const {
    return value_ != 0 && (query_.kind == Query::Kind::lowest || query_.kind == Query::Kind::highest) ? &best_
                                                                                                      : nullptr;
  }

  /// The measure is better if the first of the pair is less than the second.
  template <class T>
  std::pair<T, T> ordered(T measure, T best) const {
    return query_.kind == Query::Kind::lowest ? std::pair{measure, best} : std::pair{best, measure};
  }

 private:
  const Query& query_;
  Word& value_;
  std::vector<Word>& list_;
  Word best_ = 0;
};

}  // namespace stance::detail
