// Opens the zip archive of a workbook, and gives its XML parts and the relationships between them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <pugixml.hpp>
#include <string>

#include "import/tables/grid.hpp"

struct zip;

namespace stance::detail::xlsx {

struct Relationship {
  std::string kind;  // the last word of its type, such as "worksheet"
  std::string part;
};

using Relationships = std::map<std::string, Relationship, std::less<>>;  // by id

/// A function of this class that fails has already reported the error to the ImportContext.
class Package {
 public:
  Package(Place file, std::string bytes, ImportContext& context);
  Package(const Package&) = delete;
  Package& operator=(const Package&) = delete;
  ~Package();

  bool open();
  bool has(const std::string& part) const { return entries_.contains(part); }
  bool parse(const std::string& part, pugi::xml_document& document);
  /// Returns the relationships of the part, or of the package itself if `part` is empty.
  std::optional<Relationships> relationships(const std::string& part);

  /// Both functions report an error and return false.
  bool fail(std::string message);
  bool damaged(const std::string& how);

 private:
  bool unpack(const std::string& part, std::string& text);

  Place file_;
  std::string bytes_;  // `archive_` reads from these
  ImportContext* context_;
  zip* archive_ = nullptr;
  std::map<std::string, std::uint64_t> entries_;
};

}  // namespace stance::detail::xlsx
