// The files of one world on disk, as the page reads and saves them. Nothing outside that world is touched.
#pragma once

#include <filesystem>
#include <map>

#include "stance/files.hpp"
#include "studio/workspace.hpp"

namespace stance::studio {

class Folder {
 public:
  /// `path` is a folder, or the one file of a world.
  Folder(const std::filesystem::path& path, LoadOptions options);

  std::string title() const;
  /// Answers `files` and `save`.
  json answer(const Request& request);
  /// They refer to this object.
  Formats formats() const;

 private:
  /// What was read of a file. It is read again when its time or its size changes.
  struct Reading {
    std::filesystem::file_time_type time{};
    std::uintmax_t size = 0;
    bool may_be_reused = false;
    json files{};  // one StoredFile, or one for each worksheet
  };

  std::vector<std::string> list() const;
  /// Why the page may not use a file of this name, or empty text.
  std::string check_name(std::string_view name) const;
  json read(const std::string& name) const;
  json files(const json& known);
  json save(const Request& request);

  std::filesystem::path root_;
  std::string only_file_;  // empty if the world is the whole folder
  LoadOptions options_;
  std::map<std::string, Reading> readings_;
};

}  // namespace stance::studio
