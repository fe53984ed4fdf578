// The five variants of `reduce`, as block programs.
#pragma once

#include "parallel/block_reduce.h"

namespace rekindle {

template <class Op>
struct Reduction {
    using Input = typename Op::Input;
    using Result = typename Op::Result;

    const Input* values;
    uint32_t size;
    Result* result;

    RK_INLINE Result item(uint32_t index) const {
        return index < size ? Op::lift(values[index]) : Op::identity();
    }

    /// Skips the atomic where it would change nothing, as for a warp of dead paths.
    RK_INLINE void publish(Result part) const {
        if (part != Op::identity()) Op::publish(result, part);
    }
};

template <class Op>
struct AtomicReduce : Reduction<Op> {
    static constexpr const char* name = "reduce (atomic)";

    template <class Block>
    RK_INLINE void operator()(Block& block) const {
        for (const Thread thread : block) this->publish(this->item(block.global(thread)));
    }
};

template <class Op>
struct TreeReduce : Reduction<Op> {
    static constexpr const char* name = "reduce (tree)";
    using Shared = TreeMemory<Op>;

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& shared) const {
        tree_reduce<Op>(
            block, shared, [&](Thread thread) { return this->item(block.global(thread)); },
            [&](typename Op::Result part) { this->publish(part); });
    }
};

template <class Op>
struct ShuffleReduce : Reduction<Op> {
    static constexpr const char* name = "reduce (shuffle)";

    template <class Block>
    RK_INLINE void operator()(Block& block) const {
        for (const auto warp : block.warps()) {
            const auto part = warp_reduce<Op>(
                warp, [&](Lane lane) { return this->item(block.global(warp.thread(lane))); });
            warp.once([&] { this->publish(part); });
        }
    }
};

template <class Op>
struct BallotReduce : Reduction<Op> {
    static constexpr const char* name = "reduce (ballot)";

    template <class Block>
    RK_INLINE void operator()(Block& block) const {
        for (const auto warp : block.warps()) {
            const auto part = ballot_reduce<Op>(
                warp, [&](Lane lane) { return this->item(block.global(warp.thread(lane))); });
            warp.once([&] { this->publish(part); });
        }
    }
};

/// A few resident blocks stride over the array's tiles. Memory sets the pace, so what counts is
/// the bytes in flight: a thread asks for four packets of 16 bytes before it uses the first.
template <class Op>
struct GridStrideReduce : Reduction<Op> {
    static constexpr const char* name = "reduce (grid-stride)";
    using Shared = WarpResults<Op>;
    using Input = typename Op::Input;
    using Result = typename Op::Result;

    static constexpr uint32_t packet_size = 16 / sizeof(Input);
    static constexpr uint32_t packets_in_flight = 4;
    static constexpr uint32_t items_per_thread = packet_size * packets_in_flight;

    struct alignas(16) Packet {
        Input items[packet_size];
    };

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& shared) const {
        const uint32_t head = min(this->size, items_before_alignment());
        const uint32_t tile_size = block.size() * items_per_thread;
        const uint32_t tiles = (this->size - head) / tile_size;
        const uint32_t in_tiles = tiles * tile_size;

        PerThread<Block, Result> parts;
        for (const Thread thread : block) parts[thread] = Op::identity();
        for (uint32_t tile = block.index(); tile < tiles; tile += block.count()) {
            const auto* packets =
                reinterpret_cast<const Packet*>(this->values + head + tile * tile_size);
            for (const Thread thread : block) {
                parts[thread] = Op::combine(parts[thread], fold(packets + thread, block.size()));
            }
        }
        // The items before the first tile and after the last, one at a time.
        for (uint64_t first = uint64_t(block.index()) * block.size(); first < this->size - in_tiles;
             first += uint64_t(block.count()) * block.size()) {
            for (const Thread thread : block) {
                const auto rest = uint32_t(first + thread);
                if (rest >= this->size - in_tiles) break;
                const Input item = this->values[rest < head ? rest : rest + in_tiles];
                parts[thread] = Op::combine(parts[thread], Op::lift(item));
            }
        }
        block_reduce<Op>(
            block, shared, [&](Thread thread) { return parts[thread]; },
            [&](Result part) { this->publish(part); });
    }

    RK_INLINE uint32_t items_before_alignment() const {
        const auto address = reinterpret_cast<std::uintptr_t>(this->values);
        return uint32_t((0 - address) % sizeof(Packet) / sizeof(Input));
    }

    /// The result for one thread's packets of a tile, which lie `stride` apart.
    RK_INLINE static Result fold(const Packet* first, size_t stride) {
        Packet packets[packets_in_flight];
        RK_UNROLL
        for (uint32_t i = 0; i < packets_in_flight; ++i)
            packets[i] = load_record(first + i * stride);
        Result part = Op::identity();
        RK_UNROLL
        for (const Packet& packet : packets) {
            RK_UNROLL
            for (const Input item : packet.items) part = Op::combine(part, Op::lift(item));
        }
        return part;
    }
};

}  // namespace rekindle
