#include "persist/arrivals.hpp"

#include <unordered_set>

#include "persist/migration.hpp"
#include "world/loading.hpp"

namespace stance::detail {
namespace {

class ArrivalsReader {
 public:
  ArrivalsReader(WorldRuntime& world, const Save& save, const std::vector<Role>& roles, Diagnostics& errors)
      : world_(world), roles_(roles), in_(save, SaveKind::agents, world.clock().rate, errors) {
    arrivals_.clock = world.clock();
    arrivals_.clock.now = static_cast<double>(arrivals_.clock.tick = save.tick());
  }

  std::optional<Arrivals> read() {
    if (world_.stats.halted) in_.refuse("this world has halted");
    for (std::uint32_t left = in_.count(); left > 0 && !in_.failed(); --left) read_chart();
    for (std::uint32_t left = in_.count(least_agent_bytes); left > 0 && !in_.failed(); --left) read_agent();
    for (std::uint32_t left = in_.count(6); left > 0 && !in_.failed(); --left) read_letter();
    for (std::uint32_t left = in_.count(2); left > 0; --left) {
      const std::uint32_t id = in_.word();
      arrivals_.names[id] = in_.blob();
    }
    if (!in_.failed()) check_limits();
    return in_.finish() ? std::optional{std::move(arrivals_)} : std::nullopt;
  }

 private:
  // The world's own version of a chart comes first, since it may have been reloaded.
  std::shared_ptr<const Program> find_chart(std::string_view name, std::uint32_t earlier_of_name) const {
    if (const Crowd* crowd = world_.agents.crowd(world_.agents.find_crowd(name, earlier_of_name)))
      return crowd->shared_program();
    for (const Role& role : roles_) {
      const std::shared_ptr<const Program>& program = data_of(role).program;
      if (same_name(program->name, name) && world_.agents.crowd_of(*program) == missing) return program;
    }
    return nullptr;
  }

  bool has_role(const Program& chart) const {
    const auto gives_owners = [&](const Role& role) {
      const Program& other = *data_of(role).program;
      return other.has_owner && same_name(other.name, chart.name) && have_same_owner(other, chart);
    };
    return std::any_of(roles_.begin(), roles_.end(), gives_owners) ||
           std::any_of(world_.roles.begin(), world_.roles.end(), gives_owners);
  }

  void read_chart() {
    ChartSchema schema = read_chart_schema(in_);
    std::shared_ptr<const Program> program = find_chart(schema.name, in_.word());
    if (program == nullptr) {
      in_.refuse("this world has no chart " + quoted(schema.name) + "; load its sheet, or give insert a Role for it");
    }
    if (in_.failed() || !in_.expect(programs_.insert(program.get()).second, "a chart is there twice")) return;
    if (Migration{schema, *program, Origin::save}.is_unrelated()) {
      in_.refuse("the saved chart " + quoted(schema.name) + " has no state or variable in common with the one here");
    }
    if (program->has_owner && !has_role(*program)) {
      in_.refuse("the agents of the chart " + quoted(schema.name) + " need owners; give insert a Role for it");
    }
    arrivals_.charts.push_back({std::move(schema), std::move(program)});
  }

  void read_agent() {
    const std::uint32_t id = in_.word();
    const bool is_new = arrivals_.agent_indices.emplace(id, size_of(arrivals_.agents)).second;
    in_.expect(id != 0 && is_new, "an agent is there twice");
    Arrivals::Agent& agent = arrivals_.agents.emplace_back();
    agent.chart = in_.index(arrivals_.charts.size());
    agent.name = in_.blob();
    agent.is_to_be_removed = in_.flag();
    agent.groups.resize(in_.count(8));
    for (std::uint64_t& key : agent.groups) key = in_.fixed();
    if (in_.failed()) return;
    read_saved_agent(arrivals_.charts[agent.chart].schema, arrivals_.clock, world_.payload_types, in_, agent.saved);
    in_.expect(agent.saved.status != Status::absent, "an agent has not started");
    if (!in_.failed()) check_names(agent);
  }

