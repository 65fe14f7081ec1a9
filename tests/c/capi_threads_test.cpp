// What the tests in C cannot show: threads, exceptions and a lack of memory.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "stance/stance.h"

namespace {

stance_sheets beeping_sheets() {
  const char* const chart = "variable,start\nn,0\n\nstate,on,do\nA,tick,\"n += random(1, 6); beep()\"\n";
  const stance_file file{"guard.csv", chart, std::strlen(chart)};
  stance_sheets sheets = nullptr;
  EXPECT_EQ(stance_sheets_read(&file, 1, &sheets), STANCE_OK);
  return sheets;
}

// The callback gets the address of `world`.
void load_with_call(stance_world& world, stance_callback callback) {
  stance_sheets sheets = beeping_sheets();
  EXPECT_EQ(stance_world_create(nullptr, &world), STANCE_OK);
  EXPECT_EQ(stance_bind_call(world, "beep", callback, static_cast<void*>(&world)), STANCE_OK);
  EXPECT_EQ(stance_world_load(world, sheets), STANCE_OK);
  stance_sheets_destroy(sheets);
}

TEST(CApiThreads, WorldsShareSheetsButNotDiagnostics) {
  stance_sheets sheets = beeping_sheets();
  std::vector<std::uint64_t> hashes(4);
  std::vector<std::thread> threads;
  threads.reserve(hashes.size());
  for (std::size_t index = 0; index < hashes.size(); ++index) {
    threads.emplace_back([&, index] {
      const std::string state = "Unknown" + std::to_string(index);
      stance_world world = nullptr;
      stance_world_create(nullptr, &world);
      stance_world_load(world, sheets);
      for (int tick = 0; tick < 200; ++tick) {
        EXPECT_EQ(stance_world_step(world), STANCE_OK);
        EXPECT_EQ(stance_agent_go(world, 1, state.c_str()), STANCE_ERROR_ARGUMENT);
        EXPECT_THAT(stance_error_text(), testing::HasSubstr(state));
      }
      stance_world_hash(world, &hashes[index]);
      stance_world_destroy(world);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_NE(hashes[0], 0);
  EXPECT_THAT(hashes, testing::Each(hashes[0]));
  stance_sheets_destroy(sheets);
}

TEST(CApiThreads, ASecondThreadIsKeptOutOfARunningWorld) {
  stance_world world = nullptr;
  load_with_call(world, [](void* context, const stance_record*, stance_value*) {
    stance_result result = STANCE_OK;
    std::thread{[&] { result = stance_world_destroy(*static_cast<stance_world*>(context)); }}.join();
    return result == STANCE_ERROR_NOT_ALLOWED ? stance_result{STANCE_OK} : stance_result{STANCE_ERROR_CALLBACK};
  });
  EXPECT_EQ(stance_world_step(world), STANCE_OK);
  std::thread{[&] { EXPECT_EQ(stance_world_destroy(world), STANCE_OK); }}.join();
}

TEST(CApi, AnExceptionInACallbackIsAFailure) {
  stance_world world = nullptr;
  load_with_call(world,
                 [](void*, const stance_record*, stance_value*) -> stance_result { throw std::runtime_error{"no"}; });
  EXPECT_EQ(stance_world_step(world), STANCE_ERROR_CALLBACK);
  EXPECT_EQ(stance_world_step(world), STANCE_ERROR_CALLBACK);
  EXPECT_EQ(stance_world_destroy(world), STANCE_OK);
}

TEST(CApi, AfterMemoryHasRunOutAWorldCanOnlyBeDestroyed) {
  stance_world world = nullptr;
  load_with_call(world, [](void*, const stance_record*, stance_value*) { return stance_result{STANCE_OK}; });
  // No string can be this long, so the copy fails before it reads a byte.
  EXPECT_EQ(stance_world_restore(world, "", std::string{}.max_size() + 1, nullptr, nullptr), STANCE_ERROR_MEMORY);
  EXPECT_THAT(stance_error_text(), testing::HasSubstr("memory"));
  EXPECT_EQ(stance_world_step(world), STANCE_ERROR_MEMORY);
  EXPECT_EQ(stance_world_destroy(world), STANCE_OK);
}

}  // namespace
