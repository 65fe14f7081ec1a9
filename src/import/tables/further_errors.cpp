#include "import/tables/further_errors.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "compiler/world_program.hpp"

namespace stance::detail {
namespace {

std::pair<std::string, std::string> file_and_row(const Diagnostic& diagnostic) {
  const std::string& cell = diagnostic.cell;
  return {diagnostic.file, cell.substr(std::min(cell.find_first_of("0123456789"), cell.size()))};
}

}  // namespace

std::vector<Diagnostic> with_compile_errors(std::vector<Diagnostic> found, const Draft& draft) {
  std::set<std::pair<std::string, std::string>> blamed;
  for (const Diagnostic& diagnostic : found) {
    if (diagnostic.severity != Severity::error) continue;
    // After an error about a whole file or line, tables may be missing, and each use of their names would be blamed.
    if (diagnostic.cell == file_and_row(diagnostic).second) return found;
    blamed.insert(file_and_row(diagnostic));
  }
  Compilation compilation;
  compile_world(draft, {}, compilation);
  for (Diagnostic& diagnostic : compilation.sorted()) {
    if (!blamed.contains(file_and_row(diagnostic))) found.push_back(std::move(diagnostic));
  }
  return found;
}

}  // namespace stance::detail
