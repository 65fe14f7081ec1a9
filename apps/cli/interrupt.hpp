// Ctrl-C, as a request to end the run after the tick under way.
#pragma once

namespace stance::cli {

/// From now on SIGINT and SIGTERM only make `interrupted` true. Another, a second or more later, ends the program.
void catch_interrupts();
bool interrupted();
/// Ends the program by the signal that was caught, so that a script that runs it stops too.
void pass_on_interrupt();

}  // namespace stance::cli
