#include "scene/bvh/slots.h"

namespace rekindle::bvh {

Children assign_slots(const Children& children) {
    Box all;
    for (const Child& child : children) all.extend(child.box);
    const auto fit = [&](const Child& child, int slot) {
        if (!child.is_node()) return 0.0F;
        const Float4 offset = child.box.centre() - all.centre();
        float total = 0;
        for (int axis = 0; axis < 3; ++axis) {
            total += (slot >> axis & 1) != 0 ? offset[axis] : -offset[axis];
        }
        return total;
    };
    Children slots = children;
    for (int pass = 0; pass < 3; ++pass) {
        for (int a = 0; a < 8; ++a) {
            for (int b = 0; b < a; ++b) {
                if (fit(slots[a], b) + fit(slots[b], a) > fit(slots[a], a) + fit(slots[b], b)) {
                    std::swap(slots[a], slots[b]);
                }
            }
        }
    }
    return slots;
}

}  // namespace rekindle::bvh
