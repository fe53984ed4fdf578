#pragma once

#include <span>

#include "device/buffer.h"
#include "transport/discrete.h"

namespace rekindle {

/// Builds the tables behind a `DiscreteView`: one, or several rows of one length.
class DiscreteTable {
public:
    /// Weights must be finite and not negative. Every item keeps a chance of at least 2^-31, and
    /// weights that are all zero count as equal. Returns the row as it lies on the host.
    DiscreteView add_row(std::span<const double> weights);

    /// Moves the rows to a device. The view is of the first, and lasts as long as this table.
    DiscreteView upload(Device& device);

private:
    uint32_t count_ = 0;
    std::vector<uint32_t> starts_, guide_;
    Buffer<uint32_t> device_starts_, device_guide_;
};

}  // namespace rekindle
