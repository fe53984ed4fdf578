// What a GPU would pay for a run that a CPU has simulated. A CPU pays nothing for an idle lane, but
// it counts a warp's steps exactly, and a GPU pays for each step, however few lanes are active.
#pragma once

#include "rekindle/statistics.h"

namespace rekindle {

/// The card whose times the prices were fitted to. docs/report.md has the method and its errors.
inline constexpr std::string_view modelled_gpu = "H100";

struct GpuCost {
    std::string_view name;
    double count = 0;        ///< for each path
    double nanoseconds = 0;  ///< for each of those, with the whole GPU at work
};

struct GpuBill {
    std::vector<GpuCost> costs;

    double seconds_per_path() const;
};

/// `traced` must come from a run that was traced from its start.
GpuBill model_gpu(const RunReport& traced);

}  // namespace rekindle
