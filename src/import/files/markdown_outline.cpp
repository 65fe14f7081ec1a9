#include <md4c.h>

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "import/files/markdown.hpp"
#include "import/tables/csv.hpp"

namespace stance::detail {
namespace {

// How a line starts settles its block, so md4c is shown a sketch: each line's leading marks, and a letter for the rest.
// Inline markup and wide tables, on which it can take quadratic time, never reach it.
std::string sketch_of(std::string_view line) {
  constexpr std::size_t most_marks = 100;
  const std::string_view marks = line.substr(0, line.find_first_not_of(" \t>-+*_=#`~.)0123456789"));
  const std::string_view rest = line.substr(marks.size());
  if (is_table_dashes(line))
    return std::string{line.substr(0, std::min(line.find_first_of("|:-"), most_marks))} + "|---|";
  std::string sketch{marks.substr(0, most_marks)};
  if (rest.starts_with('<')) {
    sketch += rest;  // it may open an HTML block
    std::replace(sketch.begin(), sketch.end(), '[', 'x');
    return sketch;
  }
  if (!rest.empty()) sketch += 'x';
  // A backtick further on stops a fence from being one, and the others close HTML blocks.
  for (const std::string_view kept : {"`", "-->", "?>", "</pre>", "</script>", "</style>", ">"}) {
    if (rest.find(kept) != std::string_view::npos) sketch += kept;
  }
  return sketch;
}

class Outliner {
 public:
  explicit Outliner(std::string_view text) {
    while (!text.empty()) {
      sketch_ += sketch_of(take_line(text));
      sketch_ += '\n';
      roles_.push_back(LineRole::prose);
    }
  }

  std::optional<std::vector<LineRole>> run() && {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTMLSPANS;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      static_cast<Outliner*>(self)->enter(type, detail);
      return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE, const MD_CHAR* text, MD_SIZE size, void* self) {
      static_cast<Outliner*>(self)->see({text, size});
      return 0;
    };
    if (md_parse(sketch_.data(), static_cast<MD_SIZE>(sketch_.size()), &parser, this) != 0) return std::nullopt;
    return std::move(roles_);
  }

 private:
  void enter(MD_BLOCKTYPE type, const void* detail) {
    opening_html_ = type == MD_BLOCK_HTML;
    const bool fenced = type == MD_BLOCK_CODE && static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->fence_char != 0;
    role_ = fenced                ? LineRole::hidden
            : type == MD_BLOCK_TH ? LineRole::table_header
            : type == MD_BLOCK_TD ? LineRole::table_row
                                  : LineRole::prose;
  }

  // md4c gives no positions, but its text points into the sketch, line ends and indentation aside.
  void see(std::string_view text) {
    const std::less<> before;
    if (before(text.data(), sketch_.data()) || !before(text.data(), sketch_.data() + sketch_.size())) return;
    for (const auto offset = static_cast<std::size_t>(text.data() - sketch_.data()); counted_ < offset; ++counted_) {
      if (sketch_[counted_] == '\n') ++line_;
    }
    if (opening_html_ && text.starts_with("<!--")) role_ = LineRole::hidden;
    opening_html_ = false;
    roles_[line_] = role_;
    if (role_ == LineRole::table_header && line_ + 1 < roles_.size()) roles_[line_ + 1] = LineRole::table_dashes;
  }

  std::string sketch_;
  std::vector<LineRole> roles_;
  LineRole role_ = LineRole::prose;
  bool opening_html_ = false;
  std::size_t counted_ = 0;
  std::size_t line_ = 0;
};

}  // namespace

std::optional<std::vector<LineRole>> outline_markdown(std::string_view text) { return Outliner{text}.run(); }

bool is_table_dashes(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t>"), line.size()));
  return line.find_first_not_of("|:- \t") == std::string_view::npos && line.find('|') != std::string_view::npos &&
         line.find('-') != std::string_view::npos;
}

}  // namespace stance::detail
