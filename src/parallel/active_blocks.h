// Coarse compaction: lists the blocks that still have work, and moves no item.
#pragma once

#include "device/buffer.h"

namespace rekindle {

/// Splits up to `capacity` flags into blocks of `block_size`, which must not be zero. A block is
/// active if any of its flags is not zero.
class ActiveBlocks {
public:
    ActiveBlocks(Device& device, uint32_t capacity, uint32_t block_size);

    /// Lists the active blocks of `flags[0..size)`, which is device memory. Each takes its place
    /// with an atomic add, so the order is not defined. Returns how many there are: the host waits
    /// once, for those four bytes.
    uint32_t find(const uint32_t* flags, uint32_t size);

    /// The blocks' numbers, which stay on the device.
    const Buffer<uint32_t>& list() const { return list_; }

private:
    Device* device_;
    uint32_t capacity_;
    uint32_t block_size_;
    Buffer<uint32_t> list_;
    Buffer<uint32_t> count_;
};

}  // namespace rekindle
