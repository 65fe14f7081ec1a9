#include "studio/server/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "base/text.hpp"
#include "import/files/encoding.hpp"
#include "import/files/kinds.hpp"
#include "import/files/load.hpp"
#include "import/files/markdown.hpp"
#include "import/files/replace.hpp"
#include "import/files/xlsx/workbook.hpp"
#include "studio/places.hpp"

namespace stance::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_shown_bytes = std::uintmax_t{8} << 20U;

// Returns nothing unless it is an ordinary file that is small enough.
std::optional<std::string> bytes_in(const fs::path& path) {
  std::error_code failure;
  if (fs::file_size(path, failure) > most_shown_bytes || failure) return std::nullopt;
  const std::ifstream file{path, std::ios::binary};
  return file ? std::optional{(std::ostringstream{} << file.rdbuf()).str()} : std::nullopt;
}

std::string version_of(std::string_view bytes) {
  return fmt::format("{:x}-{:x}", bytes.size(), std::hash<std::string_view>{}(bytes));
}

std::string csv_of_grid(const detail::Grid& grid) {
  std::string text;
  std::uint32_t lines = 0;
  for (const detail::GridRow& row : grid.rows()) {
    text.append(row.number - 1 - std::exchange(lines, row.number), '\n');
    std::uint32_t column = 1;
    for (const detail::GridCell& cell : row.cells) {
      text.append(cell.column - std::exchange(column, cell.column), ',') += '"';
      for (const char letter : cell.text) text.append(letter == '"' ? 2 : 1, letter);
      text += '"';
    }
    text += '\n';
  }
  return text;
}

json worksheets_json(const std::string& name, const std::string& version, std::string bytes) {
  json files = json::array();
  detail::WorldReader reader{detail::place_of_file(name)};
  reader.on_grid = [&](const detail::Grid& grid) {
    files.push_back(
        {{"name", *grid.place().file}, {"version", version}, {"text", csv_of_grid(grid)}, {"readOnly", true}});
  };
  for (const auto& sheet : detail::xlsx::open_workbook(detail::place_of_file(name), std::move(bytes), reader))
    sheet.read();
  if (files.empty()) {
    const std::string error = first_error(reader.context().diagnostics.sorted());
    files.push_back(
        {{"name", name}, {"version", version}, {"error", error.empty() ? "this workbook has no sheets" : error}});
  }
  return files;
}

}  // namespace

Folder::Folder(const fs::path& path, LoadOptions options) : options_(std::move(options)) {
  std::error_code ignored;
  root_ = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  if (fs::is_directory(root_, ignored)) return;
  only_file_ = detail::text_of(root_.filename());
  root_ = root_.parent_path();
}

std::string Folder::title() const { return only_file_.empty() ? detail::text_of(root_.filename()) : only_file_; }

std::string Folder::check_name(std::string_view name) const {
  const std::vector<std::string_view> parts = detail::split(name, '/');
  const auto is_odd = [](std::string_view part) {
    const auto is_banned = [](char letter) { return (letter >= 0 && letter < ' ') || letter == '\\' || letter == ':'; };
    return part.empty() || part != detail::trim(part) || detail::is_hidden_or_lock(part) ||
           std::ranges::any_of(part, is_banned);
  };
  if (parts.empty() || std::ranges::any_of(parts, is_odd) || name.starts_with('/') ||
      (parts.size() > 1 && !is_test_name(name)))
    return "a sheet lies in the world's folder, or in its folder 'tests', and has a plain name";
  if (!is_test_name(name) && !only_file_.empty() && name != only_file_)
    return "this world is one file; to add sheets, open its folder";
  if (std::string fault = detail::error_in_file_kind(detail::path_of(name)); !fault.empty()) return fault;
  std::error_code failure;
  const fs::path path = root_ / detail::path_of(name);
  const fs::path real = fs::weakly_canonical(path, failure);
  const bool is_inside = !failure && std::ranges::mismatch(root_, real).in1 == root_.end();
  const bool is_broken_link = fs::is_symlink(path, failure) && !fs::exists(path, failure);
  return is_inside && !is_broken_link ? "" : "this is a link that leads out of the world's folder";
}

std::vector<std::string> Folder::list() const {
  std::vector<std::string> names;
  if (!only_file_.empty()) names.push_back(only_file_);
  std::vector<fs::path> folders;
  std::error_code ignored;
  if (!fs::is_symlink(root_ / "tests", ignored)) folders.push_back(root_ / "tests");
  if (only_file_.empty()) folders.push_back(root_);
  while (!folders.empty() && names.size() <= detail::limits::sheets) {
    const fs::path folder = folders.back();
    folders.pop_back();
    const detail::FolderListing listing = detail::list_folder(folder);
    for (const fs::path& sheet : listing.sheets) {
      const std::u8string name = sheet.lexically_relative(root_).generic_u8string();
      names.emplace_back(name.begin(), name.end());
    }
    if (folder != root_) folders.insert(folders.end(), listing.folders.begin(), listing.folders.end());
  }
  std::ranges::sort(names);
  return names;
}

