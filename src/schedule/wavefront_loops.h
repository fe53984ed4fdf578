#pragma once

#include "schedule/wavefront.h"

namespace rekindle {

void fixed_k_loop(WavefrontScheduler& pool);
void wait_all_loop(WavefrontScheduler& pool);
void regen_loop(WavefrontScheduler& pool);
void compact_loop(WavefrontScheduler& pool);

}  // namespace rekindle
