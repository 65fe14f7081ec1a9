// Writes a run as a table for people to read. Each line has a time, an agent, and what the agent did.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "agent_names.hpp"
#include "console.hpp"
#include "debug/world_details.hpp"
#include "text.hpp"
#include "text_status.hpp"
#include "transcript.hpp"

namespace stance::cli {
namespace {

constexpr std::size_t max_lines = 50;   // A tick with more lines is shown as a sample and a summary.
constexpr std::size_t busy_sample = 4;  // The number of lines in that sample.

struct Line {
  std::int64_t tick;
  AgentId agent;
  Record::Type type;
  // Both are already printable.
  std::string who;
  std::string text;
};

// Counts the records of one tick by their type.
struct RecordCounts {
  std::uint64_t entries = 0;
  std::uint64_t says = 0;
  std::uint64_t calls = 0;
  std::uint64_t letters = 0;
  std::uint64_t spawns = 0;
  std::uint64_t removals = 0;

  // Returns false for a type of record that the text format does not show.
  bool count(Record::Type type) {
    switch (type) {
      case Record::Type::enter: ++entries; return true;
      case Record::Type::say: ++says; return true;
      case Record::Type::call: ++calls; return true;
      case Record::Type::receive: ++letters; return true;
      case Record::Type::spawn: ++spawns; return true;
      case Record::Type::remove: ++removals; return true;
      default: return false;
    }
  }

  std::string summary() const {
    std::string text;
    const auto add = [&](std::uint64_t count, std::string_view noun, std::string_view verb) {
      if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", counted(count, noun), verb);
    };
    add(entries, "state", "entered");
    add(says, "line", "said");
    add(calls, "call", "made");
    add(letters, "letter", "received");
    add(spawns, "agent", "spawned");
    add(removals, "agent", "removed");
    return text;
  }
};

// Mail sent without a value carries the int 0, which is not worth showing.
std::optional<Value> value_of(const Message& message) {
  if (const auto number = message.get<std::int32_t>(); number.value_or(0) != 0) return *number;
  if (const auto number = message.get<float>()) return *number;
  if (const auto truth = message.get<bool>()) return *truth;
  if (const auto agent = message.get<AgentId>()) return *agent;
  return std::nullopt;
}

Style line_style(Record::Type type) {
  switch (type) {
    case Record::Type::say: return Style::plain;
    case Record::Type::enter: return Style::bold;
    case Record::Type::receive: return Style::cyan;
    case Record::Type::spawn: return Style::green;
    case Record::Type::remove: return Style::red;
    default: return Style::dim;
  }
}

class TextTranscript final : public Transcript {
 public:
  TextTranscript(const World& world, Console& console, std::int64_t ticks)
      : world_(world), names_(world), console_(console), stream_(console.output()), ticks_(ticks) {}

  void record(const Record& record) override {
    // A step first delivers the mail of the last tick's newcomers, which still has that tick's number.
    if (!lines_.empty() && lines_.back().tick != record.tick) write_pending();
    if (!counts_.count(record.type) || lines_.size() > max_lines) return;
    Line line{record.tick, record.agent, record.type, names_.of(record.agent), describe(record)};
    if (!lines_.empty() && enters_child(lines_.back(), line)) lines_.pop_back();
    lines_.push_back(std::move(line));
  }

  void removed(AgentId agent) override { names_.note_removal(agent); }

  void write_pending() override {
    // The first call comes before any step, but after a save has set the clock.
    if (!last_tick_) last_tick_ = world_.tick() + std::min(ticks_, INT64_MAX - world_.tick());
    if (lines_.empty()) return;
    if (std::exchange(after_status_, false)) console_.write("\n");
    if (name_width_ == 0) write_heading(*last_tick_);

    const bool busy = lines_.size() > max_lines;
    if (busy) lines_.resize(busy_sample);
    for (const Line& line : lines_) make_room_for(line.who);
    std::string when = time_columns(std::to_string(lines_[0].tick), seconds(lines_[0].tick));
    const std::string blank(when.size(), ' ');
    when = stream_.styled(Style::dim, when);
    for (const Line& line : lines_) write_line(std::exchange(when, blank), line);
    if (busy) {
      console_.write(blank + "  " + stream_.styled(Style::dim, "… in all, " + counts_.summary()) + "\n");
      has_omitted_ = true;
    }
    lines_.clear();
    counts_ = {};
  }

  void agents_changed() override {
    if (name_width_ > 0) update_name_width();
  }

