// Tells compilers what to inline, in the few places where their own choice is measurably slower.
#pragma once

#if defined(__GNUC__)
#define STANCE_INLINE_ALL __attribute__((flatten))
#define STANCE_NEVER_INLINE __attribute__((noinline))
#else
#define STANCE_INLINE_ALL
#define STANCE_NEVER_INLINE
#endif
