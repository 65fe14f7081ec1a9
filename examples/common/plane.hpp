// Arithmetic for drawing. Angles are in radians, clockwise from the right, since y grows downward.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <stance/kit/geometry.hpp>

namespace example {

using stance::kit::Rect;
using stance::kit::Vec2;

inline constexpr float pi = std::numbers::pi_v<float>;

inline float length(Vec2 v) { return std::hypot(v.x, v.y); }
inline float angle_of(Vec2 v) { return std::atan2(v.y, v.x); }
inline Vec2 polar(float angle, float radius = 1) { return {std::cos(angle) * radius, std::sin(angle) * radius}; }
inline Vec2 unit(Vec2 v) { return v == Vec2{} ? v : v * (1 / length(v)); }
/// Returns `v` rotated a quarter turn clockwise.
inline Vec2 across(Vec2 v) { return {-v.y, v.x}; }
inline Vec2 turned(Vec2 v, float angle) { return v * std::cos(angle) + across(v) * std::sin(angle); }
inline Vec2 mix(Vec2 a, Vec2 b, float t) { return a + (b - a) * t; }
inline float mix(float a, float b, float t) { return a + (b - a) * t; }

/// Returns 0 up to `from` and 1 from `to` on, and rises in a straight line between them.
inline float ramp(float from, float to, float x) { return std::clamp((x - from) / (to - from), 0.F, 1.F); }
/// Like `ramp`, but it starts and ends gently. This is also known as smoothstep.
inline float ease(float from, float to, float x) {
  const float t = ramp(from, to, x);
  return t * t * (3 - 2 * t);
}

/// Returns a number from 0 to 1 that looks random, but is always the same for the same arguments.
inline float hash_noise(int index, int salt) {
  auto bits = static_cast<std::uint32_t>(index) * 0x9E3779B1U + static_cast<std::uint32_t>(salt) * 0x7F4A7C15U;
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU + 1;
  return static_cast<float>(bits >> 8U) / 0x1p24F;
}

/// Each component is from 0 to 1.
struct Colour {
  float red = 0;
  float green = 0;
  float blue = 0;
  float alpha = 1;

  constexpr Colour faded(float opacity) const { return {red, green, blue, alpha * opacity}; }
};

constexpr Colour rgb(std::uint32_t hex) {
  const auto part = [hex](unsigned shift) { return static_cast<float>((hex >> shift) & 255U) / 255; };
  return {part(16), part(8), part(0)};
}

inline Colour mix(Colour a, Colour b, float t) {
  return {mix(a.red, b.red, t), mix(a.green, b.green, t), mix(a.blue, b.blue, t), mix(a.alpha, b.alpha, t)};
}

}  // namespace example
