#include "backends/batch/member_table.hpp"

#include <algorithm>

namespace stance::detail {

bool MemberTable::update(const Query& query, std::span<const Word> arguments, AgentId asker, WorldView& view,
                         const Kernels& kernels) {
  const WorldView::Changes changes = view.changes(query.group.key);
  const bool is_same_version = std::exchange(version_, changes.version) == changes.version;
  if (is_same_version && changes.is_ticking) return false;
  const std::span<const Word> changed = changes.changed.subspan(is_same_version ? known_changes_ : 0);
  known_changes_ = changes.changed.size();

  if (!is_same_version || !query.reads_only_members || changed.size() > size_ / strip_rows) {
    view.list_members(query.group.key, words_);
    size_ = words_.size();
    columns_ = query.member_code.size() + 1;
    words_.resize(columns_ * round_up_to_strips(size_));
    QueryBlock block = all();
    block.arguments = arguments;
    block.run(query.member_code, query, view, kernels);
    return true;
  }

  const QueryBlock table = all();
  spare_.resize(columns_ * strip_rows);
  bool differs = false;
  const auto read_again = [&](Word id) {
    Word* const row = std::lower_bound(table.members, table.members + size_, id);
    if (row == table.members + size_ || *row != id) return;
    spare_[0] = id;
    QueryBlock{spare_.data(), strip_rows, 1, arguments}.run(query.member_code, query, view, kernels);
    for (std::size_t column = 1; column < columns_; ++column) {
      const Word word = spare_[column * strip_rows];
      differs = std::exchange(row[column * table.stride], word) != word || differs;
    }
  };
  for (const Word id : changed) read_again(id);
  read_again(asker.number);
  return differs;
}

}  // namespace stance::detail
