#include "scene/bvh/split.h"

#include <array>

#include "scene/bvh/chunks.h"
#include "scene/bvh/pieces.h"

namespace rekindle::bvh {
namespace {

template <int Count>
class Bins {
public:
    explicit Bins(const Box& box) : grid_(BinGrid::over(box, Count)) {}

    void merge(const Bins& other) {
        for (int axis = 0; axis < 3; ++axis) {
            for (int i = 0; i < Count; ++i) {
                bins_[axis][i].box.extend(other.bins_[axis][i].box);
                bins_[axis][i].entries += other.bins_[axis][i].entries;
                bins_[axis][i].exits += other.bins_[axis][i].exits;
            }
        }
    }

    Split best_split(uint32_t capacity) const {
        const Rank best = std::min({sweep(0, capacity), sweep(1, capacity), sweep(2, capacity)});
        const float cost = float_from_bits(uint32_t(best >> 32));
        if (!(cost < infinity)) return {};
        Split split{cost, grid_, int(uint32_t(best) / Count), int(best % Count), {}, {}};
        const auto& bins = bins_[split.axis];
        for (int i = 0; i < split.bin; ++i)
            split.left = with(split.left, bins[i].box, bins[i].entries);
        for (int i = split.bin; i < Count; ++i)
            split.right = with(split.right, bins[i].box, bins[i].exits);
        return split;
    }

protected:
    struct Bin {
        Box box;
        uint32_t entries = 0, exits = 0;  ///< the pieces that begin here, and those that end here
    };

    BinGrid grid_;
    std::array<std::array<Bin, Count>, 3> bins_;

private:
    /// A plane's cost above its number. The least of these is found with no branch to mispredict.
    using Rank = uint64_t;

    static Side with(const Side& side, const Box& box, uint32_t count) {
        return {join(side.box, box), side.count + count};
    }

    Rank sweep(int axis, uint32_t capacity) const {
        const auto& bins = bins_[axis];
        std::array<float, Count> right_costs;
        std::array<uint32_t, Count> right_counts;
        Side right;
        for (int i = Count - 1; i > 0; --i) {
            right = with(right, bins[i].box, bins[i].exits);
            right_costs[i] = right.cost();
            right_counts[i] = right.count;
        }
        Rank best = ~Rank{0};
        Side left;
        for (int i = 1; i < Count; ++i) {
            left = with(left, bins[i - 1].box, bins[i - 1].entries);
            const bool allowed =
                min(left.count, right_counts[i]) > 0 && left.count + right_counts[i] <= capacity;
            const Rank rank =
                Rank{float_bits(left.cost() + right_costs[i])} << 32 | uint32_t(axis * Count + i);
            best = std::min(best, allowed ? rank : best);
        }
        return best;
    }
};

template <int Count>
struct ObjectBins : Bins<Count> {
    using Bins<Count>::Bins;

    void add(const Piece& piece) {
        const Box box = piece.box();
        const Int4 index = this->grid_.bins_of(box.centre());
        for (int axis = 0; axis < 3; ++axis) {
            auto& bin = this->bins_[axis][index[axis]];
            bin.box.extend(box);
            ++bin.entries;
            ++bin.exits;
        }
    }
};

template <int Count>
class SpatialBins : public Bins<Count> {
public:
    SpatialBins(const Box& box, std::span<const Primitive> primitives)
        : Bins<Count>(box), primitives_(primitives) {}

    void add(const Piece& piece) {
        const Box box = piece.box();
        const Int4 first = this->grid_.bins_of(box.low);
        const Int4 last = this->grid_.bins_of(box.high);
        const Primitive& primitive = primitives_[piece.primitive()];
        add_along<0>(primitive, box, first[0], last[0]);
        add_along<1>(primitive, box, first[1], last[1]);
        add_along<2>(primitive, box, first[2], last[2]);
    }

private:
    template <int Axis>
    void add_along(const Primitive& primitive, const Box& box, int first, int last) {
        auto& bins = this->bins_[Axis];
        ++bins[first].entries;
        ++bins[last].exits;
        if (first == last) return bins[first].box.extend(box);

        Slicer<Axis> slicer(primitive, box);
        for (int i = first; i < last; ++i) {
            bins[i].box.extend(slicer.slice_below(this->grid_.plane(Axis, i + 1)));
        }
        bins[last].box.extend(slicer.slice_below(box.high[Axis]));
    }

    std::span<const Primitive> primitives_;
};

template <class Tally>
Split best_split(std::span<const Piece> pieces, Tally bins, uint32_t capacity) {
    add_all(pieces, bins);
    return bins.best_split(capacity);
}

}  // namespace

BinGrid BinGrid::over(const Box& box, int count) {
    const Float4 width = box.size() / float(count);
    const Float4 inverse_width = 1 / max(width, Float4{} + 0x1p-100F);
    return {box.low, width, inverse_width, count};
}

// The number of bins follows the number of pieces, so that the sweep never outweighs the binning.
Split find_object_split(std::span<const Piece> pieces, const Box& centres) {
    const auto count = uint32_t(pieces.size());
    if (count <= 6) return best_split(pieces, ObjectBins<4>(centres), count);
    if (count <= 64) return best_split(pieces, ObjectBins<8>(centres), count);
    if (count <= 1024) return best_split(pieces, ObjectBins<32>(centres), count);
    return best_split(pieces, ObjectBins<128>(centres), count);
}

Split find_spatial_split(std::span<const Piece> pieces, const Box& box,
                         std::span<const Primitive> primitives, uint32_t capacity) {
    if (pieces.size() <= 64) return best_split(pieces, SpatialBins<8>(box, primitives), capacity);
    if (pieces.size() <= 4096)
        return best_split(pieces, SpatialBins<16>(box, primitives), capacity);
    return best_split(pieces, SpatialBins<32>(box, primitives), capacity);
}

}  // namespace rekindle::bvh
