// The fighters' animation clips. The rules advance their time, and the front end draws them.
#pragma once

#include <array>
#include <string_view>

namespace duel {

struct Clip {
  std::string_view name;
  int frames;
  double frame_time;  ///< In seconds.
  bool loops;
};

// A fighter shows frame `animation()->frame()` of the clip `animation_name()`. A sprite's `image` is the clip's index
// in its table.

inline constexpr std::array player_clips{
    Clip{"idle", 8, 0.12, true},     //
    Clip{"run", 10, 0.05, true},     //
    Clip{"jump", 4, 0.08, false},    //
    Clip{"fall", 4, 0.08, true},     //
    Clip{"attack", 6, 0.05, false},  //
    Clip{"roll", 7, 0.05, false},    //
    Clip{"dead", 8, 0.1, false},
};

inline constexpr std::array boss_clips{
    Clip{"idle", 8, 0.12, true},      //
    Clip{"run", 8, 0.05, true},       //
    Clip{"jump", 6, 0.08, false},     //
    Clip{"fall", 4, 0.08, true},      //
    Clip{"aim", 10, 0.05, false},     // the boss hovers before a dive
    Clip{"dive", 2, 0.05, true},      // drawn along the boss's velocity
    Clip{"crouch", 10, 0.05, false},  // before a dash
    Clip{"dash", 2, 0.05, true},      //
    Clip{"whirl", 18, 0.05, false},   // a wind-up until `Boss::whirling` is set, on frame 6
    Clip{"sword", 20, 0.05, false},   // the sword is thrown on frame 13
    Clip{"barbs", 16, 0.05, false},   // the barbs appear when this clip ends
    Clip{"dead", 8, 0.1, false},
};

}  // namespace duel
