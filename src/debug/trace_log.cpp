#include "debug/trace_log.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail {

ChartLog& TraceLog::chart(const Program& program) {
  ChartLog*& log = charts_by_source_[program.source.get()];
  if (log != nullptr) return *log;
  log = &charts_.emplace_back(program, charts_.size());
  if (std::exchange(latest_names_, program.world_names) == program.world_names) return *log;
  for (const FieldList& list : latest_names_->field_lists) {
    const auto is_same = [&](const FieldList& known) { return known.tags == list.tags; };
    if (std::none_of(field_lists_.begin(), field_lists_.end(), is_same)) field_lists_.push_back(list);
  }
  return *log;
}

bool TraceLog::may_sample(const ChartLog& chart) const {
  constexpr std::size_t least_per_chart = 3;
  const bool has_room =
      agents_.size() < options_.sample || (chart.sampled < least_per_chart && agents_.size() < 2 * options_.sample);
  return !agents_end_ && (has_room || !options_.follow.empty());
}

AgentLog* TraceLog::add_agent(std::uint32_t id, std::string name,
                              const std::function<bool(std::string_view)>& is_in_group, ChartLog& chart, bool had_log) {
  const auto is_followed = [&](const std::string& wanted) {
    const bool is_member = same_name(wanted, std::string_view{name}.substr(0, name.rfind('#'))) || is_in_group(wanted);
    return same_name(wanted, name) || (is_member && agents_.size() < options_.sample);
  };
  if (agents_end_ ||
      !(had_log || options_.follow.empty() || std::any_of(options_.follow.begin(), options_.follow.end(), is_followed)))
    return nullptr;
  ++chart.sampled;
  add_name(id, name);
  return &agents_.emplace_back(id, std::move(name), chart);
}

void TraceLog::end_tick(AgentLog& log, const Agent& agent, const TickEnd& end) {
  agent_bytes_ -= log.bytes();
  log.end_tick(agent, end);
  agent_bytes_ += log.bytes();
  while (agent_bytes_ + shared_.bytes() > options_.max_bytes / 8 * 7 && !agents_end_) drop_some_detail(end.tick);
}

void TraceLog::note_shared(const SharedVariables& variables, std::uint32_t machine, std::int64_t tick,
                           const ValueWriter& writer) {
  if (shared_end_) return;
  shared_.end_tick(variables, machine, tick, writer);
  if (shared_.bytes() > options_.max_bytes / 4) shared_end_ = tick;
}

// Frees some memory. Starting from the last agent, the agents lose their detail, and after that their timelines. The
// first agent loses nothing. When only it is left, all logs are closed.
void TraceLog::drop_some_detail(std::int64_t tick) {
  const auto others_end = agents_.rend() - 1;
  auto log_to_cut = std::find_if(agents_.rbegin(), others_end, [](const AgentLog& log) { return log.has_detail(); });
  const bool has_detail = log_to_cut != others_end;
  if (!has_detail)
    log_to_cut = std::find_if(agents_.rbegin(), others_end, [](const AgentLog& log) { return log.is_kept(); });
  if (log_to_cut == others_end) {
    agents_end_ = tick;
    for (AgentLog& log : agents_) log.close();
    return;
  }
  agent_bytes_ -= log_to_cut->bytes();
  has_detail ? log_to_cut->drop_detail() : log_to_cut->drop();
  agent_bytes_ += log_to_cut->bytes();
}

void TraceLog::note_tick(std::int64_t tick, double rate) {
  if (!first_) rate_ = rate;
  first_ = std::min(first_.value_or(tick), tick);
  last_ = std::max(last_, tick);
}

void TraceLog::add_name(std::uint32_t id, std::string_view name) {
  constexpr std::size_t most = 20'000;
  if (names_.size() < most) names_.try_emplace(id, name);
}

bool TraceLog::has_room_for_mail(std::int64_t tick) {
  if (mail_bytes_ + undelivered_.size() > options_.max_bytes / 8) mail_end_ = mail_end_.value_or(tick);
  return takes_mail();
}

void TraceLog::add_mail(std::int64_t tick, std::string_view items) {
  if (!has_room_for_mail(tick)) return;
  const std::string letter = json_list(std::to_string(tick) + "," + std::string{items});
  add_item(mail_[tick], letter);
  mail_bytes_ += letter.size() + 1;
}