  void status(std::span<const Variable> shared, std::span<const AgentId> agents) override {
    if (!write_status(world_, names_, shared, agents, console_)) has_omitted_ = true;
    after_status_ = true;
  }

  void finish() override {
    if (has_omitted_) console_.write("\nSome of this run was left out (…). Use --format jsonl to get all of it.\n");
  }

 private:
  static bool enters_child(const Line& earlier, const Line& later) {
    return earlier.type == Record::Type::enter && later.type == Record::Type::enter && earlier.agent == later.agent &&
           later.text.starts_with(earlier.text + '/');
  }

  std::string describe(const Record& record) const {
    switch (record.type) {
      case Record::Type::enter: return "→ " + printable(record.state);
      case Record::Type::call: return describe_call(record);
      case Record::Type::receive: return describe_mail(record.agent, *record.message);
      case Record::Type::spawn: return "is spawned" + (record.by ? " by " + names_.of(record.by) : "");
      case Record::Type::remove: return "is removed";
      default: return '"' + printable(record.text) + '"';
    }
  }

  std::string describe_call(const Record& record) const {
    std::vector<std::string> arguments;
    for (const Value& argument : record.args) arguments.push_back(names_.text(argument));
    return fmt::format("calls {}({})", printable(record.name), fmt::join(arguments, ", "));
  }

  std::string describe_mail(AgentId recipient, const Message& message) const {
    std::string events;
    for (const Event& event : message.events()) events += (events.empty() ? "" : "+") + printable(event.name());
    std::string text = "gets " + events;
    if (const auto value = value_of(message)) text += " with " + names_.text(*value);
    std::string_view separator = " with ";
    for (const Variable& field : detail::fields_of(world_, recipient, message))
      text += fmt::format("{}{} = {}", std::exchange(separator, ", "), printable(field.name), names_.text(field.value));
    if (message.sender()) text += " from " + names_.of(message.sender());
    return text;
  }

  // Formats a tick's time, with enough decimals that two ticks never look the same.
  std::string seconds(std::int64_t tick) const {
    const double time = static_cast<double>(tick) / world_.rate();
    const int decimals = static_cast<int>(std::clamp(std::ceil(std::log10(world_.rate())), 1.0, 9.0));
    return time < 1e12 ? fmt::format("{:.{}f}s", time, decimals) : fmt::format("{:.3g}s", time);
  }

  std::string time_columns(std::string_view tick, std::string_view time) const {
    return fmt::format("{:>{}}  {:>{}}", tick, tick_width_, time, time_width_);
  }

  void make_room_for(std::string_view name) { name_width_ = std::clamp(columns(name), name_width_, max_name_width); }

  void update_name_width() {
    for (const AgentId agent : world_.agents()) make_room_for(names_.of(agent));
    // Newcomers with longer numbers make the column wider when they come.
    for (const std::string& row : detail::spawned_rows(world_)) make_room_for(printable(row) + "#99");
  }

  // The heading is written with the first line, because the column widths depend on the agents that have spawned.
  void write_heading(std::int64_t last_tick) {
    name_width_ = 3;
    update_name_width();
    for (const Line& line : lines_) make_room_for(line.who);
    tick_width_ = std::max<std::size_t>(4, std::to_string(last_tick).size());
    time_width_ = std::max<std::size_t>(4, seconds(last_tick).size());
    const std::string heading = fmt::format("{}  {}  what", time_columns("tick", "time"), padded("who", name_width_));
    console_.write(stream_.styled(Style::dim, heading) + "\n");
  }

  void write_line(const std::string& when, const Line& line) {
    const Style style = line_style(line.type);
    const std::string who = padded(line.who, name_width_);
    console_.write(
        fmt::format("{}  {}  {}\n", when, stream_.styled(style_of(line.agent), who), stream_.styled(style, line.text)));
  }

  const World& world_;
  AgentNames names_;
  Console& console_;
  const StreamInfo& stream_;
  std::int64_t ticks_;
  std::optional<std::int64_t> last_tick_;
  std::size_t tick_width_ = 0;
  std::size_t time_width_ = 0;
  std::size_t name_width_ = 0;
  std::vector<Line> lines_;
  RecordCounts counts_;
  bool after_status_ = false;
  bool has_omitted_ = false;
};

}  // namespace

std::unique_ptr<Transcript> text_transcript(const World& world, Console& console, std::int64_t ticks) {
  return std::make_unique<TextTranscript>(world, console, ticks);
}

}  // namespace stance::cli
