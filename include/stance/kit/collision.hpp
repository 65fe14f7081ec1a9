// Boxes that strike each other.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "stance/kit/geometry.hpp"
#include "stance/record.hpp"

namespace stance::kit {

struct Box {
  Vec2 centre{};
  Vec2 size{};
  std::uint32_t layers = 0;   ///< A bit for each layer that it is on.
  std::uint32_t strikes = 0;  ///< A bit for each layer that it strikes.
  bool enabled = true;
  GamePointer owner{};  ///< For those that it strikes to tell who it is.
  /// It may add, change and remove boxes, its own too.
  std::function<void(const Box& striker)> on_struck{};
};

/// Owns a box, and removes it when destroyed or assigned to. It may outlive its Collisions.
class BoxHandle {
  struct Entry;
  struct List;

 public:
  /// The box as it was, with its place in the order; or that there was none.
  class Snapshot {
    friend class BoxHandle;

    std::optional<Box> box_;
    std::uint64_t place_ = 0;
    std::weak_ptr<List> list_;
  };

  BoxHandle() = default;
  BoxHandle(BoxHandle&& other) noexcept = default;
  BoxHandle& operator=(BoxHandle&& other) noexcept;
  ~BoxHandle();

  explicit operator bool() const { return entry_ != nullptr; }
  /// These assert on an empty handle.
  Box& operator*() const;
  Box* operator->() const { return &**this; }

  void snapshot(Snapshot& into) const;
  /// A box that has been removed since comes back at its old place in the order. Not from inside a callback.
  void restore(const Snapshot& snapshot);

 private:
  friend class Collisions;

  std::shared_ptr<Entry> entry_;
};

/// All the boxes of a scene. Their callbacks run inside `run`, on its thread.
class Collisions {
 public:
  Collisions();
  Collisions(Collisions&& other) noexcept;
  Collisions& operator=(Collisions&& other) noexcept;
  ~Collisions();

  [[nodiscard]] BoxHandle add(Box box);

  /// Tells each box of every other that strikes one of its layers and overlaps or touches it: strikers in the order
  /// they were added, and for each, those it strikes in that order. Places and layers count as they are when the run
  /// begins. A box that is removed or disabled meanwhile takes no further part; one that is added or enabled waits for
  /// the next run.
  void run();

  /// Visits the enabled boxes in the order they were added, to draw them.
  void for_each(const std::function<void(const Box&)>& visit) const;

 private:
  std::shared_ptr<BoxHandle::List> boxes_;
};

}  // namespace stance::kit
