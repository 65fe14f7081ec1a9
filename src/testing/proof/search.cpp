#include "testing/proof/search.hpp"

#include <algorithm>

#include "testing/proof/growth.hpp"

namespace stance::detail {

Search::Search(RepeatableWorld& world, const ProofOptions& options, std::vector<Range> inputs,
               const std::vector<const Watch*>& watches)
    : repeatable_(world),
      world_(world.world()),
      options_(options),
      codec_(world_, find_time_limits(world_, watches)),
      explorer_(world, codec_, std::move(inputs), watches) {
  if (!options.no_dead_ends) return;
  world_.observers().add([this](const Record& record) { std::erase(staying_, record.agent); }, Record::Type::change);
}

std::int64_t Search::tick_of(std::uint32_t state) const {
  return std::upper_bound(first_states_.begin(), first_states_.end(), state) - first_states_.begin() - 1;
}

void Search::run(const std::function<bool(std::uint32_t)>& on_new_state) {
  on_new_state_ = &on_new_state;
  first_states_ = {0};
  has_ended_ = explorer_.explore({}, 0, visit_);
  for (expanding_ = 0; has_ended_ && expanding_ < states_.size(); ++expanding_) {
    if (expanding_ == first_states_.back()) first_states_.push_back(states_.size());
    has_ended_ = expand(expanding_);
  }
  has_sampled_floats_ = explorer_.chance().sampled_floats > 0;
  has_sampled_ints_ = explorer_.chance().sampled_ints > 0;
}

bool Search::expand(std::uint32_t state) {
  const auto next_tick = static_cast<std::int64_t>(first_states_.size() - 1);
  if (!options_.no_dead_ends) return explorer_.explore(states_[state], next_tick, visit_);
  const auto samples = [&] { return explorer_.chance().sampled_floats + explorer_.chance().sampled_ints; };
  const std::uint64_t earlier_samples = samples();
  codec_.decode(states_[state], next_tick - 1);
  list_running_agents();
  successors_.clear();
  if (!explorer_.explore(states_[state], next_tick, visit_)) return false;
  if (samples() > earlier_samples) staying_.clear();  // A draw that was not tried might move any of them.
  std::sort(successors_.begin(), successors_.end());
  successors_.erase(std::unique(successors_.begin(), successors_.end()), successors_.end());
  dead_ends_.add_state(successors_, staying_);
  return true;
}

void Search::list_running_agents() {
  const AgentDirectory& directory = world_.agents.directory;
  staying_.clear();
  directory.everyone().for_each([&](AgentId id) {
    const auto is_or_has_it = [&](const std::string& name) {
      const std::uint32_t group = directory.find_group(name);
      return group != missing ? directory.groups()[group].contains(id) : directory.find(name) == id;
    };
    if (directory.locate(id)->status == Status::running &&
        std::none_of(options_.except.begin(), options_.except.end(), is_or_has_it))
      staying_.push_back(id);
    return true;
  });
}

std::uint32_t Search::visit() {
  const std::string_view bytes = codec_.encode();
  const std::uint32_t state = states_.find(bytes);
  const bool is_new = state == states_.size();
  if (repeatable_.error()) {
    error_ = repeatable_.error();
    error_parent_ = expanding_;
    return missing;
  }
  if (!is_within_limits(is_new, bytes.size())) return missing;
  if (options_.no_dead_ends) successors_.push_back(state);
  if (!is_new) return state;
  states_.add(bytes);
  parents_.push_back(expanding_);
  return (*on_new_state_)(state) ? state : missing;
}

bool Search::is_within_limits(bool adds_state, std::size_t state_bytes) {
  // Many runs can lead to few states, so the work has a limit of its own.
  const std::uint64_t most_ticks = 32 * std::uint64_t{options_.max_states} + 2 * DrawEnumerator::most_results;
  if (adds_state && states_.size() >= options_.max_states) {
    limit_ = "The search has reached its limit of " + with_commas(options_.max_states) + " states (max-states).";
  } else if (++ticks_run_ > most_ticks) {
    limit_ = "The search has run " + with_commas(most_ticks) + " ticks, which is all that its limit on states allows.";
  }
  constexpr std::size_t bytes_between_checks = std::size_t{1} << 16;
  bytes_since_check_ += state_bytes + sizeof(std::uint64_t);
  if (bytes_since_check_ < bytes_between_checks) return limit_.empty();
  bytes_since_check_ = 0;
  const std::size_t bytes = states_.bytes() + codec_.bytes() + explorer_.bytes() + dead_ends_.bytes() +
                            parents_.size() * sizeof(std::uint32_t) + bytes_of(first_states_) + bytes_of(successors_);
  if (bytes > options_.max_bytes) {
    limit_ = "The search has reached its limit of " + with_commas(options_.max_bytes >> 20U) + " MiB of memory.";
  } else if (options_.progress && !options_.progress(states_.size(), options_.max_states)) {
    limit_ = "The search was interrupted.";
  }
  return limit_.empty();
}

std::vector<std::string> Search::describe_limits() {
  std::vector<std::string> sentences;
  if (has_sampled_floats_)
    sentences.emplace_back("A random() of floats cannot be searched whole, so only five of its values were tried.");
  if (has_sampled_ints_) {
    sentences.push_back("A random() has over " + with_commas(DrawEnumerator::most_results) +
                        " values, so only five of them were tried.");
  }
  if (limit_.empty()) return sentences;
  sentences.push_back(limit_);
  if (states_.size() < 2) return sentences;

  constexpr std::size_t most_bytes = 1'000'000;
  const std::uint64_t last = states_.size() - 1;
  const std::uint64_t steps = std::clamp<std::uint64_t>(most_bytes / states_[size() - 1].size(), 2, 4'000);
  GrowthSurvey survey;
  for (std::uint64_t step = 0; step <= steps; ++step) {
    const auto state = static_cast<std::uint32_t>(last * step / steps);
    codec_.decode(states_[state], codec_.limited_tick(tick_of(state)));
    survey.add(world_, 2 * step > steps);
  }
  for (std::string& finding : survey.findings()) sentences.push_back(std::move(finding));
  return sentences;
}

void Search::add_way_to(std::uint32_t state, TestSheet& sheet) {
  std::vector<std::uint32_t> way{state};
  for (state = state == missing ? error_parent_ : parents_[state]; state != missing; state = parents_[state])
    way.push_back(state);
  std::reverse(way.begin(), way.end());
  explorer_.chance().note_names();
  repeatable_.forget_reports();
  for (std::size_t tick = 0; tick < way.size(); ++tick) {
    explorer_.explore(tick == 0 ? "" : states_[way[tick - 1]], static_cast<std::int64_t>(tick), [&] {
      const std::uint32_t found = repeatable_.error() ? missing : states_.find(codec_.encode());
      return found == way[tick] ? missing : found;
    });
    add_last_run(static_cast<std::int64_t>(tick), sheet);
  }
}

void Search::add_last_run(std::int64_t tick, TestSheet& sheet) {
  const std::string at = std::to_string(tick);
  for (const std::uint32_t row : explorer_.rows()) {
    const InputDraft& input = tables_of(world_.drafts.back()->draft).inputs[row];
    sheet.rows.push_back({at, input.agent.text, input.event.text, input.value.text});
  }
  const std::size_t first_row = sheet.rows.size();
  for (const DrawEnumerator::Draw& draw : explorer_.chance().draws()) {
    const std::string text = draw_text(static_cast<std::uint32_t>(draw.first), static_cast<std::uint32_t>(draw.last));
    const bool has_row = sheet.rows.size() > first_row && sheet.rows.back().agent == draw.agent;
    if (has_row && sheet.rows.back().draws.size() < limits::cell_bytes / 2) {
      sheet.rows.back().draws += ", " + text;
    } else {
      sheet.rows.push_back({.at = at, .agent = draw.agent, .draws = text});
    }
  }
}

}  // namespace stance::detail
