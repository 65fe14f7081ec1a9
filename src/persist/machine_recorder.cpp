// Records a machine: the commands that the game gives it, and a check of its state after each one that may run hooks.
#include "persist/recording_writer.hpp"

namespace stance::detail {

namespace {

class MachineCommandRecorder final : public MachineRecorder, private MachineRun, private RecordingWriter {
 public:
  MachineCommandRecorder(MachineRuntime& machine, void* its_owner, const RecordingOptions& options)
      : MachineRun(machine, its_owner),
        RecordingWriter(*this, options),
        state_(machine.state),
        program_(state_.setup().shared_program()) {
    out.require_version(2);
    write_keyframe();
  }

  void before(void* its_owner) override {
    if (has_ended || its_owner == nullptr) return;
    owner = its_owner;
    std::exchange(is_replaced_, false) ? write_keyframe() : write_direct_changes();
  }

  void after(const Command& command) override {
    if (has_ended || is_replaced_) return;
    write(command);
    if (is_one_of<command::Cancel, command::ChangeClock>(command)) return;
    if (!is_one_of<command::Set>(command)) write_check();
    note_effects_of(command);
  }

  // The new state is written when the next command gives the owner.
  void on_replace() override {
    is_replaced_ = true;
    if (has_ended || (state_.data->setup() != nullptr && &state_.program() == program_.get())) return;
    has_ended = true;
    warn_of_end();
  }

  Result<Save> finish(void* its_owner) override {
    before(its_owner);
    return RecordingWriter::finish(SaveKind::machine_recording);
  }

 private:
  Facts direct_values() override {
    Facts facts;
    const Agent agent = state_.agent(owner);
    for (const SlotInfo& variable : program_->variables()) {
      if (variable.setter) facts.push_back({Fact::key_of(agent.id, variable.slot), agent.get(variable)});
    }
    return facts;
  }

  MachineState& state_;
  std::shared_ptr<const Program> program_;
  bool is_replaced_ = false;
};

}  // namespace

void MachineCore::start_recording(void* owner, const RecordingOptions& options) {
  require_idle();
  require(started(), "a Machine cannot be recorded before it is started");
  const BorrowedRuntime runtime{*this};
  runtime->recorder = std::make_unique<MachineCommandRecorder>(*runtime, owner, options);
}

Result<Save> MachineCore::stop_recording(void* owner) {
  require_idle();
  const BorrowedRuntime runtime{*this};
  const std::unique_ptr<MachineRecorder> recorder = std::move(runtime->recorder);
  require(recorder != nullptr, "stop_recording needs a start_recording before it");
  return recorder->finish(owner);
}

}  // namespace stance::detail
