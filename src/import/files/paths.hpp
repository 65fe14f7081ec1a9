// Paths in messages.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "stance/result.hpp"

namespace stance::detail {

/// As UTF-8.
inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

inline std::vector<Diagnostic> file_error(const std::filesystem::path& path, std::string message) {
  Diagnostic error;
  error.file = text_of(path);
  error.message = std::move(message);
  return {std::move(error)};
}

}  // namespace stance::detail
