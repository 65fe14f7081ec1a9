// A program written against release 0.1, which uses each of its public names. Every later release must build and pass
// it as it stands: add to it, and change nothing. tests/package/test_names.py finds the names that it lacks.
#pragma once

#include <stance/stance.hpp>
#include <string>
#include <string_view>

#define EXPECT(...) ::release::expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

namespace release {

void expect(bool holds, const char* claim);

inline stance::Draft sheet(std::string_view name, std::string_view text) {
  return stance::read_sheets({stance::Sheet{.file = name, .text = text}}).value();
}

void use_values();
void use_machines();
void use_worlds();
void use_saves();
void use_files();
void use_loop();
void use_kit();
void use_variants();
void use_others();
void use_reuse_and_timing();
void use_compiling();
void use_testing();
void use_debugging();
void use_zones();

}  // namespace release
