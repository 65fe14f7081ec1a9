// Includes every header of stance::core except <stance/loop.hpp> and <stance/testing.hpp>.
#pragma once

#include "stance/builder.hpp"
#include "stance/check.hpp"
#include "stance/detail/x11.hpp"
#include "stance/draft.hpp"
#include "stance/machine.hpp"
#include "stance/replay.hpp"
#include "stance/state.hpp"
#include "stance/tracer.hpp"
#include "stance/world.hpp"
