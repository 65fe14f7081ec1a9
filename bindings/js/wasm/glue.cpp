// What the JavaScript package needs beyond the C API.
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "stance/stance.h"

// JavaScript cannot put a function of its own into the module's table, so every callback goes through this import.
extern "C" __attribute__((import_module("env"), import_name("callback"))) stance_result call_javascript(
    void* context, const stance_record* record, stance_value* result);

namespace {

stance_result run_callback(void* context, const stance_record* record, stance_value* result) {
  const stance_result status = call_javascript(context, record, result);
  // A call that the callback made has crashed, so the call around it must not go on.
  if (status < 0) __builtin_trap();
  return status;
}

// Without exceptions, a failed `new` cannot return. src/engine.ts turns the trap and these words into an error.
void report_no_memory() {
  std::fputs("out of memory", stderr);
  __builtin_trap();
}

}  // namespace

extern "C" {
STANCE_API void stance_js_start() { std::set_new_handler(report_no_memory); }
STANCE_API stance_callback stance_js_callback() { return run_callback; }
STANCE_API void* stance_js_allocate(std::size_t size) { return std::malloc(size); }
STANCE_API void stance_js_free(void* address) { std::free(address); }
}

// src/abi.ts has these layouts. Each line checks the last member that it knows, and the size where that matters.
static_assert(offsetof(stance_diagnostic, is_error) == 24);
static_assert(offsetof(stance_value, name) == 20 && sizeof(stance_value) == 24);
static_assert(offsetof(stance_file, size) == 8 && sizeof(stance_file) == 12);
static_assert(offsetof(stance_column, type) == 8 && sizeof(stance_column) <= sizeof(stance_value));
static_assert(offsetof(stance_record, text) == 32);
static_assert(offsetof(stance_world_info, halted) == 48);
static_assert(offsetof(stance_world_options, seed) == 24);
static_assert(offsetof(stance_reload_options, spawn_new_rows) == 5);
static_assert(offsetof(stance_spawn_options, name) == 16);
static_assert(offsetof(stance_send_options, from) == 24);
static_assert(offsetof(stance_trace_options, title) == 12);
