// libc++'s std::to_chars for doubles has tables that would be a tenth of the download. So the linker calls these
// functions in place of the two forms that the engine uses. They give the same text.
#include <charconv>
#include <cstdio>

// This is src/shortest.ts. It writes at most `room` bytes, and returns the length of the whole text.
extern "C" __attribute__((import_module("env"), import_name("write_shortest"))) int write_shortest(double number,
                                                                                                   char* text,
                                                                                                   int room);

std::to_chars_result print_shortest(char* first, char* last, double number) __asm__("__wrap__ZNSt3__28to_charsEPcS0_d");
std::to_chars_result print_general(char* first, char* last, double number, std::chars_format format,
                                   int precision) __asm__("__wrap__ZNSt3__28to_charsEPcS0_dNS_12chars_formatEi");

std::to_chars_result print_shortest(char* first, char* last, double number) {
  const int length = write_shortest(number, first, static_cast<int>(last - first));
  if (length > last - first) return {last, std::errc::value_too_large};
  return {first + length, std::errc{}};
}

// The standard defines this text as that of printf.
std::to_chars_result print_general(char* first, char* last, double number, std::chars_format format, int precision) {
  if (format != std::chars_format::general) __builtin_trap();
  const int length = std::snprintf(first, static_cast<std::size_t>(last - first), "%.*g", precision, number);
  if (length >= last - first) return {last, std::errc::value_too_large};
  return {first + length, std::errc{}};
}
