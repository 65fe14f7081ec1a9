// A compiled chart.
#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "stance/detail/hash.hpp"

namespace stance {

namespace detail {
struct AnyChart;
struct Program;
std::string_view name_of(const Program& program);
/// Sets memory aside, so that the machines of this chart need not allocate.
void prepare_machines(const std::shared_ptr<const Program>& program);
}  // namespace detail

template <class Owner>
class Builder;

/// The compiled states and rules for agents that belong to an `Owner`. `Chart<>` is for agents that have no owner and
/// are plain data.
///
/// A Chart is a shared handle to immutable data, and is cheap to copy. Any number of machines, worlds and threads may
/// use one chart, and each of them keeps it alive.
template <class Owner = void>
class Chart {
 public:
  /// Returns the chart's name. The view is valid as long as the chart is in use.
  std::string_view name() const { return detail::name_of(*program_); }

 private:
  friend struct detail::AnyChart;
  template <class>
  friend class Builder;
  friend class Role;
  friend class World;
  template <class>
  friend class Machine;

  explicit Chart(std::shared_ptr<const detail::Program> program) : program_(std::move(program)) {}

  std::shared_ptr<const detail::Program> program_;
};

}  // namespace stance
