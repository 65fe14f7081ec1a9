// Asks md4c which kind of block each line of a Markdown document is in. The cells are not taken from md4c, because it
// would read an expression such as `a * b * c` as emphasis.
#include <md4c.h>

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "import/files/markdown.hpp"
#include "import/tables/csv.hpp"

namespace stance::detail {
namespace {

// The start of a line decides its block. So md4c gets only the leading marks of each line, and one letter for the rest.
// It never sees inline markup or wide tables, on which it can take quadratic time.
std::string simplified_line(std::string_view line) {
  constexpr std::size_t most_marks = 100;
  const std::string_view marks = line.substr(0, line.find_first_not_of(" \t>-+*_=#`~.)0123456789"));
  const std::string_view rest = line.substr(marks.size());
  if (is_table_dashes(line))
    return std::string{line.substr(0, std::min(line.find_first_of("|:-"), most_marks))} + "|---|";
  std::string simplified{marks.substr(0, most_marks)};
  if (rest.starts_with('<')) {
    simplified += rest;  // it may open an HTML block
    std::replace(simplified.begin(), simplified.end(), '[', 'x');
    return simplified;
  }
  if (!rest.empty()) simplified += 'x';
  // A later backtick means that the line is not a code fence. The other marks close HTML blocks.
  for (const std::string_view kept : {"`", "-->", "?>", "</pre>", "</script>", "</style>", ">"}) {
    if (rest.find(kept) != std::string_view::npos) simplified += kept;
  }
  return simplified;
}

class LineClassifier {
 public:
  explicit LineClassifier(std::string_view text) {
    while (!text.empty()) {
      simplified_ += simplified_line(take_line(text));
      simplified_ += '\n';
      roles_.push_back(LineRole::prose);
    }
  }

  std::optional<std::vector<LineRole>> run() && {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTMLSPANS;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      static_cast<LineClassifier*>(self)->on_block(type, detail);
      return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE, const MD_CHAR* text, MD_SIZE size, void* self) {
      static_cast<LineClassifier*>(self)->on_text({text, size});
      return 0;
    };
    if (md_parse(simplified_.data(), static_cast<MD_SIZE>(simplified_.size()), &parser, this) != 0) return std::nullopt;
    return std::move(roles_);
  }

 private:
  void on_block(MD_BLOCKTYPE type, const void* detail) {
    opening_html_ = type == MD_BLOCK_HTML;
    const bool fenced = type == MD_BLOCK_CODE && static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->fence_char != 0;
    role_ = fenced                ? LineRole::hidden
            : type == MD_BLOCK_TH ? LineRole::table_header
            : type == MD_BLOCK_TD ? LineRole::table_row
                                  : LineRole::prose;
  }

  // md4c reports no positions. But its text points into `simplified_`, except for line ends and indentation.
  void on_text(std::string_view text) {
    const std::less<> before;
    if (before(text.data(), simplified_.data()) || !before(text.data(), simplified_.data() + simplified_.size()))
      return;
    for (const auto offset = static_cast<std::size_t>(text.data() - simplified_.data()); counted_ < offset;
         ++counted_) {
      if (simplified_[counted_] == '\n') ++line_;
    }
    if (opening_html_ && text.starts_with("<!--")) role_ = LineRole::hidden;
    opening_html_ = false;
    roles_[line_] = role_;
    if (role_ == LineRole::table_header && line_ + 1 < roles_.size()) roles_[line_ + 1] = LineRole::table_dashes;
  }

  std::string simplified_;
  std::vector<LineRole> roles_;
  LineRole role_ = LineRole::prose;
  bool opening_html_ = false;
  std::size_t counted_ = 0;
  std::size_t line_ = 0;
};

}  // namespace

std::optional<std::vector<LineRole>> classify_markdown_lines(std::string_view text) {
  return LineClassifier{text}.run();
}

bool is_table_dashes(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t>"), line.size()));
  return line.find_first_not_of("|:- \t") == std::string_view::npos && line.find('|') != std::string_view::npos &&
         line.find('-') != std::string_view::npos;
}

}  // namespace stance::detail
