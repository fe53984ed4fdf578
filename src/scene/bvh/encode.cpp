#include "scene/bvh/encode.h"

namespace rekindle::bvh {
namespace {

constexpr int last_plane = 255;
constexpr double margin_in_cells = 1.0 / 64;
constexpr double margin_per_side = 0x1p-20;
/// Keeps the box test clear of denormal numbers.
constexpr double least_cell = 0x1p-100;

/// The least positive float above `value` whose lower 16 bits are the given ones.
float round_up_to_pattern(float value, uint32_t lower_bits) {
    const uint32_t bits = (float_bits(value) & 0xffff0000U) | lower_bits;
    return float_from_bits(bits > float_bits(value) ? bits : bits + 0x10000);
}

/// Sets the origin and the cell so that the grid covers the box and its margins.
void place_grid(const Box& box, double margin, BvhNode& node) {
    Float4 origin{}, cell{};
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.low[axis] - margin;
        const double high = box.high[axis] + margin;
        // The cell depends on how the origin is rounded. Leave room for a sixteenth of the largest
        // that it can become.
        const double room = ((high - low) / last_plane + least_cell) / 16;
        origin[axis] = std::nextafter(float(low - room), -infinity);
        cell[axis] = float(max((high - origin[axis]) / (last_plane - 1.0 / 16), least_cell));
    }
    node.origin = to_vec3(origin);
    const float y = round_up_to_pattern(cell[1], 0);
    node.cell_xy = float_bits(round_up_to_pattern(cell[0], float_bits(y) >> 16));
    node.cell_z = cell[2];
}

void set_planes(const Box& box, double margin, int slot, BvhNode& node) {
    for (int axis = 0; axis < 3; ++axis) {
        const double origin = node.origin[axis];
        const double cell = node.cell()[axis];
        const double low = std::floor((box.low[axis] - origin - margin) / cell - margin_in_cells);
        const double high = std::ceil((box.high[axis] - origin + margin) / cell + margin_in_cells);
        const auto byte = [&](double plane) {
            return uint32_t(clamp<double>(plane, 0, last_plane)) << 8 * (slot % 4);
        };
        node.low[axis][slot / 4] |= byte(low);
        node.high[axis][slot / 4] |= byte(high);
    }
}

}  // namespace

BvhNode encode_node(const Children& slots) {
    Box box;
    for (const Child& child : slots) box.extend(child.box);
    const double margin = margin_per_side * box.longest_side();

    BvhNode node{};
    place_grid(box, margin, node);
    for (int slot = 0; slot < 8; ++slot) {
        const Child& child = slots[slot];
        if (child.is_node()) node.contents |= 1U << slot;
        for (int k = 0; k < child.leaf.count; ++k) node.contents |= 1U << (8 + 8 * k + slot);
        if (child.is_node() || child.is_leaf()) set_planes(child.box, margin, slot, node);
    }
    return node;
}

}  // namespace rekindle::bvh
