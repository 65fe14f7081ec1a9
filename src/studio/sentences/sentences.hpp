// Defines the sentences that explain a trace. Both `--why` and the inspector's page show these sentences.
//
// A step is one entry in an agent's "why" list, such as [3, "n", 4, 5]: row 3 failed its `if`, which read 4 and 5.
// Steps that differ only in their values share one Sentence, which has placeholders for the values. So a page stores
// each sentence once, however long the run is. why.cpp and the page's sentences.js only fill in the placeholders.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stance::studio {

/// A piece of a sentence that has one style. Its text is never read as markup.
struct Span {
  enum class Font { plain, bold, code, quote };

  /// How the value of a step's field is shown in place of `text`.
  enum class Placeholder {
    none,
    value,           ///< The value itself.
    state_path,      ///< The value is the index of a state.
    sender_name,     ///< The value is the id of an agent, or 0 for the game.
    recipient_name,  ///< The value is the id of an agent, or 0 for none.
    time_until,      ///< The value is a tick. It is shown as the time from now, such as "2 ticks (0.20s)".
    tick,            ///< The value is a tick. It is shown as "tick 5".
    tick_before,    ///< The value is a number of ticks. It is shown as the tick that was so long ago, such as "tick 5".
    tick_after,     ///< The value is a number of ticks. It is shown as the tick that is so far ahead.
    variable_name,  ///< The value is the index of a variable.
    variable_value,  ///< The same. It is shown as the next field or, without one, as the value at the end of the tick.
  };

  std::string text{};
  Font font = Font::plain;
  Placeholder placeholder = Placeholder::none;
  std::size_t field = 0;  ///< The placeholder's index in the step.
  std::string tooltip{};  ///< The whole text, if `text` was shortened.
};

using Phrase = std::vector<Span>;

struct Sentence {
  /// Selects the colour and the symbol in front of the sentence. A `note` is about something other than a row.
  enum class Kind { note, ran, chosen, failed, skipped, waiting };

  /// A name that the row's `if` or one of its weights read, and the index of its value in the step.
  struct Term {
    std::string name;
    std::size_t field = 0;
  };

  /// One choice of the row's `to`.
  struct Weight {
    std::string to;
    std::optional<std::size_t> field{};  ///< There is none if the row could not go there, so that it took no weight.
    bool is_greatest = false;            ///< It is the winner of a `best`.
    std::vector<Term> terms{};
  };

  Kind kind = Kind::note;
  std::string symbol;
  Phrase words;
  std::vector<Term> terms{};      ///< These are shown after the words, as "name = value".
  std::vector<Weight> weights{};  ///< These are shown last, each on a line of its own.
};

inline constexpr std::string_view idle_notice = "No row was due, and no mail came.";
inline constexpr std::string_view finished_notice = "It has finished, so nothing more runs.";
inline constexpr std::string_view stopped_notice = "It never settled and was stopped, so nothing more runs.";
inline constexpr std::string_view full_notice = "It could keep no more messages and was stopped, so nothing more runs.";
inline constexpr std::string_view greatest_note = "greatest";
inline constexpr std::string_view no_choice_note = "cannot be taken";

/// Returns the sentence for a step of an agent that runs `chart`. The result must depend only on `sentence_key(step)`.
Sentence sentence_of(const nlohmann::json& step, const nlohmann::json& chart);

/// Returns a key that is equal for steps that share a sentence. It holds the step's kind or the row's index and
/// verdict, which values are null or are fields, and the number in any inner list. sentences.js computes the same key.
std::string sentence_key(const nlohmann::json& step);

/// Removes the steps that would tell the reader nothing from one entry of a "why" list: a tick, followed by its steps.
void remove_redundant_steps(nlohmann::json& entry);

/// Returns ", because ...", which says why a row was taken. It is empty if the row has no event, timer or `if`.
Phrase reason_of(const nlohmann::json& row);

/// Returns the sentence that says what a row would do if its event came.
Phrase listening_sentence(const nlohmann::json& row);

/// Why a row never fired.
struct NeverFired {
  std::size_t row = 0;
  Phrase words;
  /// The entry of the chart's "misses" for the tick on which the row came nearest to firing, if it was ever due:
  /// [row, verdict, the part that was false or the row that won, tick, agent's id, agent's name].
  const nlohmann::json* miss = nullptr;
};

/// Returns each row of the chart that never fired. The words are empty if an old trace does not tell the cause.
std::vector<NeverFired> rows_that_never_fired(const nlohmann::json& chart);

/// Returns the sentence for an entry of a trace's "undelivered" list that is still under way. Its placeholders are
/// filled in from that entry.
Phrase under_way_sentence(const nlohmann::json& letter);

}  // namespace stance::studio
