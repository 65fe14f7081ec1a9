// Finds the columns that a heading names: exactly, through an alias, or with a typo.
#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "import/tables/header.hpp"
#include "import/tables/punctuation.hpp"
#include "stance/detail/hash.hpp"

namespace stance::detail {
namespace {

struct ColumnAliases {
  Column column;
  std::string_view ambiguous;  // words that may also be the name of a state, an event or a variable
  std::string_view unambiguous;
};

// Each alias is written as `heading_key` returns it, and has a space on both sides.
constexpr std::array<ColumnAliases, 20> column_aliases{{
    {Column::state, " from source ",
     " fromstate sourcestate currentstate nsrcstateid 状态 源状态 当前状态 起始状态 状态名 源状态id 狀態 状態 "},
    {Column::on, " event trigger ", " 事件 触发 触发器 触发事件 イベント "},
    {Column::guard, " guard ", " 如果 守卫条件 "},
    {Column::action, " action ", " 动作 行为 执行 動作 アクション "},
    {Column::target, " target next ",
     " tostate targetstate nextstate ndststateid 目标 目标状态 下一状态 下一个状态 目标状态id 目標 目標狀態 遷移先 "},
    {Column::kind, "", " 种类 类别 类型 状态类型 "},
    {Column::condition, "", " nconditionid 条件 条件名 条件id 條件 "},
    {Column::variable, "", " 变量 变量名 變量 變數 変数 "},
    {Column::type, "", " 类型 数据类型 变量类型 事件类型 類型 型 "},
    {Column::start, "", " 初始值 初值 初始 起始值 默认值 初期値 "},
    {Column::constant, "", " 常量 常量名 常数 常數 定数 "},
    {Column::value, "", " 值 数值 取值 常量值 値 "},
    {Column::event, "", " 事件 事件名 イベント "},
    {Column::agent, "", " 角色 代理 智能体 实体 个体 "},
    {Column::chart, "", " 图表 状态图 状态机 状态表 "},
    {Column::count, "", " 数量 个数 數量 "},
    {Column::at, "", " 时间 时刻 帧 時間 "},
    {Column::expect, " expects expected ", " 期望 预期 期待 "},
    {Column::id, "", " nid 编号 序号 "},
    {Column::note, " notes comments ", " comment 备注 注释 说明 備註 備考 "},
}};

struct FallbackAliases {
  Column column;
  std::string_view names;
};

constexpr std::array<FallbackAliases, 5> fallback_aliases{{
    {Column::state,
     " src srcstate origin originstate start startstate startingstate initialstate oldstate presentstate current"
     " curstate currstate previousstate prevstate statename statefrom 现态 原状态 初始状态 現在の状態 遷移元 "},
    {Column::on,
     " input inputs inputevent onevent eventname events triggers triggerevent triggeringevent signal stimulus message"
     " when 输入 トリガー "},
    {Column::guard, " guards guardcondition guardexpression cond conditions precondition when 守卫 ガード "},
    {Column::action,
     " actions transitionaction effect effects sideeffect sideeffects output outputs then 输出 效果 処理 "},
    {Column::target,
     " destination destinationstate dest deststate dst dststate newstate endstate resultstate resultingstate stateto"
     " goto goesto transitionto transitionsto successor successorstate followingstate finalstate end result then"
     " 次态 新状态 目的状态 次状態 次の状態 "},
}};

constexpr std::string_view vague_aliases =
    " when then effect effects sideeffect sideeffects output outputs 输出 效果 finalstate end result ";

constexpr std::string_view group_aliases =
    " group groups group(s) group（s） groupname groupnames ingroup ingroups memberof 组 组别 分组 群组 組 群組 "
    "グループ ";

constexpr std::size_t longest_heading = 64;

// Returns the text in lower case, without full-width characters, spaces, or `_` between words.
std::string heading_key(std::string_view text) {
  std::string key = normalize_name(text.substr(0, longest_heading));
  std::size_t kept = 0;
  for (const char letter : key) {
    if (static_cast<unsigned char>(letter) > ' ' && (letter != '_' || kept == 0)) key[kept++] = fold(letter);
  }
  key.resize(kept);
  if (text.ends_with('_')) key += '_';
  return key;
}

// Every row may be a header, so the aliases are arranged once for quick searches.
struct AliasIndex {
  struct Columns {
    ColumnSet unambiguous;
    ColumnSet all;
  };

  AliasIndex() {
    for (const auto& [column, ambiguous, unambiguous] : column_aliases) {
      add(name_of(column), column, false);
      for (const std::string_view name : split(trim(unambiguous), ' ')) add(name, column, false);
      for (const std::string_view name : split(trim(ambiguous), ' ')) add(name, column, true);
    }
  }

  void add(std::string_view name, Column column, bool is_ambiguous) {
    if (name.empty()) return;
    Columns& columns = by_name[name];
    columns.all = columns.all | ColumnSet{column};
    if (!is_ambiguous) columns.unambiguous = columns.unambiguous | ColumnSet{column};
    // A sheet of release 0.1 may have notes under a heading that is nearly `expect`, so a typo of it is no error.
    if (is_ambiguous && name.size() > 4 && column != Column::expect) long_ambiguous.emplace_back(name, column);
  }

