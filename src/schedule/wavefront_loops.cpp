// Naive termination and regeneration, side by side.
//
// A pool has a lane for each path in flight, and a step takes every live path one segment further.
// Russian roulette ends some paths at each step, so a full pool thins out geometrically. The loops
// differ only in what they do about the dead lanes (# is a live path, and . an idle lane):
//
//                  fixed-k, K = 3      wait-all         regen
//        step 1      ########          ########        ########
//        step 2      #.##.#.#          #.##.#.#        ########
//        step 3      ..#..#..  cut     ..#..#..        ########
//        step 4      ########          .....#..        ########
//        step 5      .##.#.#.          ########        ########
#include "schedule/wavefront_loops.h"

namespace rekindle {

/// Take K steps, whatever happens. The host need not ask the GPU anything, but a low K loses the
/// light of longer paths, and a high K steps a pool that is almost empty.
void fixed_k_loop(WavefrontScheduler& pool) {
    while (pool.samples_remain()) {
        pool.fill();
        pool.step_to_depth_limit();
    }
}

/// Step until a reduction counts no live path. That loses no light, but the whole pool waits for
/// its longest path, and the host waits for each count.
void wait_all_loop(WavefrontScheduler& pool) {
    while (pool.samples_remain()) {
        pool.fill();
        do {
            pool.step();
        } while (pool.count_live_paths() > 0);
    }
}

/// Asking the GPU makes the host wait, so the loops that need no exact answer ask only this often.
constexpr int steps_between_counts = 4;

/// Give each dead lane a new path after every step: `RegenerateKernel` does that with a ballot and
/// one atomic for each warp. No light is lost, and no lane idles until the samples run out.
void regen_loop(WavefrontScheduler& pool) {
    if (!pool.samples_remain()) return;
    pool.fill();
    do {
        for (int step = 0; step < steps_between_counts; ++step) {
            pool.step();
            pool.regenerate();
        }
    } while (pool.samples_remain() || pool.count_live_paths() > 0);
}

/// As `wait_all_loop`, but pack the survivors together, so that whole warps fall idle and need not
/// be launched. The launches still shrink until they cannot fill the GPU.
void compact_loop(WavefrontScheduler& pool) {
    while (pool.samples_remain()) {
        pool.fill();
        do {
            for (int step = 0; step < steps_between_counts; ++step) {
                pool.step();
                pool.pack_survivors();
            }
        } while (pool.count_live_paths() > 0);
    }
}

}  // namespace rekindle
