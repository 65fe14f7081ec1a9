// `DebugServer`, which lets the studio look into a running game. Link stance::debug to use this header.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "stance/files.hpp"
#include "stance/machine.hpp"
#include "stance/world.hpp"

namespace stance {

class DebugMachine;

namespace detail {

/// The contents of a DebugMachine.
struct DebugMachineData {
  MachineCore* core = nullptr;
  void* owner = nullptr;
  std::string name{};
};

inline const DebugMachineData& data_of(const DebugMachine& machine);

}  // namespace detail

struct DebugOptions {
  /// The folder or the file of the game's sheets, which the page can then edit and save. It may be empty.
  std::filesystem::path sheets{};
  LoadOptions load{};
  std::string title{};
  /// Anyone who can reach this address, and knows the token, can change the game and its sheets. Nothing is encrypted.
  std::string host = "127.0.0.1";
  int port = 0;  ///< 0 picks a free one.
  /// The folder of the studio's page. By default it is the one that the environment variable STANCE_STUDIO names, or
  /// else the one that was built or installed with this library.
  std::filesystem::path page{};
  /// If the page is silent for this long, the game goes on, and the breakpoints are forgotten.
  Seconds timeout = 10;
  /// `poll` calls this for sheets that the page pushes. By default it reloads the world, or each machine.
  std::function<Result<Changes>(const Draft& sheets)> reload{};
};

/// A machine, its owner and its name. The studio knows a machine by that name, so it may move between polls.
class DebugMachine {
 public:
  template <class Owner>
  DebugMachine(Machine<Owner>& machine, std::type_identity_t<Owner>& owner, std::string name)
      : data_{&detail::core_of(machine), std::addressof(owner), std::move(name)} {}

 private:
  friend const detail::DebugMachineData& detail::data_of(const DebugMachine& machine);

  detail::DebugMachineData data_;
};

namespace detail {
inline const DebugMachineData& data_of(const DebugMachine& machine) { return machine.data_; }
}  // namespace detail

/// A web server on threads of its own. It touches the game only inside `poll`, and keeps no pointer to it.
class DebugServer {
 public:
  /// It fails if the port is in use, or if the page has not been built.
  static Result<DebugServer> start(const DebugOptions& options = {});
  DebugServer(DebugServer&& other) noexcept;
  DebugServer& operator=(DebugServer&& other) noexcept;
  ~DebugServer();

  /// Returns the address to open in a browser. It has the token, so show it only to the developer.
  const std::string& address() const;

  /// Call it before each step, and never from inside one. It answers the page's request, if there is one, and does not
  /// wait. It returns false while the page has paused the game: then skip the step, and call it again next frame.
  /// The page may reload or spawn, so spans of columns are no longer valid afterwards.
  bool poll(World& world);
  /// Does the same for machines that tick together. It asks for their list only while a page is open. The first of
  /// them gives the tick. An event from the page runs their hooks, which must not move or destroy any of them.
  bool poll(const std::function<std::vector<DebugMachine>()>& list_machines);

 private:
  class Impl;
  explicit DebugServer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace stance