  std::unordered_map<std::string_view, Columns> by_name;
  std::vector<std::pair<std::string_view, Column>> long_ambiguous;  // these are also recognised with a typo
};

const AliasIndex& alias_index() {
  static const AliasIndex index;
  return index;
}

bool is_slot_heading(std::string_view key) {
  constexpr std::string_view chinese = "事件";
  if (key.starts_with(chinese)) return key.find_first_not_of("0123456789[]", chinese.size()) == std::string_view::npos;
  return key.starts_with(name_of(Column::slot)) || key.starts_with("nevtarray");
}

// A quick test, since every cell of a sheet is asked. Only the headings of notes and of slots may hold signs or digits.
bool is_surely_no_heading(std::string_view text) {
  const char first = text.empty() ? ' ' : fold(text.front());
  const auto is_sign_or_digit = [](char letter) { return letter > ' ' && letter < 'A'; };
  const std::string_view start = text.substr(0, longest_heading);
  return first >= 'a' && first <= 'z' && first != 'n' && first != name_of(Column::slot).front() &&
         std::any_of(start.begin(), start.end(), is_sign_or_digit);
}

// A typo is one letter that is added, dropped, changed or swapped with the next. For a name of two letters, a changed
// or dropped letter does not count, because too many ordinary words (`id`, `go`) would match.
bool is_one_typo_from(std::string_view text, std::string_view name) {
  if (text.size() > name.size() + 1 || name.size() > text.size() + 1) return false;
  const bool short_name = name.size() <= 2;
  // In a longer name, one typo cannot change both the first letter and the last.
  if (!short_name && fold(text.front()) != name.front() && fold(text.back()) != name.back()) return false;
  while (!text.empty() && !name.empty() && fold(text.front()) == name.front()) {
    text.remove_prefix(1);
    name.remove_prefix(1);
  }
  if (text.size() > name.size()) return same_name(text.substr(1), name);
  if (text.size() < name.size()) return !short_name && same_name(text, name.substr(1));
  if (text.empty() || (!short_name && same_name(text.substr(1), name.substr(1)))) return true;
  return text.size() >= 2 && fold(text[0]) == name[1] && fold(text[1]) == name[0] &&
         same_name(text.substr(2), name.substr(2));
}

std::string_view undecorated(std::string_view text) {
  constexpr std::string_view decoration = "*_`'\"[]:? ";
  text.remove_prefix(std::min(text.find_first_not_of(decoration), text.size()));
  return text.substr(0, text.find_last_not_of(decoration) + 1);
}

// A heading may give several names of one column, as `Guard / Condition` does.
ColumnSet columns_named_by_fallback(std::string_view text) {
  std::string key = heading_key(text);
  std::erase(key, '-');
  std::optional<ColumnSet> common;
  for (const std::string_view name : split(key, '/')) {
    ColumnSet columns = columns_named(name);
    if (columns.has(Column::condition)) columns = columns | ColumnSet{Column::guard};
    const std::string word = ' ' + std::string{name} + ' ';
    for (const auto& [column, names] : fallback_aliases) {
      if (names.find(word) != std::string_view::npos) columns = columns | ColumnSet{column};
    }
    common = common.value_or(columns) & columns;
  }
  return common.value_or(ColumnSet{});
}

}  // namespace

bool is_vague_heading(std::string_view text) {
  return vague_aliases.find(' ' + heading_key(text) + ' ') != std::string_view::npos;
}

bool is_group_heading(std::string_view text) {
  return group_aliases.find(' ' + heading_key(text) + ' ') != std::string_view::npos;
}

ColumnSet columns_named(std::string_view text, Aliases aliases) {
  if (aliases == Aliases::fallback) return columns_named(text) | columns_named_by_fallback(text);
  if (is_surely_no_heading(text)) return {};
  const std::string key = heading_key(text);
  if (key.starts_with("note:")) return {Column::note};
  const ColumnSet slot = is_slot_heading(key) ? ColumnSet{Column::slot} : ColumnSet{};
  const auto found = alias_index().by_name.find(key);
  if (found == alias_index().by_name.end()) return slot;
  return slot | (aliases == Aliases::all ? found->second.all : found->second.unambiguous);
}

ColumnSet columns_nearly_named(std::string_view text, Aliases aliases) {
  text = undecorated(text);
  ColumnSet columns;
  if (text.size() < 2) return columns;
  const bool plural = text.ends_with('s') || text.ends_with('S');
  for (std::size_t index = 0; index < column_names.size(); ++index) {
    const auto column = static_cast<Column>(index);
    const std::string_view name = name_of(column);
    const std::string_view heading =
        column == Column::slot ? text.substr(0, text.find_first_of("0123456789 _[")) : text;
    if (!ColumnSet{Column::id, Column::expect, Column::draws}.has(column) &&
        (is_one_typo_from(heading, name) || (plural && name.size() > name_of(Column::state).size() &&
                                             is_one_typo_from(text.substr(0, text.size() - 1), name)))) {
      columns = columns | ColumnSet{column};
    }
  }
  if (aliases == Aliases::unambiguous) return columns;
  for (const auto& [name, column] : alias_index().long_ambiguous) {
    if (is_one_typo_from(text, name)) columns = columns | ColumnSet{column};
  }
  // A heading such as `目标(to)` also counts. Otherwise the data in its column would be ignored.
  const std::size_t parenthesis = std::min(text.find('('), text.find("（"));
  return columns | columns_named(text.substr(0, parenthesis));
}

}  // namespace stance::detail
