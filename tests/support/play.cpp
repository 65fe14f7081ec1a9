#include "support/play.hpp"

#include <sstream>
#include <stdexcept>
#include <utility>

namespace stance::test {
namespace {

void append(std::string& list, std::string_view item, std::string_view separator = " ") {
  if (!list.empty()) list += separator;
  list += item;
}

std::string_view without_first_break(std::string_view text) { return text.substr(text.starts_with('\n') ? 1 : 0); }

std::string to_csv(std::string_view bars) {
  std::string csv = "\"";
  for (std::size_t i = 0; i < bars.size(); ++i) {
    switch (bars[i]) {
      case '|': csv += "\",\""; break;
      case '\n': csv += "\"\n\""; break;
      case '"': csv += "\"\""; break;
      case '\\': csv += bars.at(++i) == 'n' ? '\n' : bars[i]; break;
      default: csv += bars[i];
    }
  }
  return csv + "\"\n";
}

template <class T>
void throw_if_refused(const Result<T>& result) {
  if (!result) throw std::runtime_error("refused:\n" + to_string(result.diagnostics()));
}

Draft accepted(const Result<Draft>& draft) {
  throw_if_refused(draft);
  return draft.value();
}

}  // namespace

BarSheets hero(std::string_view rows) {
  return {{"hero.csv", "state|on|if|do|to|kind\n" + std::string{without_first_break(rows)}}};
}

std::string csv_of(const BarSheet& sheet) { return to_csv(without_first_break(sheet.text)); }

Result<Draft> read(const BarSheets& sheets) {
  std::vector<std::string> texts;
  for (const BarSheet& sheet : sheets) texts.push_back(csv_of(sheet));
  std::vector<Sheet> views;
  for (std::size_t i = 0; i < sheets.size(); ++i) views.push_back({sheets[i].file, texts[i]});
  return read_sheets(views);
}

std::vector<Diagnostic> errors_in(const BarSheets& sheets, WorldOptions options) {
  const Result<Draft> draft = read(sheets);
  World world{std::move(options)};
  std::vector<Diagnostic> errors = draft ? world.load(draft.value()).diagnostics() : draft.diagnostics();
  std::erase_if(errors, [](const Diagnostic& diagnostic) { return diagnostic.severity != Severity::error; });
  return errors;
}

Play::Play(const BarSheets& sheets, WorldOptions options) : Play(accepted(read(sheets)), std::move(options)) {}

Play::Play(const Draft& draft, WorldOptions options) : world_(reporting_here(std::move(options))) {
  world_.observe([this](const Record& record) {
    if (std::string text = describe(record); !text.empty()) words_.push_back({record.agent, std::move(text)});
  });
  throw_if_refused(world_.load(draft));
  start_ = take_trace();
}

std::string Play::step(int ticks) {
  std::string trace;
  for (int i = 0; i < ticks; ++i) {
    world_.step();
    if (!words_.empty()) append(trace, "@" + std::to_string(world_.tick()) + " " + take_trace());
  }
  return trace;
}

std::string Play::input(const Input& input) {
  throw_if_refused(world_.input(input));
  return take_trace();
}

std::string Play::states(std::string_view agent) const {
  std::string list;
  for (const std::string_view state : world_.states(find(agent))) append(list, state);
  return list;
}

std::string Play::value(std::string_view variable, std::string_view agent) const {
  for (const Variable& candidate : world_.variables(find(agent))) {
    if (candidate.name == variable) return show(candidate.value);
  }
  throw std::runtime_error("no variable " + std::string{variable});
}

WorldOptions Play::reporting_here(WorldOptions options) {
  options.report = [this](const Diagnostic& diagnostic) { reports_.push_back(diagnostic); };
  return options;
}

AgentId Play::find(std::string_view agent) const {
  const AgentId id = agent.empty() ? AgentId{1} : world_.find(agent);
  if (!id) throw std::runtime_error("no agent " + std::string{agent});
  return id;
}

std::string Play::show(const Value& value) const {
  std::ostringstream text;
  std::visit(
      [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, AgentId>) {
          text << world_.name(content);
        } else {
          text << std::boolalpha << content;
        }
      },
      value);
  return text.str();
}

std::string Play::describe(const Record& record) const {
  std::string list;
  switch (record.type) {
    case Record::Type::enter: return "+" + std::string{record.state};
    case Record::Type::exit: return "-" + std::string{record.state};
    case Record::Type::say: return std::string{record.text};
    case Record::Type::call:
      for (const Value& argument : record.args) append(list, show(argument), ",");
      return std::string{record.name} + "(" + list + ")";
    case Record::Type::receive:
      if (!record.message->sender()) return {};
      for (const Event& event : record.message->events()) append(list, event.name(), "+");
      return "<" + list;
    default: return {};
  }
}

std::string Play::take_trace() {
  const bool several = world_.agents().size() > 1;
  std::string trace;
  for (const Word& word : words_) append(trace, several ? world_.name(word.agent) + ":" + word.text : word.text);
  words_.clear();
  return trace;
}

}  // namespace stance::test
