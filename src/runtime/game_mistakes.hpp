// Reports mistakes in the game's C++ that would otherwise change results in silence. A host reports each one once.
#pragma once

#include <optional>
#include <span>

#include "runtime/commands.hpp"
#include "stance/codec.hpp"

namespace stance::detail {

/// Call it when a bound variable or a call has set Frame::is_cut.
void report_cut_integer(const Program& program, const Native& native, Host& host);

/// Checks a message from C++ against the events table of the chart that will handle it. If its event has fields
/// and its payload is a struct that matches them, it returns the payload to send in place of that struct.
std::optional<Payload> check_message(const Program& program, std::span<const Event> events, const Payload& payload,
                                     Codecs codecs, Host& host);

/// Checks that a save could hold a letter with this payload. A game that lists no Codecs is not warned.
void check_payload_has_codec(std::span<const Event> events, const Payload& payload, Codecs codecs, Host& host);

}  // namespace stance::detail
