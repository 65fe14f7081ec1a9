// Logs what the game puts into a world.
#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "persist/census.hpp"
#include "persist/mail_format.hpp"
#include "persist/recording.hpp"
#include "persist/world_format.hpp"
#include "persist/world_hash.hpp"

namespace stance {
namespace detail {
namespace {

class Recorder final : public Witness {
 public:
  Recorder(WorldRuntime& world, const RecordingOptions& options)
      : world_(world), options_(options), start_(world.clock()), mail_(world.options().payloads) {
    out_.number(options.agents ? 1 : 0);
    write_keyframe();
  }

  Result<Save> finish() {
    end();
    if (errors_.failed()) return Result<Save>{errors_.sorted()};
    return Result<Save>{seal(SaveKind::recording, start_, out_.bytes()), errors_.sorted()};
  }

  void before(const Deed& deed) override {
    if (ended_) return;
    deed_ = deed;
    if (deed.kind == Deed::Kind::load) {
      end();
      return warn_of_end();
    }
    if (runs_agents() || deed.kind == Deed::Kind::restore) write_direct_changes();
    if (deed.kind == Deed::Kind::restore) {
      write_check();
      programs_.clear();
      for (std::size_t crowd = 0; crowd < world_.crowds(); ++crowd)
        programs_.push_back(world_.crowd(crowd)->shared_program());
    }
    last_id_ = world_.roster().last_id();
    dowry_.clear();
    if (deed.owner == nullptr) return;
    for (const VariableInfo& variable : deed.program->variables) {
      if (variable.store) dowry_.emplace_back(variable.name, variable.load({.owner = deed.owner}));
    }
  }

  void after() override {
    if (ended_) return;
    if (deed_.kind == Deed::Kind::restore) {
      for (std::size_t crowd = 0; crowd < std::min(programs_.size(), world_.crowds()); ++crowd) {
        ended_ = ended_ || world_.crowd(crowd)->shared_program() != programs_[crowd];
      }
      return ended_ ? warn_of_end() : write_keyframe();
    }
    // A spawn that failed is left out, so that a replay asks for no owner in vain.
    if (deed_.kind != Deed::Kind::spawn || world_.roster().last_id() != last_id_) write_deed();
    if (deed_.kind == Deed::Kind::step) {
      lent_.clear();
      write_check();
    }
    if (runs_agents()) known_ = direct_values();
    if (deed_.kind == Deed::Kind::set) learn_of_set();
  }

  void lend_column(std::size_t crowd, Slot variable) override {
    if (ended_ || lent_.contains({crowd, variable})) return;
    write_direct_changes();
    lent_.insert({crowd, variable});
    known_ = direct_values();
  }

 private:
  bool runs_agents() const {
    using Kind = Deed::Kind;
    return deed_.kind == Kind::step || deed_.kind == Kind::deliver || deed_.kind == Kind::go ||
           deed_.kind == Kind::spawn || deed_.kind == Kind::remove || deed_.kind == Kind::input;
  }

  void warn_of_end() {
    errors_.warning({}, "the recording ends on tick " + std::to_string(checked_tick_) + ", where the charts changed");
  }

  void end() {
    if (std::exchange(ended_, true)) return;
    write_direct_changes();
    write_check();
  }

  // The game can write bound variables and lent columns with no call, so these are compared around each deed.
  Facts direct_values() {
    Facts facts;
    for (std::size_t number = 0; number < world_.crowds(); ++number) {
      Crowd& crowd = *world_.crowd(number);
      for (Slot slot = 0; slot < crowd.program().variables.size(); ++slot) {
        if (!crowd.program().variables[slot].store && !lent_.contains({number, slot})) continue;
        for (const AgentId id : crowd.ids()) facts.push_back({Fact::key_of(id, slot), world_.agent(id).variable(slot)});
      }
    }
    std::sort(facts.begin(), facts.end(), [](const Fact& a, const Fact& b) { return a.key < b.key; });
    return facts;
  }

  void write_direct_changes() {
    Facts values = direct_values();
    for_each_difference(known_, values, [&](const Fact* /*before*/, const Fact* fact) {
      if (fact == nullptr) return;
      out_.number(static_cast<std::uint64_t>(Mark::write));
      out_.number(fact->agent().number);
      out_.name(world_.agent(fact->agent()).program->variables[fact->topic()].name);
      out_.number(fact->value);
    });
    known_ = std::move(values);
  }

  void learn_of_set() {
    const Agent agent = world_.agent(deed_.agent);
    const Symbol* symbol = agent.program == nullptr ? nullptr : agent.program->symbols.find_named(deed_.name);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::variable) return;
    const std::uint64_t key = Fact::key_of(deed_.agent, symbol->index);
    const auto fact =
        std::partition_point(known_.begin(), known_.end(), [&](const Fact& other) { return other.key < key; });
    if (fact != known_.end() && fact->key == key) fact->value = agent.variable(symbol->index);
  }