json Folder::read(const std::string& name) const {
  const fs::path path = root_ / detail::path_of(name);
  std::string error = check_name(name);
  std::optional<std::string> bytes = error.empty() ? bytes_in(path) : std::nullopt;
  if (!bytes) {
    if (error.empty()) error = "this file cannot be read, or has more than " + detail::mebibytes(most_shown_bytes);
    return json::array({{{"name", name}, {"version", ""}, {"error", error}}});
  }
  const std::string version = version_of(*bytes);
  if (detail::is_workbook(path)) return worksheets_json(name, version, std::move(*bytes));
  const std::string text = detail::decode(*bytes, options_.encoding).text;
  json file{{"name", name}, {"version", version}, {"text", text}};
  // Saving a damaged file would change more than the edited cells.
  if (detail::is_scxml(path) || detail::encode_like(text, *bytes, options_.encoding) != *bytes) file["readOnly"] = true;
  return json::array({std::move(file)});
}

json Folder::files(const json& known) {
  json listed = json::array();
  std::map<std::string, Reading> earlier = std::exchange(readings_, {});
  for (const std::string& name : list()) {
    std::error_code ignored;
    const fs::path path = root_ / detail::path_of(name);
    Reading& reading = readings_[name] = {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
    // A file system's clock is coarse, so a second edit soon after the first may keep its time.
    const bool is_settled = reading.time < fs::file_time_type::clock::now() - std::chrono::seconds{3};
    Reading& old = earlier[name];
    const bool is_same = old.may_be_reused && old.time == reading.time && old.size == reading.size;
    reading.files = is_same ? std::move(old.files) : read(name);
    reading.may_be_reused = is_settled && !Request{reading.files[0]}.text("version").empty();
    for (const json& file : reading.files) {
      json& given = listed.emplace_back(file);
      if (Request{known}[given["name"].get_ref<const std::string&>().c_str()] == given["version"]) given.erase("text");
    }
  }
  return {{"files", std::move(listed)}};
}

json Folder::save(const Request& request) {
  const std::string name{request.text("name")};
  const auto refuse = [&](const std::string& why) { return refusal(fmt::format("{} was not saved: {}.", name, why)); };
  if (const std::string fault = check_name(name); !fault.empty()) return refuse(fault);
  const fs::path path = root_ / detail::path_of(name);
  if (detail::format_of(path) == nullptr) return refuse("edit it in its own program");
  if (!request["text"].is_string() || !request["version"].is_string())
    return refuse("the request has no text or version");
  std::error_code failure;
  const bool exists = fs::exists(path, failure);
  const std::optional<std::string> old = exists ? bytes_in(path) : std::string{};
  if (!old) return refuse("the file that is there cannot be read");
  if (const std::string version = exists ? version_of(*old) : ""; version != request.text("version"))
    return {{"version", version}, {"conflict", true}};
  const std::optional<std::string> bytes = detail::encode_like(request.text("text"), *old, options_.encoding);
  if (!bytes) return refuse("its encoding cannot hold this text; first save it as UTF-8 in another program");
  fs::create_directories(path.parent_path(), failure);
  failure = exists ? detail::replace_file(path, *bytes) : detail::create_file(path, *bytes);
  if (failure) return refuse(failure.message());
  return {{"version", version_of(*bytes)}};
}

json Folder::answer(const Request& request) { return request.is("save") ? save(request) : files(request["known"]); }

Formats Folder::formats() const {
  const auto read_edited = [this](const std::vector<Sheet>& sheets) {
    std::vector<Sheet> edited;
    std::set<std::string_view> on_disk;
    for (const Sheet& sheet : sheets) {
      const std::string_view file =
          sheet.file.ends_with(']') ? sheet.file.substr(0, sheet.file.rfind('[')) : sheet.file;
      if (detail::format_of(detail::path_of(file)) != nullptr) {
        edited.push_back(sheet);
      } else if (const std::string fault = check_name(file); fault.empty()) {
        on_disk.insert(file);
      } else {
        return Result<Draft>{detail::file_error(detail::path_of(file), fault)};
      }
    }
    return detail::load_with_edits(root_, {on_disk.begin(), on_disk.end()}, edited, options_);
  };
  return {read_edited, detail::split_markdown};
}

}  // namespace stance::studio
