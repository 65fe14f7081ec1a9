// Collision boxes. A box strikes another if they overlap or touch, and the other is on a layer that it strikes.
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
  std::uint32_t layers = 0;   ///< One bit for each layer that this box is on.
  std::uint32_t strikes = 0;  ///< One bit for each layer that this box strikes.
  bool enabled = true;
  GamePointer owner{};  ///< Lets a box that is struck find out whose box struck it.
  /// Called with each box that strikes this one. The callback may add, change and remove boxes, including its own.
  std::function<void(const Box& striker)> on_struck{};
};

/// Owns a box, and removes the box when the handle is destroyed or assigned to. A handle may outlive its Collisions.
class BoxHandle {
  struct Entry;
  struct List;

 public:
  /// Holds a copy of a handle's box and its place in the order of boxes, or records that the handle was empty.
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
  /// These operators assert if the handle is empty.
  Box& operator*() const;
  Box* operator->() const { return &**this; }

  void snapshot(Snapshot& into) const;
  /// Restores a snapshot. If the box has been removed since, it comes back at its old place in the order of boxes. Do
  /// not call this from inside a callback.
  void restore(const Snapshot& snapshot);

 private:
  friend class Collisions;

  std::shared_ptr<Entry> entry_;
};

/// Holds all the boxes of a scene. Their callbacks run inside `run`, on the thread that calls it.
class Collisions {
 public:
  Collisions();
  Collisions(Collisions&& other) noexcept;
  Collisions& operator=(Collisions&& other) noexcept;
  ~Collisions();

  [[nodiscard]] BoxHandle add(Box box);

  /// Calls each box's `on_struck` with every other box that strikes one of its layers and overlaps or touches it. The
  /// striking boxes are handled in the order in which they were added, and so are the boxes that each one strikes.
  ///
  /// The run uses the positions and layers that the boxes have when it begins. A box that is removed or disabled during
  /// the run takes no further part. A box that is added or enabled during the run waits for the next run.
  void run();

  /// Visits the enabled boxes in the order in which they were added, for example to draw them.
  void for_each(const std::function<void(const Box&)>& visit) const;

 private:
  std::shared_ptr<BoxHandle::List> boxes_;
};

}  // namespace stance::kit
