#include "scene/bvh/binary_tree.h"

#include <array>
#include <bit>

#include "core/huge_pages.h"
#include "scene/bvh/partition.h"

namespace rekindle::bvh {
namespace {

/// Spatial splits are tried where the sides of the object split share this part of the scene's
/// area.
constexpr float least_overlap = 3e-5F;
/// They must also share this part of the node's own area, or cutting has too little to gain. That
/// spares the upper levels of a fine mesh, where the search takes a third of the build.
constexpr float least_own_overlap = 0.15F;
/// A ground plane says nothing about the model on it. So the scene counts as at most this many
/// times the area of a node that holds most of its primitives.
constexpr float most_surroundings = 8;
constexpr uint32_t least_pieces_for_a_task = 1024;

/// The pieces that spatial splits may add. Small scenes have few and large triangles, which gain
/// the most, and large scenes are short of memory.
uint32_t spare_pieces(uint32_t primitives) {
    return max(primitives / 4, min(primitives, 1U << 17));
}

/// A subtree that is still to be built. It owns the slots from `begin` to `end` in both halves of
/// the tree's array, so subtrees never meet, and every index is the same on any schedule. Until its
/// nodes fill those slots, its pieces move back and forth between the halves.
struct Subtree {
    Summary summary;
    uint32_t begin, end;
    uint32_t half;  ///< where the half that holds its pieces starts; they follow from `begin`
    uint32_t root;
    int depth;
    float scene_area;
};

class Builder {
public:
    Builder(std::span<const Primitive> primitives, BinaryTree& tree)
        : primitives_(primitives), tree_(tree) {}

    void run() {
        const auto count = uint32_t(primitives_.size());
        Subtree all{{}, 0, tree_.capacity, 0, tree_.root, 0, 0};
#pragma omp parallel if (count >= least_parallel_work)
        {
#pragma omp for
            for (uint32_t i = 0; i < count; ++i) {
                tree_.nodes[i] = Piece::leaf(box_of(primitives_[i]), i);
            }
#pragma omp single
            {
                add_all(std::span<const Piece>(tree_.nodes.get(), count), all.summary);
                all.scene_area = all.summary.box.area();
                build(all);
            }
        }
        for (const auto& [index, node] : upper_nodes_) tree_.nodes[index] = node;
    }

private:
    using Children = std::array<Subtree, 2>;

    std::span<Piece> pieces_of(const Subtree& subtree) const {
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
        // Halving is the last resort, and from some depth on the only way to keep to the height.
        const int levels_to_halve = int(std::bit_width(pieces.size() - 1));
        if (pieces.size() > 2 && subtree.depth + levels_to_halve < max_split_height) {
            const Split object = find_object_split(pieces, subtree.summary.centres);
            const Split spatial = worth_cutting(subtree, object)
                                      ? find_spatial_split(pieces, subtree.summary.box, primitives_,
                                                           subtree.end - subtree.begin)
                                      : Split{};
            if (spatial.cost < object.cost) {
                const Partition cut(pieces, ByPlane{spatial, primitives_});
                // Unsplitting may have emptied a side.
                if (min(cut.sides()[0].count, cut.sides()[1].count) > 0) return deal(subtree, cut);
            }
            if (object.found()) return deal(subtree, Partition(pieces, ByCentre{object}));
        }
        return deal(subtree, Partition(pieces, ByPosition{&pieces[pieces.size() / 2]}));
    }

    static bool worth_cutting(const Subtree& subtree, const Split& object) {
        if (subtree.summary.count == subtree.end - subtree.begin) return false;
        const Box shared =
            object.found() ? overlap(object.left.box, object.right.box) : subtree.summary.box;
        return !shared.empty() &&
               shared.area() > max(least_overlap * subtree.scene_area,
                                   least_own_overlap * subtree.summary.box.area());
    }

    template <class Rule>
    Children deal(const Subtree& parent, const Partition<Rule>& partition) const {
        const Children children = share_slots(parent, partition.sides());
        partition.copy_to({pieces_of(children[0]).data(), pieces_of(children[1]).data()});
        return children;
    }

    Children share_slots(const Subtree& parent, const Sides& sides) const {
        const auto& [left, right] = sides;
        const uint32_t spare = parent.end - parent.begin - left.count - right.count;
        // A plane is as likely to cut a piece as the piece is long.
        const double share = (left.length + 1e-30) / (double(left.length) + right.length + 2e-30);
        const uint32_t middle =
            parent.begin + left.count + uint32_t(std::lrint(clamp(share, 0.0, 1.0) * spare));

        // The two slots beside a split belong to no deeper inner node (Karras 2012).
        const auto child = [&](const Summary& summary, uint32_t begin, uint32_t end,
                               uint32_t slot) {
            Subtree subtree = parent;
            subtree.summary = summary;
            subtree.begin = begin;
            subtree.end = end;
            subtree.half = tree_.capacity - parent.half;
            subtree.root = summary.count == 1 ? tree_.capacity + begin : slot;
            ++subtree.depth;
            if (summary.count > primitives_.size() / 2) {
                subtree.scene_area = min(parent.scene_area, most_surroundings * summary.box.area());
            }
            return subtree;
        };
        return Children{child(left, parent.begin, middle, middle - 1),
                        child(right, middle, parent.end, middle)};
    }

    std::span<const Primitive> primitives_;
    BinaryTree& tree_;
    std::vector<std::pair<uint32_t, BinaryNode>> upper_nodes_;
};

}  // namespace

BinaryTree build_binary_tree(std::span<const Primitive> primitives) {
    const auto count = uint32_t(primitives.size());
    const uint32_t capacity = count + spare_pieces(count);
    BinaryTree tree{std::make_unique_for_overwrite<BinaryNode[]>(2 * size_t(capacity)), capacity,
                    count == 1 ? capacity : 0};
    prefer_huge_pages(tree.nodes.get(), 2 * size_t(capacity) * sizeof(BinaryNode));
    Builder(primitives, tree).run();
    return tree;
}

}  // namespace rekindle::bvh
