#include "convert/workbook_file.hpp"

#include <zip.h>

#include <memory>
#include <pugixml.hpp>
#include <stdexcept>

namespace stance::cli {
namespace {

// libxlsxwriter ignores a failed write to its own temporary files, and packs whatever they hold. So each part of the
// result is parsed, to find one that was cut short.
bool has_complete_parts(const std::filesystem::path& path) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive{zip_open(path.string().c_str(), ZIP_RDONLY, nullptr),
                                                               &zip_discard};
  if (!archive) return false;
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  for (zip_uint64_t index = 0; index < count; ++index) {
    zip_stat_t details{};
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> part{zip_fopen_index(archive.get(), index, 0),
                                                                  &zip_fclose};
    if (!part || zip_stat_index(archive.get(), index, 0, &details) != 0) return false;
    std::string text(details.size, '\0');
    if (zip_fread(part.get(), text.data(), text.size()) != std::ssize(text)) return false;
    if (pugi::xml_document document; !document.load_buffer_inplace(text.data(), text.size())) return false;
  }
  return true;
}

}  // namespace

void check(lxw_error error) {
  if (error != LXW_NO_ERROR) throw std::runtime_error{std::string{"cannot write the workbook: "} + lxw_strerror(error)};
}

void write_workbook_file(const std::filesystem::path& path, const std::function<void(lxw_workbook*)>& fill) {
  std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)> workbook{workbook_new(path.string().c_str()),
                                                                       &lxw_workbook_free};
  if (workbook == nullptr) throw std::bad_alloc{};
  // With a fixed date, the same contents give the same bytes.
  lxw_doc_properties properties{};
  properties.created = 946'684'800;
  check(workbook_set_properties(workbook.get(), &properties));
  fill(workbook.get());
  const lxw_error error = workbook_close(workbook.release());
  if (error != LXW_ERROR_MEMORY_MALLOC_FAILED && !has_complete_parts(path))
    throw std::runtime_error{"cannot write the workbook: the disk that holds temporary files seems to be full"};
  check(error);
}

}  // namespace stance::cli
