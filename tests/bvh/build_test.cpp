#include "scene/bvh/build.h"

#include <gtest/gtest.h>
#include <omp.h>

#include <algorithm>
#include <set>

#include "bvh/geometry.h"
#include "scene/bvh/encode.h"
#include "scene/bvh/join.h"
#include "scene/bvh/pieces.h"
#include "scene/bvh/reinsert.h"
#include "scene/bvh/slots.h"
#include "transport/trace.h"

namespace rekindle {
namespace {

bvh::Box box(Vec3 low, Vec3 high) { return {bvh::to_float4(low), bvh::to_float4(high)}; }

Bvh build_with_threads(const std::vector<Primitive>& primitives, int threads) {
    const int before = omp_get_max_threads();
    omp_set_num_threads(threads);
    Bvh bvh = build_bvh(primitives);
    omp_set_num_threads(before);
    return bvh;
}

template <class T>
bool same_bytes(const T& a, const T& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

int depth_of(const Bvh& bvh, uint32_t index = 0) {
    const BvhNode& node = bvh.nodes[index];
    int below = 0;
    for (int i = 0; i < popcount(node.contents & 0xff); ++i) {
        below = max(below, depth_of(bvh, node.first_child + i));
    }
    return 1 + below;
}

TEST(BvhBuild, GivesTheSameBytesAtAnyThreadCount) {
    Dice dice(1);
    std::vector<Primitive> primitives = soup(dice, 2000);
    for (int i = 0; i < 20000; ++i) {
        primitives.push_back(random_triangle(dice, dice.grid_point(), i % 2 == 0 ? 0.01F : 0));
    }
    primitives = numbered(primitives);
    const Bvh expected = build_with_threads(primitives, 1);
    EXPECT_GT(expected.primitives.size(), primitives.size()) << "no spatial split took part";
    for (const int threads : {2, 5}) {
        const Bvh bvh = build_with_threads(primitives, threads);
        EXPECT_TRUE(same_bytes(bvh.nodes, expected.nodes)) << threads;
        EXPECT_TRUE(same_bytes(bvh.primitives, expected.primitives)) << threads;
    }
}

TEST(BvhBuild, KeepsEveryPrimitiveAndAtMostDoublesThem) {
    Dice dice(2);
    std::vector<Primitive> primitives(1000);
    for (Primitive& primitive : primitives) primitive = random_triangle(dice, {}, 1);
    const Bvh bvh = build_bvh(numbered(primitives));
    std::set<uint32_t> ids;
    for (const Primitive& primitive : bvh.primitives) ids.insert(primitive.id);
    EXPECT_EQ(ids.size(), primitives.size());
    EXPECT_LE(bvh.primitives.size(), 2 * primitives.size());
}

TEST(BvhBuild, GivesAModelOnAHugeGroundItsOwnGrid) {
    Dice dice(6);
    std::vector<Primitive> primitives = soup(dice, 300);
    primitives.push_back(triangle({-1e3F, -2, -1e3F}, {1e3F, -2, -1e3F}, {0, -2, 1e3F}));
    const Bvh bvh = build_bvh(numbered(primitives));
    const BvhNode& root = bvh.nodes[0];
    const uint32_t slots = test_children(root, {0, 0, -5}, finite_inverse({0, 0, 1}), infinity);
    EXPECT_EQ(popcount(slots & root.contents), 1);
}

/// Each cluster lies a fixed factor closer to the origin, so the cheapest tree is a long chain.
std::vector<Primitive> shrinking_clusters(float factor, int per_cluster) {
    Dice dice(3);
    std::vector<Primitive> primitives;
    for (float size = 0x1p20F; size > 0x1p-130F;) {
        for (int i = 0; i < per_cluster; ++i) {
            const Vec3 near = (splat(1) + dice.point() * 0.1F) * size;
            primitives.push_back(random_triangle(dice, near, size * 0.1F));
        }
        size *= factor;
    }
    return numbered(primitives);
}

TEST(BvhBuild, KeepsToTheDepthLimitOnExponentialSpacing) {
    for (const float factor : {0.1F, 0.5F, 0.9F}) {
        for (const int per_cluster : {1, 20}) {
            const std::vector<Primitive> primitives = shrinking_clusters(factor, per_cluster);
            const Bvh bvh = build_bvh(primitives);
            ASSERT_LE(depth_of(bvh), max_bvh_depth) << factor << ' ' << per_cluster;
            const Bvh quick = build_bvh(primitives, BuildEffort::Quick);
            ASSERT_LE(depth_of(quick), max_bvh_depth) << factor << ' ' << per_cluster;
            ASSERT_EQ(bvh::depth_of(quick.nodes), depth_of(quick));

            // This ray passes through the whole chain, and ends at the first triangle or before.
            const Vec3 target = (primitives[0].a + primitives[0].b + primitives[0].c) / 3;
            const Ray ray{{}, normalize(target), infinity};
            EXPECT_TRUE(trace<feature::none>(bvh.view(), ray, Query::ClosestHit).found());
        }
    }
}

int depth_of(const bvh::Collapse& collapse, uint32_t index, int level) {
    int deepest = level;
    for (const bvh::Child& child : collapse.children_of(index, level)) {
        if (!child.is_node()) continue;
        deepest = max(deepest, depth_of(collapse, child.binary_node, level + 1));
    }
    return deepest;
}

/// A chain of the greatest height. Beside each link hangs a twig of large and sparse leaves, which
/// would sooner have a wide node's slots than let the chain have them.
bvh::BinaryTree highest_tree() {
    using bvh::BinaryNode;
    constexpr uint32_t capacity = 2048;
    bvh::BinaryTree tree{std::make_unique<BinaryNode[]>(size_t{2} * capacity), capacity, 0};
    uint32_t inner_nodes = 0, leaves = 0;
    const auto leaf = [&] {
        tree.nodes[capacity + leaves] = BinaryNode::leaf(box({}, {}), leaves);
        return capacity + leaves++;
    };
    const auto inner = [&](float side, uint32_t left, uint32_t right) {
        tree.nodes[inner_nodes] = BinaryNode::inner(box({}, splat(side)), left, right);
        return inner_nodes++;
    };
    tree.root = leaf();
    for (int height = 1; height <= bvh::max_binary_height; ++height) {
        const float side = std::ldexp(1.0F, height - bvh::max_binary_height / 2);
        uint32_t twig = leaf();
        for (int i = 1; i < min(height, 7); ++i) twig = inner(side, twig, leaf());
        tree.root = inner(side, tree.root, twig);
    }
    return tree;
}

TEST(BvhBuild, CollapsesTheHighestBinaryTreeToTheDepthLimit) {
    const bvh::BinaryTree tree = highest_tree();
    EXPECT_EQ(depth_of(bvh::Collapse(tree), tree.root, 1), max_bvh_depth);
}

TEST(BvhBuild, ReinsertionLowersTheAreaAndKeepsTheLeaves) {
    Dice dice(4);
    bvh::BinaryTree tree = bvh::build_binary_tree(soup(dice, 1000));
    using Totals = std::pair<double, uint64_t>;
    const auto totals = [&] {
        return bvh::fold(
            tree, [](uint32_t index) { return Totals{0, uint64_t{index} * index}; },
            [&](uint32_t index, Totals a, Totals b) {
                return Totals{tree.nodes[index].box().area() + a.first + b.first,
                              a.second + b.second};
            });
    };
    const Totals before = totals();
    bvh::reinsert_subtrees(tree);
    EXPECT_LT(totals().first, before.first);
    EXPECT_EQ(totals().second, before.second);
}

TEST(BvhBuild, PutsEachOctantIntoItsSlot) {
    std::array<uint32_t, 8> octants{5, 2, 7, 0, 3, 6, 1, 4};
    for (int round = 0; round < 100; ++round) {
        std::ranges::next_permutation(octants);
        std::ranges::rotate(octants, octants.begin() + 3);
        bvh::Children children;
        for (int i = 0; i < 8; ++i) {
            const uint32_t o = octants[i];
            const Vec3 low{float(o & 1), float(o >> 1 & 1), float(o >> 2)};
            children[i] = {box(low, low + splat(1)), o, {}};
        }
        const bvh::Children slots = bvh::assign_slots(children);
        for (uint32_t slot = 0; slot < 8; ++slot) ASSERT_EQ(slots[slot].binary_node, slot);
    }
}

TEST(BvhBuild, ClipsATriangleToTheBoxOfWhatRemains) {
    const Primitive slanted = triangle({0, 0, 0}, {4, 0, 4}, {0, 4, 0});
    const bvh::Box part = bvh::clip(slanted, box({1, 2, -9}, {9, 9, 9}));
    EXPECT_EQ(bvh::to_vec3(part.low), (Vec3{1, 2, 1}));
    EXPECT_EQ(bvh::to_vec3(part.high), (Vec3{2, 3, 2}));
    EXPECT_TRUE(bvh::clip(slanted, box({3, 3, 0}, {4, 4, 4})).empty());
}

TEST(BvhBuild, QuantizesWithTheStatedMarginAndAtMostOneCellMore) {
    Dice dice(5);
    for (int round = 0; round < 2000; ++round) {
        const Vec3 centre = dice.point() * dice.scale(1e-6F, 1e3F);
        const Vec3 spread{dice.scale(1e-9F, 1), dice.scale(1e-9F, 1), float(round % 2)};
        bvh::Children slots;
        bvh::Box all;
        for (bvh::Child& child : slots) {
            child.binary_node = 0;
            for (int i = 0; i < 2; ++i) {
                child.box.extend(bvh::to_float4(centre + dice.point() * spread));
            }
            all.extend(child.box);
        }
        const BvhNode node = bvh::encode_node(slots);
        for (int i = 0; i < 8 * 3; ++i) {
            const int slot = i / 3, axis = i % 3;
            const double cell = node.cell()[axis], origin = node.origin[axis];
            const auto plane = [&](const uint32_t* planes) {
                return cell * (planes[slot / 4] >> 8 * (slot % 4) & 0xff);
            };
            const double margin = cell / 64 + 0x1p-20 * all.longest_side();
            for (const double gap :
                 {slots[slot].box.low[axis] - origin - plane(node.low[axis]),
                  origin - slots[slot].box.high[axis] + plane(node.high[axis])}) {
                ASSERT_GE(gap, margin) << round;
                ASSERT_LE(gap, margin + cell) << round;
            }
        }
    }
}

}  // namespace
}  // namespace rekindle
