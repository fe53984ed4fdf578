#include "scene/bvh/binary_tree.h"

#include <array>
#include <bit>
#include <optional>

#include "scene/bvh/chunks.h"
#include "scene/bvh/pieces.h"
#include "scene/bvh/split.h"

namespace rekindle::bvh {
namespace {

/// Spatial splits may add this many pieces per primitive.
constexpr float spare_pieces = 0.5F;
/// They are tried where the object split's sides overlap by this share of the scene's area.
constexpr float least_overlap = 1e-5F;
constexpr uint32_t least_pieces_for_a_task = 512;

/// What a node needs to know about its pieces.
struct Summary {
    Box box, centres;
    uint32_t count = 0;

    void add(const Piece& piece) {
        box.extend(piece.box());
        centres.extend(piece.box().centre());
        ++count;
    }
    void merge(const Summary& other) {
        box.extend(other.box);
        centres.extend(other.centres);
        count += other.count;
    }
};

/// A subtree that is still to be built. It owns the slots from `begin` to `end` in both halves of
/// the tree's array, so subtrees never meet, and every index is the same on any schedule. Until its
/// nodes fill those slots, its pieces move back and forth between the halves.
struct Subtree {
    Summary summary;
    uint32_t begin, end;
    uint32_t half;  ///< where the half that holds its pieces starts; they follow from `begin`
    uint32_t root;
    int depth;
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
        if (min(left_cost, right_cost) <= split.cost) return emit(right_cost < left_cost, piece);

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

class Builder {
public:
    Builder(std::span<const Primitive> primitives, BinaryTree& tree)
        : primitives_(primitives), tree_(tree) {}

    void run() {
        const auto count = uint32_t(primitives_.size());
        Subtree all{{}, 0, tree_.capacity, 0, tree_.root, 0};
#pragma omp parallel
        {
#pragma omp for
            for (uint32_t i = 0; i < count; ++i) {
                tree_.nodes[i] = Piece::leaf(box_of(primitives_[i]), i);
            }
#pragma omp single
            {
                add_all(std::span<const Piece>(tree_.nodes.get(), count), all.summary);
                scene_area_ = all.summary.box.area();
                build(all);
            }
        }
        for (const auto& [index, node] : upper_nodes_) tree_.nodes[index] = node;
    }

private:
    using Children = std::array<Subtree, 2>;

    std::span<const Piece> pieces_of(const Subtree& subtree) const {
        return {&tree_.nodes[subtree.half + subtree.begin], subtree.summary.count};
    }

    void build(const Subtree& subtree) {
        if (subtree.summary.count == 1) {
            tree_.nodes[subtree.root] = pieces_of(subtree)[0];
            return;
        }
        const Children children = divide(subtree);
        const auto node =
            BinaryNode::inner(subtree.summary.box, children[0].root, children[1].root);
        if (subtree.summary.count < least_pieces_for_a_task) {
            for (const Subtree& child : children) build(child);
            tree_.nodes[subtree.root] = node;
            return;
        }
        // No task waits for another, so this node's slot stays in use until all have ended.
#pragma omp critical(bvh_upper_nodes)
        upper_nodes_.emplace_back(subtree.root, node);
        const Subtree left = children[0];
#pragma omp task firstprivate(left)
        build(left);
        build(children[1]);
    }

    Children divide(const Subtree& subtree) const {
        const std::span<const Piece> pieces = pieces_of(subtree);
        const ByPosition halves{&pieces[pieces.size() / 2]};
        // Halving from here on would just reach the height limit.
        const int levels_to_halve = int(std::bit_width(pieces.size() - 1));
        if (pieces.size() == 2 || subtree.depth + levels_to_halve >= max_binary_height) {
            return *partition(subtree, halves);
        }
        const Split object = find_object_split(pieces, subtree.summary.centres);
        if (worth_cutting(subtree, object)) {
            const Split spatial = find_spatial_split(pieces, subtree.summary.box, primitives_,
                                                     subtree.end - subtree.begin);
            if (spatial.cost < object.cost) {
                if (auto children = partition(subtree, ByPlane{spatial, primitives_})) {
                    return *children;
                }
            }
        }
        return object.found() ? *partition(subtree, ByCentre{object}) : *partition(subtree, halves);
    }

