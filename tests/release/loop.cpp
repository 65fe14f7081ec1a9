#include <stance/loop.hpp>

#include "program.hpp"

namespace release {

void use_loop() {
  stance::Loop loop{stance::LoopOptions{.rate = 4, .max_catch_up = 1}};
  EXPECT(loop.advance(0.625, [] {}) == 2 && loop.fraction() == 0.5);
  loop.pause();
  loop.step();
  EXPECT(loop.paused() && loop.advance(9, [] {}) == 1);
  loop.resume();
  loop.set_time_scale(2);
  EXPECT(loop.advance(1, [] {}) == 4 && loop.time_scale() == 2 && loop.dropped().count == 1 && loop.ticks() == 7);

  double clock = 0;
  stance::Latest<int> latest{1};
  loop.run([&] { return clock; }, [&](stance::Seconds wait) { clock += wait.count; },
           [&] {
             latest.publish(2, loop.tick_time());
             loop.stop();
           });
  const stance::Latest<int>::Frame& frame = latest.read();
  const stance::TickTime time = frame.time;
  EXPECT(frame.previous == 1 && frame.current == 2 && time.length.count == 0.125 && time.fraction(time.due) == 0);

  stance::InputLatch latch;
  const stance::Button jump{stance::Button::count - 1};
  latch.set(jump, true);
  const stance::Buttons buttons = latch.take();
  EXPECT(buttons.pressed(jump) && buttons.held(jump) && !buttons.released(jump));
  latch.set(jump, false);
  latch.clear();
  EXPECT(!latch.take().released(jump));
}

}  // namespace release
