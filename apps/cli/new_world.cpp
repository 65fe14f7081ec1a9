// Implements `stance new`, which writes a small example world.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>

#include "commands.hpp"
#include "console.hpp"
#include "import/files/kinds.hpp"
#include "import/files/replace.hpp"
#include "stance/draft.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view guard_sheet =
    R"csv(# A chart: the logic of one kind of character. It is named after its file.
# Edit it in a spreadsheet or a text editor. Rows that start with # are skipped.

# Constants are numbers to tune. Try STAMINA 3.
constant,value,note
STAMINA,2,rounds walked before a nap
ROUND,0.2s,how long one round takes

# Each agent has its own copy of the variables.
variable,type,start,note
rounds,int,0,walked since the last nap

# Each rule reads: in this STATE / ON this / IF that holds / DO this / go TO there.
# A blank state repeats the one above. An agent starts in the first state.
state,on,if,do,to,note
Patrol,enter,,"say ""All quiet at the gate.""",,enter runs on the way in
,every ROUND,,"rounds += 1; say ""That makes {rounds}.""",,a timer that repeats
,Bark,,"say ""Easy, {sender}. I'm on it.""",,an event: here it is mail from the dog
,,rounds >= STAMINA,,Nap,a blank on means whenever the if holds
Nap,enter,,"rounds = 0; say ""I'll just rest my eyes.""",,
,after 2s,,,Patrol,a timer that fires once
,Bark,,"say ""I'm awake! What is it, {sender}?""",Search,the same event means more in this state
Search,after 0.25s,,"say ""Only a cat.""",Patrol,
)csv";

constexpr std::string_view dog_sheet = R"csv(# A second chart. Agents talk to each other by mail.
state,on,if,do,to,note
Doze,Noise,,,Alert,Noise comes from the inputs in world.csv
Alert,enter,,"say ""Woof!""; send Bark to gus after 0.1s",,mail can take its time
,"after random(13, 18) ticks",,,Doze,another --seed rolls another wait
)csv";

constexpr std::string_view world_sheet = R"csv(# Who is in the world and which chart each follows.
agent,chart
gus,guard
rex,dog

# Inputs stand in for the game: at this time / this agent / gets this event.
at,agent,event
0.5s,rex,Noise
)csv";

constexpr std::string_view test_sheet =
    R"csv(# A test: inputs that replace those of world.csv / and what to expect of them.
# An expect is checked at the end of one tick / on every tick of a range / or by a deadline.
at,agent,event,expect,note
0.5s,gus,,in(Nap),he has walked his rounds
0.5s..1s,gus,,in(Nap),and nothing wakes him
1s,rex,Noise,in(Alert),
by 1.2s,gus,,in(Search),the bark takes a moment to reach him
1.5s,gus,,in(Patrol) and rounds == 0,
)csv";

constexpr std::array sheets{Sheet{"guard.csv", guard_sheet}, Sheet{"dog.csv", dog_sheet},
                            Sheet{"world.csv", world_sheet}, Sheet{"tests/bark.csv", test_sheet}};

}  // namespace

ExitStatus execute(const NewCommand& command, Console& console) {
  const auto refuse = [&](const fs::path& path, std::string_view reason) {
    console.error(fmt::format("cannot create '{}': {}", path.string(), reason));
    return ExitStatus::failure;
  };
  const fs::path folder = detail::path_of(command.folder);
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    return refuse(folder, error ? error.message() : "it already exists; name a new or empty folder");
  }
  fs::create_directories(folder / "tests", error);
  if (error) return refuse(folder, error.message());
  for (const Sheet& sheet : sheets) {
    error = detail::create_file(folder / sheet.file, sheet.text);
    if (error) return refuse(folder / sheet.file, error.message());
  }

  console.write(fmt::format(R"(Wrote a guard and his dog to {0}. Start by reading guard.csv.

Play it:
  stance run {0}
Or take part, by typing "rex: Noise" and "step 1s":
  stance run {0} --interactive
After an edit, check that it still does what tests/bark.csv expects:
  stance test {0}
)",
                            shell_path(command.folder)));
  return ExitStatus::success;
}

}  // namespace stance::cli
