#include "backends/batch/member_table.hpp"

#include <algorithm>

namespace stance::detail {

bool MemberTable::update(const Query& query, std::span<const Word> arguments, AgentId asker, WorldView& view,
                         const Kernels& kernels) {
  changed_rows_.clear();
  const WorldView::Changes changes = view.changes();
  const bool is_same_version = std::exchange(version_, changes.version) == changes.version;
  if (is_same_version && changes.is_ticking) return false;
  const std::span<const Word> changed = changes.changed.subspan(is_same_version ? known_changes_ : 0);
  known_changes_ = changes.changed.size();

  const auto read_again = [&](Word id) {
    const QueryBlock one{spare_.data(), strip_rows, 1, arguments};
    const bool is_member = view.is_member(query.group.key, {spare_[0] = id});
    if (is_member) one.run(query.member_code, query, view, kernels);
    return update_row(one, is_member);
  };
  if (is_same_version && query.reads_only_members && changed.size() <= size_ / strip_rows &&
      std::all_of(changed.begin(), changed.end(), read_again) && read_again(asker.number))
    return false;

  view.list_members(query.group.key, words_);
  size_ = words_.size();
  stride_ = round_up_to_strips(changes.is_ticking ? size_ : size_ + size_ / 4 + 1);  // This leaves room for newcomers.
  columns_ = query.member_code.size() + 2;
  has_gaps_ = false;
  words_.resize(columns_ * stride_);
  spare_.resize(columns_ * strip_rows);
  std::fill_n(words_.data() + (columns_ - 1) * stride_, size_, 1);
  QueryBlock{words_.data(), stride_, size_, arguments}.run(query.member_code, query, view, kernels);
  return true;
}

// Returns false if a new member has no place at the end.
bool MemberTable::update_row(QueryBlock one, bool is_member) {
  const Word id = one.members[0];
  const auto row = static_cast<std::size_t>(std::lower_bound(words_.data(), words_.data() + size_, id) - words_.data());
  const bool is_new = row == size_ || words_[row] != id;
  if (is_new && !is_member) return true;
  if (is_new && (row < size_ || size_ == stride_)) return false;
  size_ += is_new ? 1 : 0;
  has_gaps_ = has_gaps_ || !is_member;
  one.members[(columns_ - 1) * one.stride] = is_member ? 1 : 0;
  bool differs = is_new;
  for (std::size_t column = is_member ? 0 : columns_ - 1; column < columns_; ++column) {
    const Word word = one.members[column * one.stride];
    differs = std::exchange(words_[column * stride_ + row], word) != word || differs;
  }
  if (differs) changed_rows_.push_back(static_cast<std::uint32_t>(row));
  return true;
}

}  // namespace stance::detail
