// windows.h, with the macros that Microsoft's defines and MinGW's leaves out.
#pragma once

#ifdef __MINGW32__
#include <bits/stdc++.h>  // first, since this standard library cannot be read with min and max defined
#endif

#include <windows.h>

#ifdef __MINGW32__
#define small char
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
