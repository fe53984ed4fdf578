#include "transport/trace.h"

#include <gtest/gtest.h>

#include "bvh/geometry.h"
#include "scene/bvh/encode.h"
#include "scene/bvh/join.h"

namespace rekindle {
namespace {

Hit brute_force(const std::vector<Primitive>& primitives, const Ray& ray) {
    const RayAxes axes = RayAxes::across(ray.direction);
    Hit best{ray.t_max, no_primitive};
    for (uint32_t i = 0; i < primitives.size(); ++i) {
        const float t = intersect_primitive<feature::all>(primitives[i], ray, axes);
        const bool wins_tie =
            t == best.t && best.found() && primitives[i].id < primitives[best.primitive].id;
        if (t > 0 && (t < best.t || wins_tie)) best = {t, i};
    }
    return best;
}

/// Quick trees over ever shorter runs of the primitives, beneath one root, as edits leave them.
Bvh join_quick_trees(std::span<const Primitive> primitives) {
    Bvh all{{BvhNode{}}, {}};
    std::vector<bvh::FinishedTree> trees;
    while (!primitives.empty()) {
        const size_t count = primitives.size() / 3 + 1;
        const Bvh tree = build_bvh(primitives.first(count), BuildEffort::Quick);
        const uint32_t root = all.append(tree);
        trees.push_back({all.nodes[root], bvh::depth_of(tree.nodes)});
        primitives = primitives.subspan(count);
    }
    bvh::JoinedTree joined = bvh::join_trees(trees);
    joined.move_to(uint32_t(all.nodes.size()));
    all.nodes[0] = joined.root;
    all.nodes.insert(all.nodes.end(), joined.nodes.begin(), joined.nodes.end());
    return all;
}

/// Holds one scene's trees to brute force.
class Referee {
public:
    explicit Referee(const std::vector<Primitive>& primitives)
        : primitives_(numbered(primitives)),
          trees_{build_bvh(primitives_), join_quick_trees(primitives_)} {}

    /// Traces the ray as it is, and again with its end just at and just past its hit.
    void check(Vec3 origin, Vec3 direction) {
        const Hit hit = check({origin, direction, infinity});
        if (!hit.found()) return;
        ++hits_;
        check({origin, direction, hit.t});
        check({origin, direction, std::nextafter(hit.t, infinity)});
    }

    void check_random_rays(Dice& dice, int count) {
        for (int i = 0; i < count; ++i) {
            const Vec3 origin = dice.point() * 1.5F;
            check(origin, normalize(dice.point() - origin));
        }
    }

    /// Rays that meet triangles at their corners and edges, where a box is most easily missed.
    void check_aimed_rays(Dice& dice, int count, float least_distance, float most_distance) {
        for (int i = 0; i < count; ++i) {
            const Primitive& p = primitives_[dice.below(int(primitives_.size()))];
            const Vec3 on_edge = lerp(p.a, p.b, i % 3 == 0 ? 0 : dice.between(0, 1));
            const Vec3 target = lerp(on_edge, p.c, i % 3 == 2 ? dice.between(0, 1) : 0);
            const Vec3 direction = dice.direction();
            check(target - direction * dice.scale(least_distance, most_distance), direction);
        }
    }

    int hits() const { return hits_; }

private:
    Hit check(const Ray& ray) const {
        const Hit expected = brute_force(primitives_, ray);
        for (const Bvh& tree : trees_) {
            const Hit closest = trace<feature::all>(tree.view(), ray, Query::ClosestHit);
            EXPECT_EQ(trace<feature::all>(tree.view(), ray, Query::AnyHit).found(),
                      expected.found());
            EXPECT_EQ(closest.found(), expected.found());
            EXPECT_EQ(closest.t, expected.t);
            if (closest.found() && expected.found()) {
                EXPECT_EQ(tree.primitives[closest.primitive].id,
                          primitives_[expected.primitive].id);
            }
        }
        return expected;
    }

