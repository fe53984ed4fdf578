#pragma once

#include <array>

#include "device/block.h"
#include "device/cpu/warp.h"

namespace rekindle::cpu {

/// A block whose threads take turns. device/block.h gives the contract.
class Block {
public:
    template <class T>
    using Variable = std::array<T, max_block_size>;

    /// The warps from `index` on: a range that is its own iterator.
    struct Warps {
        uint32_t index, count;

        Warps begin() const { return *this; }
        Warps end() const { return {count, count}; }
        Warp operator*() const { return {index, count}; }
        void operator++() { ++index; }
        bool operator!=(Warps other) const { return index != other.index; }
    };

    Block(uint32_t index, Grid grid) : index_(index), grid_(grid) {}

    static ThreadIterator begin() { return {0}; }
    ThreadIterator end() const { return {size()}; }
    Warps warps() const { return {0, size() / warp_size}; }

    uint32_t index() const { return index_; }
    uint32_t count() const { return grid_.blocks; }
    uint32_t size() const { return grid_.threads; }
    uint32_t global(Thread thread) const { return index_ * size() + thread; }

    static void sync() {}
    static void add(uint32_t* address, uint32_t value) { *address += value; }

private:
    uint32_t index_;
    Grid grid_;
};

}  // namespace rekindle::cpu
