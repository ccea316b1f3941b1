#pragma once

#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
