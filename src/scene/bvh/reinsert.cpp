#include "scene/bvh/reinsert.h"

#include <algorithm>
#include <array>
#include <queue>
#include <vector>

namespace rekindle::bvh {
namespace {

constexpr int crown_size = 8192;
constexpr int rounds = 6;
/// Where all boxes overlap, a search could otherwise visit the whole crown.
constexpr int most_visits = 256;

constexpr int no_node = -1;

struct Move {
    int subtree = no_node;
    int new_sibling = no_node;
    float gain = 0;  ///< by how much the sum of the nodes' areas falls
};

/// A copy of a tree's largest nodes, with links to their parents. Its tips stand for subtrees.
class Crown {
public:
    explicit Crown(const BinaryTree& tree) {
        std::priority_queue<std::pair<float, int>> largest;
        const auto add = [&](uint32_t source, int parent) {
            const Box box = tree.nodes[source].box();
            const int height = parent == no_node ? max_split_height : nodes_[parent].height - 1;
            if (!tree.nodes[source].is_leaf()) largest.emplace(box.area(), size());
            nodes_.push_back({box, box.area(), height, parent, {no_node, no_node}, source});
            return size() - 1;
        };
        add(tree.root, no_node);
        while (!largest.empty() && size() < crown_size) {
            const int index = largest.top().second;
            largest.pop();
            const BinaryNode& source = tree.nodes[nodes_[index].source];
            const std::array children{add(source.left, index), add(source.right, index)};
            nodes_[index].children = children;
        }
    }

    int size() const { return int(nodes_.size()); }

    /// Climbs from the subtree to the root, and searches what branches off on the way.
    Move best_move(int subtree) const {
        Search search{nodes_[subtree], {subtree}};
        if (subtree == root_) return search.best;

        const int parent = nodes_[subtree].parent;
        float gain = nodes_[parent].area;
        Box remainder = nodes_[sibling(subtree)].box;
        descend(sibling(subtree), gain, search);
        for (int index = parent; index != root_; index = nodes_[index].parent) {
            descend(sibling(index), gain, search);
            // To go higher is to leave this ancestor, which shrinks to what remains in it.
            const int ancestor = nodes_[index].parent;
            remainder.extend(nodes_[sibling(index)].box);
            search.consider(ancestor, gain - remainder.area());
            gain += nodes_[ancestor].area - remainder.area();
        }
        return search.best;
    }

    /// Does nothing if the tree would grow too high.
    void apply(const Move& move) {
        const int old_sibling = sibling(move.subtree);
        place_beside(move.subtree, move.new_sibling);
        if (nodes_[root_].height > max_binary_height) place_beside(move.subtree, old_sibling);
    }

    void copy_to(BinaryTree& tree) const {
        for (const Node& node : nodes_) {
            if (node.is_tip()) continue;
            tree.nodes[node.source] = BinaryNode::inner(node.box, nodes_[node.children[0]].source,
                                                        nodes_[node.children[1]].source);
        }
        tree.root = nodes_[root_].source;
    }

private:
    struct Node {
        Box box;
        float area;
        int height;  ///< an upper bound
        int parent;
        std::array<int, 2> children;
        uint32_t source;

        bool is_tip() const { return children[0] == no_node; }
    };

    struct Search {
        const Node& moving;
        Move best;
        int visits = 0;

        void consider(int new_sibling, float gain) {
            if (gain > best.gain) best = {best.subtree, new_sibling, gain};
        }
    };

    /// `gain` counts all that changes above this node. A new parent costs at least the moving area.
    void descend(int index, float gain, Search& search) const {
        if (gain - search.moving.area <= search.best.gain || ++search.visits > most_visits) return;
        const Node& node = nodes_[index];
        const float gain_here = gain - join(node.box, search.moving.box).area();
        search.consider(index, gain_here);
        if (node.is_tip()) return;
        for (const int child : node.children) descend(child, gain_here + node.area, search);
    }

    int sibling(int index) const {
        const auto& [left, right] = nodes_[nodes_[index].parent].children;
        return index == left ? right : left;
    }

    /// The subtree takes its parent along, to join it to the new sibling.
    void place_beside(int subtree, int new_sibling) {
        const int parent = nodes_[subtree].parent;
        replace(parent, sibling(subtree));
        refit_from(nodes_[parent].parent);
        replace(new_sibling, parent);
        nodes_[parent].children = {subtree, new_sibling};
        nodes_[new_sibling].parent = parent;
        refit_from(parent);
    }

    void replace(int old_child, int new_child) {
        const int parent = nodes_[old_child].parent;
        nodes_[new_child].parent = parent;
        if (parent == no_node) {
            root_ = new_child;
        } else {
            std::ranges::replace(nodes_[parent].children, old_child, new_child);
        }
    }

    void refit_from(int index) {
        for (; index != no_node; index = nodes_[index].parent) {
            Node& node = nodes_[index];
            const Node& left = nodes_[node.children[0]];
            const Node& right = nodes_[node.children[1]];
            node.box = join(left.box, right.box);
            node.area = node.box.area();
            node.height = 1 + max(left.height, right.height);
        }
    }

    std::vector<Node> nodes_;
    int root_ = 0;
};

}  // namespace

void reinsert_subtrees(BinaryTree& tree) {
    Crown crown(tree);
    for (int round = 0; round < rounds; ++round) {
        std::vector<Move> moves(crown.size());
#pragma omp parallel for schedule(dynamic, 64) if (tree.capacity >= least_parallel_work)
        for (int i = 0; i < crown.size(); ++i) moves[i] = crown.best_move(i);

        std::erase_if(moves, [](const Move& move) { return move.new_sibling == no_node; });
        std::ranges::sort(moves, {},
                          [](const Move& move) { return std::pair(-move.gain, move.subtree); });
        for (const Move& planned : moves) {
            // The moves before this one have changed the tree, so search again.
            const Move move = crown.best_move(planned.subtree);
            if (move.new_sibling != no_node) crown.apply(move);
        }
    }
    crown.copy_to(tree);
}

}  // namespace rekindle::bvh
