// What each of the 24 states of workloads/guard.csv does on a tick. Each returns the state to go to, or `stays`.
#pragma once

#include "agents.hpp"

namespace bench {

inline constexpr int guard_states = 24;
inline constexpr int stays = -1;

template <int state>
int update(Guard& g);

// clang-format off
template <> inline int update<0>(Guard& g) {
  g.v0 += g.p0 * 0.004F; g.v1 *= 0.99F;
  return g.t >= 0.3F ? 1 : stays;
}
template <> inline int update<1>(Guard& g) {
  g.v1 += g.p0 * 0.005F; g.v2 *= 0.99F; g.v3 += (g.v0 - g.v3) * 0.02F;
  return g.t >= 1.122F ? 2 : stays;
}
template <> inline int update<2>(Guard& g) {
  g.v2 *= 0.99F; g.v3 += (g.v0 - g.v3) * 0.02F; g.v4 += g.p0 * 0.006F; g.v5 *= 0.99F;
  return g.t >= 1.943F ? 3 : stays;
}
template <> inline int update<3>(Guard& g) {
  g.v3 *= 0.99F; g.v4 += (g.v1 - g.v4) * 0.02F;
  if (g.v3 > g.limit) { g.v3 *= 0.25F; return 8; }
  return g.t >= 2.765F ? 4 : stays;
}
template <> inline int update<4>(Guard& g) {
  g.v4 += (g.v1 - g.v4) * 0.02F; g.v5 += g.p1 * 0.008F; g.v0 *= 0.99F;
  if (g.v4 > g.limit) { g.v4 *= 0.25F; return 9; }
  return g.t >= 0.77F ? 5 : stays;
}
template <> inline int update<5>(Guard& g) {
  g.v5 += (g.v2 - g.v5) * 0.02F; g.v0 += g.p1 * 0.004F; g.v1 *= 0.99F; g.v2 += (g.v5 - g.v2) * 0.02F;
  if (g.v5 > g.limit) { g.v5 *= 0.25F; return 10; }
  return g.t >= 1.591F ? 6 : stays;
}
template <> inline int update<6>(Guard& g) {
  g.v0 += g.p0 * 0.005F; g.v1 *= 0.99F;
  if (g.v0 > g.limit) { g.v0 *= 0.25F; return 11; }
  if (g.v1 < 0.25F && g.t > 0.3F) { g.v1 += 0.5F; return 20; }
  return g.t >= 2.413F ? 7 : stays;
}
template <> inline int update<7>(Guard& g) {
  g.v1 += g.p0 * 0.006F; g.v2 *= 0.99F; g.v3 += (g.v0 - g.v3) * 0.02F;
  if (g.v1 > g.limit) { g.v1 *= 0.25F; return 12; }
  if (g.v2 < 0.25F && g.t > 0.3F) { g.v2 += 0.5F; return 21; }
  return g.t >= 0.417F ? 8 : stays;
}
template <> inline int update<8>(Guard& g) {
  g.v2 *= 0.99F; g.v3 += (g.v0 - g.v3) * 0.02F; g.v4 += g.p0 * 0.007F; g.v5 *= 0.99F;
  if (g.v2 > g.limit) { g.v2 *= 0.25F; return 13; }
  if (g.v3 < 0.25F && g.t > 0.3F) { g.v3 += 0.5F; return 22; }
  return g.t >= 1.239F ? 9 : stays;
}
template <> inline int update<9>(Guard& g) {
  g.v3 *= 0.99F; g.v4 += (g.v1 - g.v4) * 0.02F;
  return g.t >= 2.061F ? 10 : stays;
}
template <> inline int update<10>(Guard& g) {
  g.v4 += (g.v1 - g.v4) * 0.02F; g.v5 += g.p1 * 0.004F; g.v0 *= 0.99F;
  return g.t >= 2.883F ? 11 : stays;
}
template <> inline int update<11>(Guard& g) {
  g.v5 += (g.v2 - g.v5) * 0.02F; g.v0 += g.p1 * 0.005F; g.v1 *= 0.99F; g.v2 += (g.v5 - g.v2) * 0.02F;
  return g.t >= 0.887F ? 12 : stays;
}
template <> inline int update<12>(Guard& g) {
  g.v0 += g.p0 * 0.006F; g.v1 *= 0.99F;
  if (g.v0 > g.limit) { g.v0 *= 0.25F; return 17; }
  return g.t >= 1.709F ? 13 : stays;
}
template <> inline int update<13>(Guard& g) {
  g.v1 += g.p0 * 0.007F; g.v2 *= 0.99F; g.v3 += (g.v0 - g.v3) * 0.02F;
  if (g.v1 > g.limit) { g.v1 *= 0.25F; return 18; }
  return g.t >= 2.53F ? 14 : stays;
}
template <> inline int update<14>(Guard& g) {
  g.v2 *= 0.99F; g.v3 += (g.v0 - g.v3) * 0.02F; g.v4 += g.p0 * 0.008F; g.v5 *= 0.99F;
  if (g.v2 > g.limit) { g.v2 *= 0.25F; return 19; }
  return g.t >= 0.535F ? 15 : stays;
}
template <> inline int update<15>(Guard& g) {
  g.v3 *= 0.99F; g.v4 += (g.v1 - g.v4) * 0.02F;
  if (g.v3 > g.limit) { g.v3 *= 0.25F; return 20; }
  if (g.v4 < 0.25F && g.t > 0.3F) { g.v4 += 0.5F; return 5; }
  return g.t >= 1.357F ? 16 : stays;
}
template <> inline int update<16>(Guard& g) {
  g.v4 += (g.v1 - g.v4) * 0.02F; g.v5 += g.p1 * 0.005F; g.v0 *= 0.99F;
  if (g.v4 > g.limit) { g.v4 *= 0.25F; return 21; }
  if (g.v5 < 0.25F && g.t > 0.3F) { g.v5 += 0.5F; return 6; }
  return g.t >= 2.178F ? 17 : stays;
}
template <> inline int update<17>(Guard& g) {
  g.v5 += (g.v2 - g.v5) * 0.02F; g.v0 += g.p1 * 0.006F; g.v1 *= 0.99F; g.v2 += (g.v5 - g.v2) * 0.02F;
  if (g.v5 > g.limit) { g.v5 *= 0.25F; return 22; }
  if (g.v0 < 0.25F && g.t > 0.3F) { g.v0 += 0.5F; return 7; }
  return g.t >= 3.0F ? 18 : stays;
}
template <> inline int update<18>(Guard& g) {
  g.v0 += g.p0 * 0.007F; g.v1 *= 0.99F;
  return g.t >= 1.004F ? 19 : stays;
}
template <> inline int update<19>(Guard& g) {
  g.v1 += g.p0 * 0.008F; g.v2 *= 0.99F; g.v3 += (g.v0 - g.v3) * 0.02F;
  return g.t >= 1.826F ? 20 : stays;
}
template <> inline int update<20>(Guard& g) {
  g.v2 *= 0.99F; g.v3 += (g.v0 - g.v3) * 0.02F; g.v4 += g.p0 * 0.004F; g.v5 *= 0.99F;
  if (g.v2 > g.limit) { g.v2 *= 0.25F; return 1; }
  return g.t >= 2.648F ? 21 : stays;
}
template <> inline int update<21>(Guard& g) {
  g.v3 *= 0.99F; g.v4 += (g.v1 - g.v4) * 0.02F;
  if (g.v3 > g.limit) { g.v3 *= 0.25F; return 2; }
  return g.t >= 0.652F ? 22 : stays;
}
template <> inline int update<22>(Guard& g) {
  g.v4 += (g.v1 - g.v4) * 0.02F; g.v5 += g.p1 * 0.006F; g.v0 *= 0.99F;
  if (g.v4 > g.limit) { g.v4 *= 0.25F; return 3; }
  if (g.v5 < 0.25F && g.t > 0.3F) { g.v5 += 0.5F; return 12; }
  return g.t >= 1.474F ? 23 : stays;
}
template <> inline int update<23>(Guard& g) {
  g.v5 += (g.v2 - g.v5) * 0.02F; g.v0 += g.p1 * 0.007F; g.v1 *= 0.99F; g.v2 += (g.v5 - g.v2) * 0.02F;
  if (g.v5 > g.limit) { g.v5 *= 0.25F; return 4; }
  if (g.v0 < 0.25F && g.t > 0.3F) { g.v0 += 0.5F; return 13; }
  return g.t >= 2.296F ? 0 : stays;
}
// clang-format on

}  // namespace bench