  void write_keyframe() {
    const Result<Save> save = save_world(world_);
    for (const Diagnostic& error : save.diagnostics()) errors_.error(Place{}, error.message);
    out_.number(static_cast<std::uint64_t>(Deed::Kind::restore));
    out_.blob(save ? save.value().bytes() : "");
    lent_.clear();
    known_.clear();
    write_direct_changes();
    write_check();
  }

  void write_check() {
    checked_tick_ = world_.clock().tick;
    out_.number(static_cast<std::uint64_t>(Mark::check));
    out_.fixed(WorldHash{world_}.total());
    if (!options_.agents) return;
    const std::size_t known_texts = census_.texts().size();
    Facts facts = census_.take(world_);
    out_.names({census_.texts().begin() + static_cast<std::ptrdiff_t>(known_texts), census_.texts().end()});
    AgentId agent;
    for_each_difference(facts_, facts, [&](const Fact* before, const Fact* after) {
      const Fact& fact = after != nullptr ? *after : *before;
      out_.number(std::uint64_t{fact.topic()} + 1);
      out_.number(fact.agent().number - std::exchange(agent, fact.agent()).number);
      out_.number(after != nullptr ? std::uint64_t{fact.value} + 1 : 0);
    });
    out_.number(0);
    facts_ = std::move(facts);
  }

  void write_value(const Value& value) {
    out_.number(value.index());
    if (const auto* whole = std::get_if<std::int32_t>(&value)) out_.number(static_cast<Word>(*whole));
    if (const auto* real = std::get_if<float>(&value)) out_.number(portable(Type::real, std::bit_cast<Word>(*real)));
    if (const auto* truth = std::get_if<bool>(&value)) out_.number(*truth ? 1 : 0);
    if (const auto* agent = std::get_if<AgentId>(&value)) out_.number(agent->number);
    if (const auto* option = std::get_if<std::string_view>(&value)) out_.name(*option);
  }

  void write_deed() {
    using Kind = Deed::Kind;
    out_.number(static_cast<std::uint64_t>(deed_.kind));
    if (deed_.kind == Kind::step || deed_.kind == Kind::deliver) return;
    out_.number(deed_.agent.number);
    out_.name(deed_.name == Name{""} ? "" : deed_.name.name());
    if (deed_.kind == Kind::send || deed_.kind == Kind::cancel) {
      out_.fixed(std::bit_cast<std::uint64_t>(deed_.mail.after.count));
      mail_.write({.events = deed_.events, .sender = deed_.mail.from, .payload = &deed_.mail.with}, out_, errors_);
    } else if (deed_.kind == Kind::set) {
      write_value(deed_.value);
    } else if (deed_.kind == Kind::input) {
      for (const std::string_view cell : {deed_.input.agent, deed_.input.event, deed_.input.value, deed_.input.action})
        out_.name(cell);
    } else if (deed_.kind == Kind::spawn) {
      write_spawn();
    }
  }

  void write_spawn() {
    std::size_t earlier_namesakes = 0;
    for (std::size_t crowd = 0; crowd < world_.crowd_of(*deed_.program); ++crowd) {
      earlier_namesakes += same_name(world_.crowd(crowd)->program().name, deed_.program->name) ? 1U : 0U;
    }
    out_.name(deed_.program->name);
    out_.number(earlier_namesakes);
    out_.name(deed_.start->entry);
    out_.number(deed_.start->starts.size());
    for (const Variable& start : deed_.start->starts) {
      out_.name(start.name);
      write_value(start.value);
    }
    out_.number(dowry_.size());
    for (const auto& [name, word] : dowry_) {
      out_.name(name);
      out_.number(word);
    }
  }

  WorldRuntime& world_;
  RecordingOptions options_;
  Clock start_;
  MailFormat mail_;
  ByteWriter out_;
  Diagnostics errors_;
  bool ended_ = false;

  Deed deed_;  // the one under way
  std::uint32_t last_id_ = 0;
  std::vector<std::pair<std::string_view, Word>> dowry_;  // the bound values that a new owner brings
  std::vector<std::shared_ptr<const Program>> programs_;  // before a restore
  std::int64_t checked_tick_ = 0;
  std::set<std::pair<std::size_t, Slot>> lent_;
  Facts known_;  // of the direct values, with slots for topics
  Census census_;
  Facts facts_;  // at the last check
};

}  // namespace
}  // namespace detail

void World::start_recording(const RecordingOptions& options) {
  runtime_->require_idle();
  runtime_->swap_witness(std::make_unique<detail::Recorder>(*runtime_, options));
}

Result<Save> World::stop_recording() {
  runtime_->require_idle();
  const std::unique_ptr<detail::Witness> recorder = runtime_->swap_witness(nullptr);
  detail::require(recorder != nullptr, "stop_recording needs a start_recording before it");
  return static_cast<detail::Recorder&>(*recorder).finish();
}

}  // namespace stance
