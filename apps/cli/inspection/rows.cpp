// A trace's rows, for a terminal.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "inspection/outputs.hpp"
#include "text.hpp"

namespace stance::cli {

std::string location_of(const nlohmann::json& row) {
  const std::string file = row.at("file");
  const int number = row.at("row");
  if (number <= 0) return file.empty() ? "C++" : printable(file);
  return fmt::format("{} row {}", printable(file.substr(file.rfind('/') + 1)), number);
}

std::string row_text(const nlohmann::json& row, const nlohmann::json& chart) {
  std::string text = chart.at("states").at(row.at("state").get<std::size_t>()).at("path");
  if (text.empty()) text = "*";
  for (const char* column : {"on", "if", "do", "to"}) {
    if (const std::string cell = row.at(column); !cell.empty()) text += fmt::format(" | {} {}", column, cell);
  }
  return printable(text);
}

}  // namespace stance::cli
