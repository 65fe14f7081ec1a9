// Replays a recording: it gives a world or a machine the recorded commands, and compares its state with each check.
#pragma once

#include <map>
#include <optional>

#include "persist/command_format.hpp"
#include "persist/facts.hpp"

namespace stance::detail {

class ReplayReader {
 public:
  ReplayReader(Run& run, Save recording, SaveKind kind, double rate);
  virtual ~ReplayReader() = default;

  /// Restores the recording's first save. Returns the errors if the recording is refused.
  std::vector<Diagnostic> begin();
  bool step();

  std::optional<Divergence> divergence;

 protected:
  /// Whether a recording of this kind of run may have such an entry.
  virtual bool accepts(EntryKind kind) const = 0;
  virtual Result<Changes> restore(const Save& save) = 0;
  virtual void submit(const Command& command) = 0;
  virtual void write(AgentId id, const SlotInfo& variable, Word value) = 0;
  /// Each of these reads the rest of its entry, and runs it.
  virtual void spawn(std::string_view /*name*/) {}
  virtual void extract() {}
  virtual void insert() {}

  SaveReader& reader() { return in_; }

 private:
  void run_to_check();
  void run_restore();
  void run_write();
  void run_entry(EntryKind kind);
  void run_mail(EntryKind kind, const Recipient& to);
  void check();
  void read_facts();

  Run& run_;
  Save recording_;
  Diagnostics errors_;
  SaveReader in_;
  MailFormat mail_;
  bool has_facts_;
  bool started_ = false;
  bool stepped_ = false;
  FactCollector collector_;
  std::map<std::uint64_t, Word> expected_;
};

}  // namespace stance::detail
