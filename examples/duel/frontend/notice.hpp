// A panel that shows the designer the result of the last edit, and any mistakes that appear only while the fight runs.
#pragma once

#include <string>
#include <vector>

#include "frontend/style.hpp"
#include "rules/live_sheets.hpp"

namespace duel {

class Notice {
 public:
  /// Replaces the panel's contents. A list of changes fades after a while, but errors stay until the next edit.
  void show(const Edit& edit);
  /// Adds a mistake, unless the panel already has it.
  void report(const stance::Diagnostic& diagnostic);
  void advance(float seconds) { age_ += seconds; }
  void draw(Canvas& canvas) const;

 private:
  bool refused_ = false;
  bool reloaded_ = false;
  std::vector<std::string> changes_;
  std::vector<stance::Diagnostic> diagnostics_;
  float age_ = 0;  // in real seconds
};

}  // namespace duel
