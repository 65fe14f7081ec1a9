// Reads its input as a sequence of calls of the C API.
#include <cstddef>
#include <cstdint>

#include "stance/result.hpp"

extern "C" const char* make_calls(const std::uint8_t* bytes, std::size_t size);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (const char* broken_promise = make_calls(bytes, size)) stance::detail::fail(broken_promise);
  return 0;
}
