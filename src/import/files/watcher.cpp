// Decides when an edit is over.
#include <algorithm>
#include <set>
#include <utility>

#include "import/files/paths.hpp"
#include "import/files/survey.hpp"
#include "stance/files.hpp"

namespace stance {

class Watcher::Impl {
 public:
  Impl(const std::filesystem::path& path, LoadOptions options)
      : options_(std::move(options)), survey_(path), given_(detail::Survey{path}.study({})), seen_(given_) {}

  std::optional<Result<Draft>> poll(Clock::time_point now) {
    if (now < next_look_) return std::nullopt;
    next_look_ = now + between_looks;
    if (!holds_still(survey_.glance(now), now) || seen_ == given_) return std::nullopt;
    if (now < seen_since_ + (seems_unfinished() ? long_wait : short_wait)) return std::nullopt;

    Result<Draft> draft = load(survey_.path(), options_);
    if (!holds_still(survey_.study(now), now)) return std::nullopt;
    note_emptied();
    given_ = seen_;
    if (emptied_.empty()) return draft;
    // It would load, and its agents would be lost to a save that failed.
    return Result<Draft>{
        detail::file_error(*emptied_.begin(), "this sheet has become empty; save it again, or delete it")};
  }

 private:
  static constexpr std::chrono::milliseconds between_looks{100};
  static constexpr std::chrono::milliseconds short_wait{200};
  static constexpr std::chrono::milliseconds long_wait{2000};

  bool holds_still(detail::Fingerprints found, Clock::time_point now) {
    if (found == seen_) return true;
    seen_ = std::move(found);
    seen_since_ = now;
    return false;
  }

  // The first half of a sheet is often a valid sheet, so its ending has to give it away.
  bool seems_unfinished() const {
    return std::any_of(given_.begin(), given_.end(), [this](const auto& entry) {
      const auto& [file, before] = entry;
      const auto found = seen_.find(file);
      if (found == seen_.end()) return true;
      const detail::Fingerprint& after = found->second;
      if (after == before) return false;
      const bool lost_its_end = after.size < before.size && after.last_line != before.last_line;
      return !after.readable || lost_its_end || (before.ends_line && !after.ends_line);
    });
  }

  void note_emptied() {
    std::set<std::filesystem::path> emptied;
    for (const auto& [file, after] : seen_) {
      const auto before = given_.find(file);
      const bool had_text = emptied_.contains(file) || (before != given_.end() && before->second.size > 0);
      if (after.size == 0 && had_text) emptied.insert(file);
    }
    emptied_ = std::move(emptied);
  }

  LoadOptions options_;
  detail::Survey survey_;
  detail::Fingerprints given_;  // what the game has last been told of
  detail::Fingerprints seen_;
  std::set<std::filesystem::path> emptied_;
  Clock::time_point seen_since_;
  Clock::time_point next_look_ = Clock::time_point::min();
};

Watcher::Watcher(const std::filesystem::path& path, const LoadOptions& options)
    : impl_(std::make_unique<Impl>(path, options)) {}
Watcher::Watcher(Watcher&& other) noexcept = default;
Watcher& Watcher::operator=(Watcher&& other) noexcept = default;
Watcher::~Watcher() = default;

std::optional<Result<Draft>> Watcher::poll(Clock::time_point now) {
  detail::require(impl_ != nullptr, "this Watcher was moved from");
  return impl_->poll(now);
}

}  // namespace stance
