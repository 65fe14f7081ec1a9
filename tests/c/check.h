/* What the tests of the C API share. */
#ifndef STANCE_TESTS_CHECK_H
#define STANCE_TESTS_CHECK_H

#include <stance/stance.h>
#include <string.h>

void check_at(bool holds, const char* text, const char* file, int line);
bool is_same(const char* text, const char* expected);

#define CHECK(condition) check_at(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == STANCE_OK)
#define SAME(text, expected) CHECK(is_same(text, expected))
#define SAYS(part) CHECK(strstr(stance_error_text(), part) != NULL)
/* The call fails with this code, and its diagnostics contain this text. */
#define FAILS(call, code, part) (CHECK((call) == (code)), SAYS(part))

/* Reads a chart called "guard", and a sheet without rules, which may be empty. */
stance_sheets read_guard(const char* chart, const char* world);
stance_world new_world(void);
stance_result load_guard(stance_world world, const char* chart, const char* tables);

stance_value number_value(stance_type type, double number, const char* name);
double number_in(stance_world world, stance_agent agent, const char* variable);
const char* state_of(stance_world world, stance_agent agent);
uint64_t hash_of(stance_world world);

void test_worlds(void);
void test_agents(void);
void test_mail(void);
void test_callbacks(void);
void test_misuse(void);
void test_random_calls(void);

/* Makes a call of the API for every few bytes. Returns the promise that a call has broken, or null. */
const char* make_calls(const uint8_t* bytes, size_t size);
/* Calls on worlds that never load would show little. */
bool all_right_sheets_load(void);

#endif
