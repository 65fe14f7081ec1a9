#include "capi/last_diagnostics.hpp"

#include <string>

#include "capi/handles.hpp"

namespace stance::capi {
namespace {

struct KeptDiagnostics {
  std::vector<Diagnostic> originals;
  std::vector<stance_diagnostic> views;
  std::string text;
};

// A registry owns what this points to. A thread-local object with a destructor would be unsafe in a library that the
// host may unload, and under MinGW.
thread_local const KeptDiagnostics* last_diagnostics = nullptr;
thread_local bool lacks_memory = false;

}  // namespace

std::uintptr_t thread_number() { return number_of(&last_diagnostics); }

void set_last_diagnostics(std::vector<Diagnostic> diagnostics) {
  lacks_memory = false;
  if (std::exchange(last_diagnostics, nullptr) != nullptr) Registry<KeptDiagnostics>::instance().take(thread_number());
  if (diagnostics.empty()) return;
  const auto kept = std::make_shared<KeptDiagnostics>();
  kept->originals = std::move(diagnostics);
  kept->text = to_string(kept->originals);
  for (const Diagnostic& one : kept->originals) {
    kept->views.push_back({one.file.c_str(), one.cell.c_str(), one.message.c_str(), one.text.c_str(),
                           static_cast<std::uint32_t>(one.offset), static_cast<std::uint32_t>(one.length),
                           one.severity == Severity::error});
  }
  Registry<KeptDiagnostics>::instance().put(thread_number(), kept);
  last_diagnostics = kept.get();
}

stance_result note_lack_of_memory() {
  last_diagnostics = nullptr;
  lacks_memory = true;
  return STANCE_ERROR_MEMORY;
}

// A function with C linkage is the same function in whichever namespace it is defined.
extern "C" {

const char* stance_error_text() {
  if (lacks_memory) return "error: memory has run out\n";
  return last_diagnostics == nullptr ? "" : last_diagnostics->text.c_str();
}

uint32_t stance_diagnostic_count() {
  return last_diagnostics == nullptr ? 0 : static_cast<std::uint32_t>(last_diagnostics->views.size());
}

const stance_diagnostic* stance_diagnostic_at(uint32_t index) {
  return index < ::stance_diagnostic_count() ? &last_diagnostics->views[index] : nullptr;
}
}

}  // namespace stance::capi
