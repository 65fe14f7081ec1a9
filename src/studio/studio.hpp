// Answers every request of the page, wherever the engine runs.
#pragma once

#include <functional>
#include <string>

#include "studio/workspace.hpp"

namespace stance::studio {

struct StudioSetup {
  const char* mode = "browser";
  std::string title{};
  Formats formats{};
  /// Answers the requests about the running world, and returns null for any other.
  std::function<json(const Request&, const Workspace&)> world{};
  /// Answers `files` and `save`. It is empty if there is no folder.
  std::function<json(const Request&)> folder{};
};

class Studio {
 public:
  explicit Studio(StudioSetup setup) : setup_(std::move(setup)), workspace_(setup_.formats) {}

  /// Both are JSON text. The request may be anything.
  std::string answer(std::string_view request);
  /// Any thread may call it. It makes a request that takes long end soon.
  void close() { is_closing_ = true; }

 private:
  json answer(const Request& request);
  json drawing(std::string_view chart) const;
  json finish_trace(const std::string& text);

  StudioSetup setup_;
  Workspace workspace_;
  std::atomic<bool> is_closing_ = false;
  json traced_charts_ = json::array();  // A game may have charts that no sheet has.
};

}  // namespace stance::studio
