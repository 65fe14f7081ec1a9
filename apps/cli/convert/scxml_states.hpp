// Finds the `kind` and `to` cells with which a sheet enters and leaves the same states as an SCXML chart.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "base/diagnostics.hpp"
#include "import/scxml_draft.hpp"

namespace stance::cli {

class ScxmlStates {
 public:
  struct State {
    std::string id;
    detail::Cell path;
    std::size_t parent = 0;
    bool is_parallel = false;
    bool is_final = false;
    bool has_history = false;
    bool has_actions = false;  // It has an <onentry> or an <onexit>.
    std::size_t initial = 0;   // the child in which it starts, unless it is parallel
    std::vector<std::size_t> children{};
    std::vector<const detail::RuleDraft*> rules{};
  };

  /// Reports the ids and the initial transitions that a sheet cannot have.
  ScxmlStates(const detail::ChartDraft& chart, detail::Diagnostics& found);

  /// Returns the states in document order. The first is the whole chart.
  const std::vector<State>& all() const { return states_; }
  /// Returns the `to` cell for a transition of the state `source`, and reports it if no cell has the same meaning.
  std::string target_cell(std::size_t source, const detail::RuleDraft& rule) const;

 private:
  void add_state(const detail::RuleDraft& rule);
  void set_initial(const detail::InitialDraft& initial);
  bool contains(std::size_t ancestor, std::size_t state) const;
  std::size_t child_towards(std::size_t ancestor, std::size_t state) const;
  bool starts_in(std::size_t ancestor, const std::vector<detail::Cell>& targets) const;
  bool restart_is_harmless(std::size_t outermost, std::size_t target) const;

  detail::Diagnostics& found_;
  std::vector<State> states_;
  std::unordered_map<std::string, std::size_t> indices_;  // by id
  std::unordered_map<std::string, const detail::HistoryDraft*> histories_;
};

}  // namespace stance::cli
