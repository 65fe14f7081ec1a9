// Turns Ctrl-C into a request to end the run after the current tick.
#pragma once

namespace stance::cli {

/// After this call, the first SIGINT or SIGTERM only makes `interrupted` return true. Another signal, one second or
/// more later, ends the program.
void catch_interrupts();
bool interrupted();
/// Ends the program with the signal that was caught, so that a shell script that runs the program stops too.
void reraise_interrupt();

}  // namespace stance::cli