    std::vector<Primitive> primitives_;
    Bvh trees_[2];
    int hits_ = 0;
};

TEST(Traversal, TheStackHoldsAJoinedTreeOfTheGreatestDepth) {
    // Every node has two children in the same box, so a walk puts one aside at each level.
    bvh::Children twins;
    twins[0] = twins[1] = {{bvh::to_float4(splat(-1)), bvh::to_float4(splat(1))}, 0, {}};
    std::vector<BvhNode> nodes;
    for (uint32_t level = 1; level <= bvh::max_joined_depth; ++level) {
        BvhNode node = level < bvh::max_joined_depth ? bvh::encode_node(twins) : BvhNode{};
        node.first_child = 2 * level;
        nodes.insert(nodes.end(), 2, node);
    }
    struct {
        int entries = 0;
        void store(int level, NodeGroup /*group*/) { entries = level + 1; }
        static NodeGroup load(int /*level*/) { return {}; }
    } stack;
    Traversal walk{};
    walk.begin({{0, 0, -2}, {0, 0, 1}, infinity}, Query::ClosestHit);
    for (int level = 0; level < bvh::max_joined_depth; ++level) {
        walk.visit_node({nodes.data(), nullptr}, stack);
    }
    EXPECT_EQ(stack.entries, bvh::max_joined_depth - 2);
    EXPECT_LE(stack.entries, max_bvh_depth);
}

TEST(Traversal, FindsNothingInAnEmptyScene) {
    Dice dice(1);
    Referee referee({});
    referee.check_random_rays(dice, 20);
    referee.check({0, 0, 0}, {0, 0, 1});
    EXPECT_EQ(referee.hits(), 0);
}

TEST(Traversal, AgreesWithBruteForceOnSoupsOfAnySize) {
    Dice dice(2);
    for (const int count : {1, 2, 3, 4, 8, 9, 25, 100, 2000}) {
        SCOPED_TRACE(count);
        Referee referee(soup(dice, count));
        referee.check_random_rays(dice, 300);
        referee.check_aimed_rays(dice, 600, 1e-3F, 100);
        EXPECT_GT(referee.hits(), 100);
    }
}

TEST(Traversal, AgreesWithBruteForceOnSlivers) {
    Dice dice(3);
    std::vector<Primitive> slivers;
    for (int i = 0; i < 600; ++i) {
        const Vec3 a = dice.point(), b = dice.point(), across = dice.point();
        slivers.push_back(triangle(a, b, b + across * dice.scale(1e-6F, 1e-2F)));
    }
    Referee referee(slivers);
    referee.check_random_rays(dice, 500);
    referee.check_aimed_rays(dice, 2000, 1e-2F, 2);
    EXPECT_GT(referee.hits(), 500);
}

TEST(Traversal, AgreesWithBruteForceWhereGeometryAndRaysLieOnAGrid) {
    Dice dice(4);
    std::vector<Primitive> panels;
    for (int i = 0; i < 400; ++i) {
        const Vec3 corner = dice.grid_point();
        const Vec3 u = Dice::unit(i % 3) * (0.125F * float(1 + dice.below(4)));
        const Vec3 v = Dice::unit((i + 1) % 3) * (0.125F * float(1 + dice.below(4)));
        panels.push_back(triangle(corner, corner + u, corner + u + v));
        panels.push_back(triangle(corner, corner + u + v, corner + v));
    }
    Referee referee(panels);
    for (int i = 0; i < 1000; ++i) {
        const Vec3 origin = dice.grid_point();
        referee.check(origin, dice.axis_direction());
        referee.check(origin, normalize(dice.grid_point() + Vec3{0, 0, 0.0625F}));
    }
    EXPECT_GT(referee.hits(), 1000);
}

// Across such a wall, one unit in the last place of a piece's box is a large part of the wall.
TEST(Traversal, AgreesWithBruteForceOnWallsThatAreAlmostAxisAligned) {
    Dice dice(9);
    for (const float tilt : {1e-7F, 1e-6F, 1e-4F}) {
        std::vector<Primitive> primitives;
        for (int i = 0; i < 12; ++i) {
            const Vec3 normal = Dice::unit(i % 3);
            const float height = dice.between(-1, 1);
            const auto corner = [&] {
                const Vec3 across = dice.point() * (splat(1) - normal);
                return across * 2 + normal * (height + dice.between(-tilt, tilt));
            };
            primitives.push_back({corner(), 0, corner(), 0, corner(), PrimitiveKind::Triangle});
        }
        for (int i = 0; i < 500; ++i) {
            primitives.push_back(random_triangle(dice, dice.point(), 0.02F));
        }
        Referee referee(primitives);
        referee.check_random_rays(dice, 2000);
        EXPECT_GT(referee.hits(), 500);
    }
}

TEST(Traversal, AgreesWithBruteForceOnSpheresAndDisks) {
    Dice dice(5);
    std::vector<Primitive> primitives = soup(dice, 100);
    for (int i = 0; i < 200; ++i) {
        const Frame frame = Frame::around(i % 4 == 0 ? dice.axis_direction() : dice.direction());
        const float radius = dice.scale(1e-3F, 0.4F);
        primitives.push_back(sphere(dice.point(), radius));
        primitives.push_back(disk(dice.point(), frame.x * radius, frame.y * (radius / 2)));
    }
    Referee referee(primitives);
    referee.check_random_rays(dice, 2000);
    for (const Primitive& p : primitives) {
        if (p.kind != PrimitiveKind::Sphere) continue;
        // Along a face of the sphere's box.
        referee.check(p.a + Vec3{p.b.x, 0, -2}, {0, 0, 1});
    }
    EXPECT_GT(referee.hits(), 1000);
}

TEST(Traversal, AgreesWithBruteForceOnCylinders) {
    Dice dice(11);
    std::vector<Primitive> primitives;
    for (int i = 0; i < 200; ++i) {
        const Frame axes = Frame::around(i % 2 == 0 ? dice.direction() : dice.axis_direction());
        primitives.push_back({dice.point(), 0, axes.z * dice.scale(1e-2F, 1), 0,
                              axes.x * dice.scale(1e-3F, 0.2F), PrimitiveKind::Cylinder});
    }
    Referee referee(primitives);
    referee.check_random_rays(dice, 2000);
    EXPECT_GT(referee.hits(), 500);
}

TEST(Traversal, TakesTheLowestIdAmongIdenticalPrimitives) {
    Dice dice(6);
    for (const Primitive& primitive :
         {triangle({-1, -1, 0}, {1, -1, 0.5F}, {0, 1, -0.5F}), sphere({0, 0, 0}, 0.7F)}) {
        Referee referee(std::vector<Primitive>(3000, primitive));
        referee.check_random_rays(dice, 40);
        EXPECT_GT(referee.hits(), 5);
    }
}

TEST(Traversal, AgreesWithBruteForceAmongDegeneratePrimitives) {
    Dice dice(7);
    std::vector<Primitive> primitives = soup(dice, 200);
    for (int i = 0; i < 100; ++i) {
        const Vec3 a = dice.grid_point(), b = dice.grid_point();
        primitives.insert(primitives.end(),
                          {triangle(a, a, a), triangle(a, b, b), triangle(a, (a + b) * 0.5F, b),
                           triangle({}, {}, {}), disk(a, {}, {}), disk(a, b, b)});
    }
    Referee referee(primitives);
    referee.check_random_rays(dice, 500);
    for (int i = 0; i < 500; ++i) {
        const Vec3 origin = dice.grid_point();
        referee.check(origin, dice.axis_direction());
    }
    EXPECT_GT(referee.hits(), 100);
}

TEST(Traversal, AgreesWithBruteForceOnTinyDetailsOverAHugeGround) {
    Dice dice(8);
    std::vector<Primitive> primitives{triangle({-1e3F, 0, -1e3F}, {1e3F, 0, -1e3F}, {0, 0, 1e3F}),
                                      triangle({-1e3F, -9, 0}, {1e3F, 9, -1e3F}, {0, 0, 1e3F})};
    for (int i = 0; i < 500; ++i) {
        primitives.push_back(random_triangle(dice, dice.point() * 1e-3F, 1e-4F));
        primitives.push_back(random_triangle(dice, splat(1) + dice.point() * 1e-5F, 1e-6F));
    }
    Referee referee(primitives);
    referee.check_random_rays(dice, 200);
    referee.check_aimed_rays(dice, 2000, 1e-5F, 10);
    EXPECT_GT(referee.hits(), 1000);
}

}  // namespace
}  // namespace rekindle
