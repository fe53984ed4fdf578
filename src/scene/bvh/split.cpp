#include "scene/bvh/split.h"

#include <array>

#include "scene/bvh/chunks.h"
#include "scene/bvh/pieces.h"

namespace rekindle::bvh {
namespace {

/// Most nodes are small, and there the sweep over the bins costs more than filling them.
constexpr int few_bins = 8;
constexpr int many_bins = 32;
constexpr int most_pieces_for_few_bins = 24;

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
        Split best;
        for (int axis = 0; axis < 3; ++axis) sweep(axis, capacity, best);
        return best;
    }

protected:
    struct Bin {
        Box box;
        uint32_t entries = 0, exits = 0;  ///< the pieces that begin here, and those that end here
    };

    BinGrid grid_;
    std::array<std::array<Bin, Count>, 3> bins_;

private:
    void sweep(int axis, uint32_t capacity, Split& best) const {
        const auto& bins = bins_[axis];
        std::array<Side, Count> rights;
        Side right;
        for (int i = Count - 1; i > 0; --i) {
            right = {join(right.box, bins[i].box), right.count + bins[i].exits};
            rights[i] = right;
        }
        Side left;
        for (int i = 1; i < Count && rights[i].count > 0; ++i) {
            left = {join(left.box, bins[i - 1].box), left.count + bins[i - 1].entries};
            if (left.count == 0 || left.count + rights[i].count > capacity) continue;
            const float cost = left.cost() + rights[i].cost();
            if (cost < best.cost) best = {cost, grid_, axis, i, left, rights[i]};
        }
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
struct SpatialBins : Bins<Count> {
    std::span<const Primitive> primitives;

    void add(const Piece& piece) {
        const Box box = piece.box();
        const Int4 first = this->grid_.bins_of(box.low);
        const Int4 last = this->grid_.bins_of(box.high);
        for (int axis = 0; axis < 3; ++axis) {
            auto& bins = this->bins_[axis];
            ++bins[first[axis]].entries;
            ++bins[last[axis]].exits;
            if (first[axis] == last[axis]) {
                bins[first[axis]].box.extend(box);
                continue;
            }
            Slicer slicer(primitives[piece.primitive()], box, axis);
            for (int i = first[axis]; i < last[axis]; ++i) {
                bins[i].box.extend(slicer.slice_below(this->grid_.plane(axis, i + 1)));
            }
            bins[last[axis]].box.extend(slicer.slice_below(box.high[axis]));
        }
    }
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

Split find_object_split(std::span<const Piece> pieces, const Box& centres) {
    const auto count = uint32_t(pieces.size());
    return count <= most_pieces_for_few_bins
               ? best_split(pieces, ObjectBins<few_bins>(centres), count)
               : best_split(pieces, ObjectBins<many_bins>(centres), count);
}

Split find_spatial_split(std::span<const Piece> pieces, const Box& box,
                         std::span<const Primitive> primitives, uint32_t capacity) {
    return best_split(pieces, SpatialBins<many_bins>{Bins<many_bins>(box), primitives}, capacity);
}

}  // namespace rekindle::bvh
