// Of two slots, a ray takes first the one that its direction favours along the highest axis in
// which their numbers differ. So the slots are the leaves of a small tree that halves the children
// along z, then y, then x, and the best such tree follows from the best for each subset.
#include "scene/bvh/slots.h"

#include <algorithm>
#include <bit>

namespace rekindle::bvh {
namespace {

/// Bit i stands for child i.
using Subset = uint32_t;

/// The subsets of `Size` children.
template <int Size, size_t Count>
constexpr std::array<uint8_t, Count> subsets_of_size() {
    std::array<uint8_t, Count> subsets{};
    size_t count = 0;
    for (Subset set = 0; set < 256; ++set) {
        if (std::popcount(set) == Size) subsets[count++] = uint8_t(set);
    }
    return subsets;
}

/// For each axis, the gain if that axis orders the two children, with `upper` on its positive side.
/// It is the chance that a ray meets both, times how well the axis tells them apart.
Float4 order_gain(const Box& lower, const Box& upper) {
    constexpr float tiny = 0x1p-100F;
    const float meets_both = lower.area() * (upper.area() / (join(lower, upper).area() + tiny));
    const Float4 offset = upper.centre() - lower.centre();
    const Float4 reach = (lower.size() + upper.size()) * 0.5F + max(offset, -offset);
    return offset / (reach + tiny) * meets_both;
}

class Arrangement {
public:
    /// Only nodes count, since a ray tests all of a node's leaves before it goes on.
    explicit Arrangement(const Children& children) {
        for (int i = 0; i < 8; ++i) {
            for (int j = 0; j < i; ++j) {
                if (!children[i].is_node() || !children[j].is_node()) continue;
                gains_[i][j] = order_gain(children[i].box, children[j].box);
                gains_[j][i] = -gains_[i][j];
            }
        }
        static constexpr auto pairs = subsets_of_size<2, 28>();
        static constexpr auto fours = subsets_of_size<4, 70>();
        for (const Subset pair : pairs) halve<0>(pair);
        for (const Subset four : fours) halve<1>(four);
        halve<2>(0xff);
    }

    int child_in(int slot) const {
        Subset set = 0xff;
        for (int axis = 2; axis >= 0; --axis) {
            set = (slot >> axis & 1) != 0 ? upper_half_[set] : set ^ upper_half_[set];
        }
        return highest_bit(set);
    }

private:
    /// Finds the best upper half of a set, given the best for all sets of half its size.
    template <int Axis>
    void halve(Subset set) {
        constexpr int half = 1 << Axis;
        std::array<int, size_t{2} * half> members{};
        Subset rest = set;
        for (int& member : members) {
            member = std::countr_zero(rest);
            rest &= rest - 1;
        }
        // Pairs within the upper half cancel, so each member has one gain for being in it.
        std::array<float, 8> gain_if_upper{};
        for (const int upper : members) {
            for (const int lower : members) gain_if_upper[upper] += gains_[lower][upper][Axis];
        }

        static constexpr auto choices = subsets_of_size<half, std::array{8, 28, 70}[Axis]>();
        for (const Subset choice : choices) {
            if (choice >> members.size() != 0) break;
            Subset upper = 0;
            float gain = 0;
            for (Subset bits = choice; bits != 0; bits &= bits - 1) {
                const int member = members[std::countr_zero(bits)];
                upper |= 1U << member;
                gain += gain_if_upper[member];
            }
            gain += best_gain_[upper] + best_gain_[set ^ upper];
            if (upper_half_[set] == 0 || gain > best_gain_[set]) {
                best_gain_[set] = gain;
                upper_half_[set] = uint8_t(upper);
            }
        }
    }

    std::array<std::array<Float4, 8>, 8> gains_{};  ///< [lower][upper]
    std::array<float, 256> best_gain_{};
    std::array<uint8_t, 256> upper_half_{};
};

}  // namespace

Children assign_slots(const Children& children) {
    if (std::ranges::count_if(children, &Child::is_node) < 2) return children;
    const Arrangement arrangement(children);
    Children slots;
    for (int slot = 0; slot < 8; ++slot) slots[slot] = children[arrangement.child_in(slot)];
    return slots;
}

}  // namespace rekindle::bvh
