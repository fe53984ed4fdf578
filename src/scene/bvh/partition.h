// Deals a node's pieces out to its two children.
#pragma once

#include <array>
#include <utility>

#include "scene/bvh/chunks.h"
#include "scene/bvh/pieces.h"
#include "scene/bvh/split.h"

namespace rekindle::bvh {

/// What a node needs to know about its pieces.
struct Summary {
    Box box, centres;
    uint32_t count = 0;
    float length = 0;  ///< the sum of the square roots of their areas

    [[gnu::always_inline]] void add(const Piece& piece) {
        box.extend(piece.box());
        centres.extend(piece.box().centre());
        ++count;
        length += sqrt(piece.box().area());
    }
    void merge(const Summary& other) {
        box.extend(other.box);
        centres.extend(other.centres);
        count += other.count;
        length += other.length;
    }
};

/// The ways to divide pieces. Each calls `emit(side, piece)` once or twice for a piece.
struct ByCentre {
    const Split& split;

    void operator()(const Piece& piece, const auto& emit) const {
        emit(split.grid.bins_of(piece.box().centre())[split.axis] >= split.bin, piece);
    }
};

struct ByPosition {
    const Piece* middle;

    void operator()(const Piece& piece, const auto& emit) const { emit(&piece >= middle, piece); }
};

struct ByPlane {
    const Split& split;
    std::span<const Primitive> primitives;

    void operator()(const Piece& piece, const auto& emit) const {
        const Box box = piece.box();
        if (split.grid.bins_of(box.high)[split.axis] < split.bin) return emit(0, piece);
        if (split.grid.bins_of(box.low)[split.axis] >= split.bin) return emit(1, piece);

        // Unsplitting: it may be cheaper to let one side grow around the whole piece.
        const auto cost_if_whole = [&](const Side& taker, const Side& other) {
            return Side{join(taker.box, box), taker.count}.cost() +
                   Side{other.box, other.count - 1}.cost();
        };
        const float left_cost = cost_if_whole(split.left, split.right);
        const float right_cost = cost_if_whole(split.right, split.left);
        // A ray that met both halves of an instance would walk its whole tree twice.
        if (min(left_cost, right_cost) <= split.cost ||
            primitives[piece.primitive()].kind == PrimitiveKind::Instance) {
            return emit(right_cost < left_cost, piece);
        }

        const int axis = split.axis;
        const float plane = clamp(split.grid.plane(axis, split.bin), box.low[axis], box.high[axis]);
        Box left = box, right = box;
        left.high[axis] = right.low[axis] = plane;
        left = clip(primitives[piece.primitive()], left);
        right = clip(primitives[piece.primitive()], right);
        if (left.empty() || right.empty()) return emit(left.empty(), piece);
        emit(0, Piece::leaf(left, piece.primitive()));
        emit(1, Piece::leaf(right, piece.primitive()));
    }
};

using Sides = std::array<Summary, 2>;
using Destinations = std::array<Piece*, 2>;

/// Divides pieces by a rule in two passes, since where the sides go depends on their sizes.
template <class Rule>
class Partition {
public:
    Partition(std::span<const Piece> pieces, const Rule& rule) : pieces_(pieces), rule_(rule) {
        if (chunk_count(pieces.size()) == 1) {
            sides_ = survey(pieces);
            return;
        }
        chunks_.resize(chunk_count(pieces.size()));
        for_each_chunk(pieces, [&](size_t chunk, auto part) { chunks_[chunk] = survey(part); });
        for (Sides& chunk : chunks_) {
            for (int side = 0; side < 2; ++side) {
                const Summary own = std::exchange(chunk[side], sides_[side]);
                sides_[side].merge(own);
            }
        }
    }

    const Sides& sides() const { return sides_; }

    /// Each side's pieces keep their order.
    void copy_to(Destinations first) const {
        if (chunks_.empty()) return copy(pieces_, first);
        for_each_chunk(pieces_, [&](size_t chunk, auto part) {
            copy(part, {first[0] + chunks_[chunk][0].count, first[1] + chunks_[chunk][1].count});
        });
    }

private:
    Sides survey(std::span<const Piece> pieces) const {
        Sides sides;
        for (const Piece& piece : pieces) {
            rule_(piece, [&](int side, const Piece& part) { sides[side].add(part); });
        }
        return sides;
    }

    void copy(std::span<const Piece> pieces, Destinations next) const {
        for (const Piece& piece : pieces) {
            rule_(piece, [&](int side, const Piece& part) { *next[side]++ = part; });
        }
    }

    std::span<const Piece> pieces_;
    Rule rule_;
    Sides sides_;
    std::vector<Sides> chunks_;  ///< for each chunk of a large node, all that comes before it
};

}  // namespace rekindle::bvh
