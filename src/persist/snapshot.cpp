// A world's image, in the game's hands.
#include "stance/save.hpp"
#include "world/world_runtime.hpp"

namespace stance {

Snapshot::Snapshot() noexcept = default;
Snapshot::Snapshot(const Snapshot& other)
    : image_(other ? std::make_unique<detail::WorldImage>(*other.image_) : nullptr) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(const Snapshot& other) { return *this = Snapshot{other}; }
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

std::int64_t Snapshot::tick() const { return image_ ? image_->clock.tick : 0; }

std::size_t Snapshot::size() const {
  if (!image_) return 0;
  std::size_t bytes = sizeof *image_ + image_->roster.bytes() + image_->post.bytes();
  for (const detail::Crowd& crowd : image_->crowds) bytes += crowd.bytes();
  for (const auto& shelves : image_->shelves)
    bytes += shelves ? shelves->shelving.bytes() + shelves->alarms.bytes() : 0;
  return bytes;
}

void World::snapshot(Snapshot& into) const {
  if (!into) into.image_ = std::make_unique<detail::WorldImage>();
  runtime_->capture(*into.image_);
}

void World::restore(const Snapshot& snapshot, const std::vector<Role>& roles) {
  detail::require(snapshot.image_ != nullptr, "an empty Snapshot cannot be restored");
  const detail::Testimony testimony{runtime_->witness(), detail::Deed::Kind::restore};
  runtime_->restore(*snapshot.image_, roles);
}

}  // namespace stance
