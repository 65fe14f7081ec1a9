// Tells the designer what became of the last edit, and of mistakes that show only as the fight runs.
#pragma once

#include <string>
#include <vector>

#include "rules/live_sheets.hpp"
#include "stage/look.hpp"

namespace duel {

class Notice {
 public:
  /// Replaces all that it shows. Changes fade after a while; errors stay until the next edit.
  void show(const Edit& edit);
  /// Adds a mistake, unless it is there already.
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
