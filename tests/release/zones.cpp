// Names that came after release 0.1: agents and mail that move between worlds.
#include <vector>

#include "program.hpp"

namespace release {

void use_zones() {
  const stance::Draft draft = sheet("cat.csv", "state,on,to\nNap,Call,Come\nCome,,\n\nagent,chart,count\ncats,cat,1");
  std::vector<stance::Save> letters;
  stance::World east{{.zone = "east"}};
  stance::World west{{.zone = "west", .forward = [&](std::string_view to, const stance::Message& message) {
                        EXPECT(stance::EventSet{message.events()}.size() == 1);
                        letters.push_back(west.save_letter(to, message).value());
                      }}};
  EXPECT(east.load(draft) && west.load(draft));
  const stance::AgentId cat = east.insert(west.extract(west.find("cats#1")).value()).value().at(0);
  EXPECT(east.name(cat) == "cats#1@west");
  west.send("cats#1@west", "Call", {.from = west.remote("owner")});
  west.step();
  EXPECT(east.insert(letters.at(0)));
  east.step();
  EXPECT(east.in(cat, "Come"));
  EXPECT(west.insert(east.extract(east.agents()).value()).value().size() == 2);
}

}  // namespace release
