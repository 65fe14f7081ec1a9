// Unpacks the parts of a workbook with libzip, within the size limits, and parses them.
#include "import/files/xlsx/package.hpp"

#include <zip.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/files/xlsx/xml.hpp"

namespace stance::detail::xlsx {
namespace {

// A part's name may be in any letter case, use either slash, and have escapes such as `%20`. This returns one spelling
// for all of them.
std::string normalize_part_name(std::string_view name) {
  std::string plain;
  for (std::size_t at = 0; at < name.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = name.data() + at + 1;
    if (name[at] == '%' && at + 2 < name.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += name[at] == '\\' ? '/' : name[at];
    }
  }
  return fold(plain);
}

// Returns the part that `target` names, relative to `folder`. `folder` must be empty or end in a slash.
std::string resolve_part(std::string_view folder, std::string_view target) {
  const std::string path = normalize_part_name(target) + '/';
  std::string part{path.starts_with('/') ? "" : folder};
  for (std::size_t start = 0; start < path.size();) {
    const std::string_view step = std::string_view{path}.substr(start, path.find('/', start) + 1 - start);
    start += step.size();
    if (step == "../") {
      if (!part.empty()) part.pop_back();
      part.erase(part.rfind('/') + 1);
    } else if (step != "/" && step != "./") {
      part += step;
    }
  }
  if (!part.empty()) part.pop_back();
  return part;
}

}  // namespace

Package::Package(Place file, std::string bytes, ImportContext& context)
    : file_(std::move(file)), bytes_(std::move(bytes)), context_(&context) {}

Package::~Package() {
  if (archive_ != nullptr) zip_discard(archive_);
}

bool Package::open() {
  zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
  if (source != nullptr) archive_ = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (archive_ == nullptr) {
    zip_source_free(source);
    return fail("this workbook is cut short or damaged; save it again");
  }
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_, 0));
  for (std::uint64_t index = 0; index < count; ++index) {
    const char* name = zip_get_name(archive_, index, ZIP_FL_ENC_RAW);
    // A tool that appends to an archive leaves the old part in it too, so the last entry of a name is used.
    if (name != nullptr) entries_[resolve_part({}, name)] = index;
  }
  return true;
}

// The sizes that an archive states may be false, so the bytes are counted as they are unpacked.
bool Package::unpack(const std::string& part, std::string& text) {
  const auto entry = entries_.find(part);
  if (entry == entries_.end()) return damaged(detail::quoted(part) + " is missing");
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen_index(archive_, entry->second, 0),
                                                                zip_fclose};
  if (!file && zip_error_code_zip(zip_get_error(archive_)) == ZIP_ER_NOPASSWD) {
    return fail("this workbook is encrypted; save it as .xlsx with no password");
  }
  for (std::array<char, 16384> chunk{}; file;) {
    const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size());
    if (count == 0) return true;
    if (count < 0) break;
    text.append(chunk.data(), static_cast<std::size_t>(count));
    context_->unpacked += static_cast<std::size_t>(count);
    if (text.size() > limits::part_bytes || context_->unpacked > limits::unpacked_bytes) {
      context_->stop_with_error(file_, "this workbook is too large once unpacked; the limit is " +
                                           mebibytes(limits::part_bytes) + " for a sheet, and " +
                                           mebibytes(limits::unpacked_bytes) + " in a world");
      return false;
    }
  }
  return damaged(detail::quoted(part) + " cannot be unpacked");
}

bool Package::parse(const std::string& part, pugi::xml_document& document) {
  std::string text;
  if (!unpack(part, text)) return false;
  constexpr unsigned options = pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_doctype;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size(), options);
  if (parsed.status == pugi::status_out_of_memory) return fail("there is not enough memory to read this workbook");
  if (!parsed) return damaged(detail::quoted(part) + " is not well-formed XML");
  // pugixml does not expand entities that a file declares, so they would be misread as text.
  const auto is_doctype = [](pugi::xml_node node) { return node.type() == pugi::node_doctype; };
  return document.find_child(is_doctype).empty() || damaged(detail::quoted(part) + " has a DOCTYPE");
}

std::optional<Relationships> Package::relationships(const std::string& part) {
  if (part.size() > limits::path_bytes) {  // each relationship would hold a copy
    damaged(detail::quoted(part) + " is too long a name");
    return std::nullopt;
  }
  const std::string folder = part.substr(0, part.rfind('/') + 1);
  pugi::xml_document document;
  if (!parse(folder + "_rels/" + part.substr(folder.size()) + ".rels", document)) return std::nullopt;
  Relationships found;
  for (const Element link : document.document_element().children()) {
    const std::string_view type = attribute(link, "Type");
    if (type.empty() || attribute(link, "TargetMode") == "External") continue;
    found.emplace(attribute(link, "Id"), Relationship{fold(type.substr(type.rfind('/') + 1)),
                                                      resolve_part(folder, attribute(link, "Target"))});
    if (found.size() > limits::relationships) {
      fail("this workbook has too many parts; the limit is " + with_commas(limits::relationships));
      return std::nullopt;
    }
  }
  return found;
}

bool Package::fail(std::string message) { return context_->report_lost_data(file_, std::move(message)); }

bool Package::damaged(const std::string& how) { return fail("this workbook is damaged (" + how + "); save it again"); }

}  // namespace stance::detail::xlsx
