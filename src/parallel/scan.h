// The device level of scan: prefix sums of a whole array.
#pragma once

#include <array>

#include "device/block.h"
#include "device/buffer.h"
#include "parallel/methods.h"

namespace rekindle {

/// How a block scans its tile: see block_scan.h.
enum class ScanMethod : uint8_t { HillisSteele, Blelloch };

inline constexpr std::array<MethodName<ScanMethod>, 2> scan_methods{{
    {ScanMethod::HillisSteele, "hillis-steele"},
    {ScanMethod::Blelloch, "blelloch"},
}};

/// Whether an item's own value is part of its sum.
enum class ScanKind : uint8_t { Inclusive, Exclusive };

/// Scans each tile, scans the tiles' totals in the same way, and adds those to the tiles. Sums are
/// exact modulo 2^32. All its memory is allocated at the start.
class Scanner {
public:
    Scanner(Device& device, uint32_t capacity, ScanMethod method, uint32_t threads = 256);

    /// Both arrays are device memory, and may be the same one. There is no host wait.
    void scan(ScanKind kind, const uint32_t* values, uint32_t size, uint32_t* sums);

private:
    Device* device_;
    uint32_t capacity_;
    ScanMethod method_;
    uint32_t threads_;
    Buffer<uint32_t> totals_;  ///< of the tiles, one level after another

    void scan_level(ScanKind kind, const uint32_t* values, uint32_t size, uint32_t* sums,
                    uint32_t* totals);
};

}  // namespace rekindle
