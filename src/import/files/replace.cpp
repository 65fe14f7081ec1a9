// Replaces a file by writing a temporary file and renaming it.
#include "import/files/replace.hpp"

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace stance::detail {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
std::FILE* open_stream(const fs::path& path) { return _wfopen(path.c_str(), L"ab"); }
// The C library that MinGW links by default does not support the mode "x" of fopen.
std::FILE* open_new(const fs::path& path) {
  const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
  if (descriptor < 0) return nullptr;
  std::FILE* file = _fdopen(descriptor, "wb");
  if (file == nullptr) _close(descriptor);
  return file;
}
// Names such as NUL and CON are not in any folder. In full they start with `\\.\`, as a pipe's name does.
bool is_reserved_name(const fs::path& path) {
  std::error_code ignored;
  const std::wstring full = fs::absolute(path, ignored).native();
  return full.starts_with(LR"(\\.\)") && full.find(L':') == std::wstring::npos;
}
bool may_write(const fs::path& path) { return _waccess(path.c_str(), 2) == 0; }
bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void sync_folder(const fs::path& /*folder*/) {}
void copy_owner(const fs::path& /*from*/, std::FILE* /*to*/) {}
std::errc rename_obstacle(const fs::path& /*file*/, const fs::path& /*folder*/) { return {}; }
#else
std::FILE* open_stream(const fs::path& path) { return std::fopen(path.c_str(), "ab"); }
std::FILE* open_new(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }
bool is_reserved_name(const fs::path& /*path*/) { return false; }
bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }
// EINVAL means that the file system does not support syncing.
bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

// Only a privileged user may give a file away. Other users can still keep the group, if they belong to it.
void copy_owner(const fs::path& from, std::FILE* to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  for (const uid_t owner : {old.st_uid, static_cast<uid_t>(-1)}) {
    if (fchown(fileno(to), owner, old.st_gid) == 0) return;
  }
}

// Returns the error that a rename onto `file` would get, even though the file and its folder can be written.
std::errc rename_obstacle(const fs::path& file, const fs::path& folder) {
#if defined(__GLIBC__) && defined(STATX_ATTR_MOUNT_ROOT)
  const auto has_attribute = [](const fs::path& path, unsigned attribute) {
    struct statx details {};
    return statx(AT_FDCWD, path.c_str(), 0, 0, &details) == 0 && (details.stx_attributes & attribute) != 0;
  };
  if (has_attribute(file, STATX_ATTR_MOUNT_ROOT)) return std::errc::device_or_resource_busy;
  if (has_attribute(file, STATX_ATTR_APPEND) || has_attribute(folder, STATX_ATTR_APPEND))
    return std::errc::operation_not_permitted;
#endif
  // In a sticky folder, such as /tmp, a file can be replaced only by its owner, the folder's owner or root.
  struct stat of_file {};
  struct stat of_folder {};
  if (stat(file.c_str(), &of_file) != 0 || stat(folder.c_str(), &of_folder) != 0) return {};
  const uid_t user = geteuid();
  const bool is_allowed =
      (of_folder.st_mode & S_ISVTX) == 0 || user == 0 || user == of_file.st_uid || user == of_folder.st_uid;
  return is_allowed ? std::errc{} : std::errc::operation_not_permitted;
}
#endif

std::error_code last_failure() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

// Whether the path names an open stream, as /dev/stdout does. It may lead to an ordinary file, but the process that has
// that file open would not see a replacement.
bool names_open_stream(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(folder_of(path), ignored);
  return folder == "/dev/fd" || (folder.filename() == "fd" && folder.generic_u8string().starts_with(u8"/proc/"));
}

struct Destination {
  fs::path file;
  fs::file_status status{};
  bool is_stream = false;
  std::error_code failure{};
};

Destination destination_of(const fs::path& path) {
  if (is_reserved_name(path)) return {.file = path, .is_stream = true};
  Destination to{path};
  to.status = fs::status(path, to.failure);
  if (to.status.type() == fs::file_type::not_found && !path.empty()) to.failure.clear();
  if (fs::is_directory(to.status)) to.failure = std::make_error_code(std::errc::is_a_directory);
  if (!to.failure && fs::exists(to.status) && !may_write(path)) to.failure = last_failure();
  to.is_stream = fs::exists(to.status) && !fs::is_regular_file(to.status);
  // Links are followed one at a time, because the last may lead to a file that does not exist yet. `fs::status` has
  // already failed if they form a loop.
  for (std::error_code ignored; !to.failure && !to.is_stream;) {
    to.is_stream = names_open_stream(to.file);
    if (to.is_stream || !fs::is_symlink(to.file, ignored)) break;
    to.file = folder_of(to.file) / fs::read_symlink(to.file, to.failure);
  }
  return to;
}

std::error_code write_and_close(std::FILE* file, std::string_view bytes, bool sync) {
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0 &&
                       (!sync || sync_file(file));
  const std::error_code failure = written ? std::error_code{} : last_failure();
  return std::fclose(file) != 0 && written ? last_failure() : failure;
}

}  // namespace

FileReplacement::~FileReplacement() {
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

std::error_code FileReplacement::write(const fs::path& path, std::string_view bytes) {
  const Destination to = destination_of(path);
  if (to.failure) return to.failure;
  if (to.is_stream) {
    std::FILE* stream = open_stream(to.file);
    return stream != nullptr ? write_and_close(stream, bytes, false) : last_failure();
  }
  std::random_device random;
  const fs::path temporary =
      folder_of(to.file) / (".stance-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
  std::FILE* file = open_new(temporary);
  if (file == nullptr) return last_failure();
  file_ = to.file;
  temporary_ = temporary;
  if (fs::exists(to.status)) {
    copy_owner(to.file, file);  // This comes first, because a change of owner clears some permissions.
    std::error_code ignored;    // not every file system has permissions
    fs::permissions(temporary, to.status.permissions(), ignored);
  }
  return write_and_close(file, bytes, !bytes.empty());
}

std::error_code FileReplacement::commit() {
  std::error_code failure;
  if (temporary_.empty()) return failure;
  fs::rename(temporary_, file_, failure);
  if (failure) return failure;
  temporary_.clear();
  sync_folder(folder_of(file_));
  return failure;
}

std::error_code replace_file(const fs::path& path, std::string_view bytes) {
  FileReplacement replacement;
  const std::error_code failure = replacement.write(path, bytes);
  return failure ? failure : replacement.commit();
}

std::error_code create_file(const fs::path& path, std::string_view bytes) {
  std::FILE* file = open_new(path);
  return file != nullptr ? write_and_close(file, bytes, false) : last_failure();
}

std::error_code check_replaceable(const fs::path& path) {
  const Destination to = destination_of(path);
  if (to.failure || to.is_stream) return to.failure;
  if (const std::errc obstacle = rename_obstacle(to.file, folder_of(to.file)); obstacle != std::errc{})
    return std::make_error_code(obstacle);
  return FileReplacement{}.write(path, "");
}

}  // namespace stance::detail