  void check_names(const Arrivals::Agent& agent) {
    if (!agent.name.empty() && (directory_.is_taken(agent.name) || same_name(agent.name, "all") ||
                                !agent_names_.insert(hash_name(agent.name)).second)) {
      const bool is_numbered = split_agent_name(agent.name).first != agent.name;
      const bool has_zone = agent.name.find('@') != std::string_view::npos;
      in_.refuse(quoted(agent.name) + " is in this world already" +
                 (is_numbered && !has_zone ? "; give each world a name of its own with the option 'zone'" : ""));
    }
    if (directory_.could_give_name(agent.name)) {
      in_.refuse(quoted(agent.name) + " comes from an earlier world that had the same zone as this one; restore that " +
                 "world from its save, or give this one another zone");
    }
    for (const std::uint64_t key : agent.groups) {
      if (const AgentId other = directory_.find(key)) {
        in_.refuse("an agent that arrives is in the group " + quoted(world_.name_of(other)) +
                   ", but an agent has that name here");
      }
    }
  }

  void read_letter() {
    Arrivals::Letter& letter = arrivals_.letters.emplace_back();
    letter.wait = static_cast<std::int64_t>(in_.number(std::uint64_t{1} << 54U)) + postponed_wait;
    letter.to = {in_.word()};
    if (!letter.to) letter.name = in_.blob();
    const IncomingMessage message = mail_.read(in_);
    letter.message = KeptMessage::of(message, std::make_shared<OwnedEvents>(message.events), never);
    std::uint32_t weight = 1;
    if (letter.to) {
      in_.expect(arrivals_.agent_indices.contains(letter.to.number), "a letter is for no agent");
    } else if (!directory_.find(letter.name)) {
      const std::uint32_t group = directory_.find_group(letter.name);
      if (group == missing)
        return in_.refuse("this letter is for " + quoted(letter.name) + ", who is not in this world");
      weight = std::max(directory_.groups()[group].size() + size_of(arrivals_.agents), 1U);
    }
    letters_ += weight;
  }

  void check_limits() {
    const WorldOptions& options = world_.options;
    if (directory_.everyone().size() + arrivals_.agents.size() > options.max_agents)
      in_.refuse("too many agents: the limit is " + with_commas(options.max_agents) + " (max_agents)");
    if (arrivals_.agents.size() + arrivals_.names.size() > directory_.ids_left())
      in_.refuse("this world has given out all of its four billion ids");
    if (world_.mail.pending() + letters_ > options.max_letters)
      in_.refuse("too much mail: the limit is " + with_commas(options.max_letters) + " letters (max_letters)");
    const auto is_new = [&](const Program* chart) { return world_.agents.crowd_of(*chart) == missing; };
    const auto new_charts = static_cast<std::size_t>(std::count_if(programs_.begin(), programs_.end(), is_new));
    if (world_.agents.crowds.size() + new_charts > limits::running_charts)
      in_.refuse("too many charts in one world: the limit is " + with_commas(limits::running_charts));
    std::uint64_t bytes = 0;
    for (const Arrivals::Agent& agent : arrivals_.agents) bytes += agent_bytes(*arrivals_.charts[agent.chart].program);
    if (bytes == 0) return;
    for (const Crowd& crowd : world_.agents.crowds) bytes += crowd.size() * agent_bytes(crowd.program());
    if (bytes > options.max_agent_bytes) in_.refuse(too_much_memory(options.max_agent_bytes));
  }

  WorldRuntime& world_;
  const AgentDirectory& directory_ = world_.agents.directory;
  const std::vector<Role>& roles_;
  SaveReader in_;
  MailFormat mail_{world_.payload_types};
  Arrivals arrivals_;
  std::uint64_t letters_ = 0;  // A letter to a group counts once for each member.
  std::unordered_set<const Program*> programs_;
  std::unordered_set<std::uint64_t> agent_names_;
};

}  // namespace

std::optional<Arrivals> read_arrivals(WorldRuntime& world, const Save& save, const std::vector<Role>& roles,
                                      Diagnostics& errors) {
  return ArrivalsReader{world, save, roles, errors}.read();
}

}  // namespace stance::detail
