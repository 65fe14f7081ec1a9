// Puts each line of the input into one cell of a sound world, then compiles and runs it.
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "accepted.hpp"
#include "import/tables/csv.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::string_view pattern =
      "state,on,if,do,to\nA,@,@,@,@\nB,tick,,send Hit with 2,A\n\n"
      "constant,value\nN,@\n\n"
      "variable,type,start\nn,int,@\nx,float,0.5\nb,bool\nwho,agent\nmood,\"calm, wild\"\n\n"
      "at,event,value\n1,Hit,@\n";
  std::string_view lines{reinterpret_cast<const char*>(data), size};
  std::string sheet;
  for (const char letter : pattern) {
    if (letter != '@') {
      sheet += letter;
      continue;
    }
    sheet += '"';
    for (const char byte : stance::detail::take_line(lines)) sheet.append(byte == '"' ? 2 : 1, byte);
    sheet += '"';
  }
  stance::fuzz::run_briefly(stance::read_sheets({{"hero.csv", sheet}}));
  return 0;
}
