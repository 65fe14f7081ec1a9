// Reads SCXML's executable content: the elements inside <onentry>, <onexit> and <transition>.
#pragma once

#include <string>
#include <vector>

#include "import/files/scxml/translator.hpp"

namespace stance::detail::scxml {

/// Reads the actions inside `block`, and reports their errors to the document.
std::vector<ContentDraft> read_content(Element block, const Document& document, const DataModel& data,
                                       Translator& translator);

/// Warns if the name of an event, which is part of `cell`, is written in quotes as if it were an expression.
void warn_of_quotes(const Cell& cell, std::string_view event, Diagnostics& errors);

/// Returns the steps as the text of a `do` cell, for people to read.
std::string describe(const std::vector<ContentDraft>& steps);

}  // namespace stance::detail::scxml