void TraceLog::add_undelivered(std::int64_t tick, const SentLetter& letter, char fate) {
  if (has_room_for_mail(tick)) add_item(undelivered_, letter.json(fate, tick));
}

void TraceLog::add_pending(SentLetter letter) {
  constexpr std::size_t bytes_of_a_letter = 512;
  if (pending_mail_.size() < options_.max_bytes / bytes_of_a_letter) return pending_mail_.add(std::move(letter));
  ++skipped_sendings_;
}

std::string TraceLog::omissions() const {
  std::string notes;
  const auto note = [&](const std::string& sentence) { add_item(notes, json_text(sentence)); };
  const auto tick = [](std::int64_t number) { return "tick " + with_commas(static_cast<std::uint64_t>(number)); };
  std::size_t all = 0;
  for (const ChartLog& chart : charts_) all += chart.agents;
  const auto kept = static_cast<std::size_t>(
      std::count_if(agents_.begin(), agents_.end(), [](const AgentLog& log) { return log.is_kept(); }));
  const auto without_detail = static_cast<std::size_t>(std::count_if(
      agents_.begin(), agents_.end(), [](const AgentLog& log) { return log.is_kept() && !log.has_detail(); }));
  if (has_partial_counts_) {
    note("While the world had more than " + with_commas(limits::fully_traced_agents) +
         " agents, populations and counts of rows cover only those that were followed, and those that they reached. To "
         "count all, run again with --stats.");
  } else if (kept < all) {
    note("Timelines and mail are for " + with_commas(kept) + " of " + counted(all, "agent") +
         "; populations and counts of rows cover all. To see another, run again and follow it.");
  }
  if (without_detail > 0)
    note("To keep the size down, " + counted(without_detail, "timeline") +
         " came without variables and reasons. To get them for one, run again and follow it.");
  if (agents_end_)
    note("To keep the size down, timelines end on " + tick(*agents_end_) + ". Record a shorter run to see later ones.");
  if (mail_end_) note("To keep the size down, mail ends on " + tick(*mail_end_) + ".");
  if (shared_end_) note("To keep the size down, shared variables end on " + tick(*shared_end_) + ".");
  if (skipped_letters_ > 0)
    note("Of the mail to large groups, " + with_commas(skipped_letters_) +
         " deliveries to agents with no timeline are left out.");
  if (skipped_sendings_ > 0)
    note("Too much mail was under way at once, so " + counted(static_cast<std::size_t>(skipped_sendings_), "sending") +
         " could not be kept.");
  if (first_rewind_)
    note("The game went back in time at " + tick(*first_rewind_) + ". The ticks here count on from there.");
  return notes;
}

std::string TraceLog::json() const {
  std::string charts;
  for (const ChartLog& chart : charts_) add_item(charts, chart.json(last_));
  std::string mail;
  for (const auto& [tick, letters] : mail_) add_item(mail, letters);
  std::string undelivered = undelivered_;
  if (takes_mail()) pending_mail_.append_json(undelivered);
  JsonObject names;
  for (const auto& [id, name] : names_) names.add_text(std::to_string(id), name);
  JsonObject trace;
  trace.add_number("stance_trace", 2).add_text("title", options_.title).add("rate", json_real(rate_));
  trace.add_number("first", first_.value_or(0)).add_number("last", last_).add_list("left_out", omissions());
  if (const std::string shared = shared_.json(); !shared.empty()) trace.add_list("shared", shared);
  // The logs of the agents are most of a trace, so they are copied only once.
  std::string json = trace.add_list("charts", charts).unclosed_json() + R"(,"agents":[)";
  const std::string rest =
      R"(],"mail":[)" + mail + R"(],"undelivered":[)" + undelivered + R"(],"names":)" + names.json();
  constexpr std::size_t bytes_of_a_heading = 1024;
  json.reserve(json.size() + agent_bytes_ + agents_.size() * bytes_of_a_heading + rest.size());
  for (const AgentLog& agent : agents_) {
    if (!agent.is_kept()) continue;
    if (json.back() != '[') json += ',';
    agent.append_json(json);
  }
  json.append(rest).append("}\n");
  return json;
}

}  // namespace stance::detail
