// Turns Ctrl-C into a request to stop at the next safe moment, such as the end of a tick.
#pragma once

namespace stance::cli {

/// After this call, the first SIGINT, SIGTERM or SIGHUP only makes `interrupted` return true. Another signal, one
/// second or more later, ends the program.
void catch_interrupts();
bool interrupted();
/// Ends the program with the signal that was caught, so that a shell script that runs the program stops too.
void reraise_interrupt();

}  // namespace stance::cli