    bool worth_cutting(const Subtree& subtree, const Split& object) const {
        if (subtree.summary.count == subtree.end - subtree.begin) return false;
        const Box shared =
            object.found() ? overlap(object.left.box, object.right.box) : subtree.summary.box;
        return !shared.empty() && shared.area() > least_overlap * scene_area_;
    }

    /// Moves the pieces to the other half, in their order. Gives nothing if a side would be empty.
    template <class Rule>
    std::optional<Children> partition(const Subtree& subtree, const Rule& rule) const {
        using Sides = std::array<Summary, 2>;
        using Cursors = std::array<Piece*, 2>;
        const auto survey = [&](std::span<const Piece> pieces) {
            Sides sides;
            for (const Piece& piece : pieces) {
                rule(piece, [&](int side, const Piece& part) { sides[side].add(part); });
            }
            return sides;
        };
        const auto move = [&](std::span<const Piece> pieces, Cursors next) {
            for (const Piece& piece : pieces) {
                rule(piece, [&](int side, const Piece& part) { *next[side]++ = part; });
            }
        };
        const auto starts = [&](const Children& children) {
            Piece* half = &tree_.nodes[children[0].half];
            return Cursors{half + children[0].begin, half + children[1].begin};
        };

        const std::span<const Piece> pieces = pieces_of(subtree);
        if (chunk_count(pieces.size()) == 1) {
            const std::optional<Children> children = share_slots(subtree, survey(pieces));
            if (children) move(pieces, starts(*children));
            return children;
        }
        std::vector<Sides> before(chunk_count(pieces.size()) + 1);
        for_each_chunk(pieces, [&](size_t chunk, auto part) { before[chunk + 1] = survey(part); });
        for (size_t chunk = 1; chunk < before.size(); ++chunk) {
            for (int side = 0; side < 2; ++side) before[chunk][side].merge(before[chunk - 1][side]);
        }
        const std::optional<Children> children = share_slots(subtree, before.back());
        if (!children) return children;
        const Cursors first = starts(*children);
        for_each_chunk(pieces, [&](size_t chunk, auto part) {
            move(part, {first[0] + before[chunk][0].count, first[1] + before[chunk][1].count});
        });
        return children;
    }

    std::optional<Children> share_slots(const Subtree& parent,
                                        const std::array<Summary, 2>& sides) const {
        const auto& [left, right] = sides;
        if (left.count == 0 || right.count == 0) return std::nullopt;
        const uint32_t spare = parent.end - parent.begin - left.count - right.count;
        const auto need = [](const Summary& s) {
            return double(s.count) * std::sqrt(double(s.box.area())) + 1e-30;
        };
        const double share = need(left) / (need(left) + need(right));
        const uint32_t middle = parent.begin + left.count + uint32_t(share * spare + 0.5);

        // The two slots beside a split belong to no deeper inner node (Karras 2012).
        const auto child = [&](const Summary& summary, uint32_t begin, uint32_t end,
                               uint32_t slot) {
            const uint32_t root = summary.count == 1 ? tree_.capacity + begin : slot;
            return Subtree{summary, begin,           end, tree_.capacity - parent.half,
                           root,    parent.depth + 1};
        };
        return Children{child(left, parent.begin, middle, middle - 1),
                        child(right, middle, parent.end, middle)};
    }

    std::span<const Primitive> primitives_;
    BinaryTree& tree_;
    float scene_area_ = 0;
    std::vector<std::pair<uint32_t, BinaryNode>> upper_nodes_;
};

}  // namespace

BinaryTree build_binary_tree(std::span<const Primitive> primitives) {
    const auto count = uint32_t(primitives.size());
    const uint32_t capacity = count + uint32_t(spare_pieces * float(count));
    BinaryTree tree{std::make_unique_for_overwrite<BinaryNode[]>(2 * size_t(capacity)), capacity,
                    count == 1 ? capacity : 0};
    Builder(primitives, tree).run();
    return tree;
}

}  // namespace rekindle::bvh
