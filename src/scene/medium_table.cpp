#include "scene/medium_table.h"

#include <algorithm>

namespace rekindle {
namespace {

/// Smaller cells fit the medium better, but a ray takes a step in each.
constexpr int most_majorants_across = 32;
constexpr int least_voxels_across_majorant = 4;

/// The most extinction in the cube of `side` voxels from `first` on, and in the layer around it,
/// which blends into it.
float majorant_of(const VoxelGrid& grid, Rgb extinction, std::array<int, 3> first, int side) {
    const auto last = [&](int axis, int count) { return std::min(first.at(axis) + side, count); };
    float most = 0;
    for (int z = first[2] - 1; z <= last(2, grid.depth); ++z) {
        for (int y = first[1] - 1; y <= last(1, grid.height); ++y) {
            const size_t row = size_t(wrapped_voxel(z, grid.depth, grid.wrap)) * grid.height +
                               wrapped_voxel(y, grid.height, grid.wrap);
            for (int x = first[0] - 1; x <= last(0, grid.width); ++x) {
                const size_t voxel = row * grid.width + wrapped_voxel(x, grid.width, grid.wrap);
                const float* at = &grid.values[voxel * grid.channels];
                const Rgb density = grid.channels == 1 ? splat(*at) : Rgb{at[0], at[1], at[2]};
                most = std::max(most, max_component(density * extinction));
            }
        }
    }
    return most < 1e-30F ? 0 : most;
}

/// Fills in the layout, and returns the values.
std::vector<float> find_majorants(const VoxelGrid& grid, Rgb extinction, MajorantGrid& layout) {
    const int longest = std::max({grid.width, grid.height, grid.depth});
    const int side =
        std::max((longest - 1) / most_majorants_across + 1, least_voxels_across_majorant);
    const auto cells = [&](int voxels) { return (voxels - 1) / side + 1; };
    layout = {nullptr, cells(grid.width), cells(grid.height), cells(grid.depth), float(side)};
    const int count = layout.width * layout.height * layout.depth;
    std::vector<float> values(count);
#pragma omp parallel for schedule(dynamic, 64)
    for (int cell = 0; cell < count; ++cell) {
        const int row = cell / layout.width;
        values[cell] = majorant_of(
            grid, extinction,
            {cell % layout.width * side, row % layout.height * side, row / layout.height * side},
            side);
    }
    return values;
}

}  // namespace

Medium transformed(Medium medium, const Transform& transform) {
    const double growth = std::cbrt(std::abs(transform.determinant()));
    medium.extinction = to_float(to_double(medium.extinction) * (1 / growth));
    for (std::optional<VoxelGrid>* grid : {&medium.density, &medium.tint}) {
        if (*grid) (*grid)->to_world = transform * (*grid)->to_world;
    }
    return medium;
}

MediumTable::MediumTable(Device& device, std::span<const Medium> media, const SceneSpace& space) {
    std::vector<MediumRecord> records;
    for (const Medium& medium : media) {
        MediumRecord& record = records.emplace_back();
        const auto in_scene_space = [&](float rate) {
            const double scaled = std::min(rate / space.scale, 1e30);
            return scaled < 1e-30 ? 0 : float(scaled);
        };
        const Rgb given = medium.extinction;
        record.extinction = {in_scene_space(given.x), in_scene_space(given.y),
                             in_scene_space(given.z)};
        record.albedo = medium.albedo;
        record.anisotropy = clamp(medium.anisotropy, -0.999F, 0.999F);
        if (medium.tint) record.tint = record_of(device, *medium.tint, space);
        if (!medium.density) continue;
        record.density = record_of(device, *medium.density, space);
        const std::vector<float> majorants =
            find_majorants(*medium.density, record.extinction, record.majorants);
        record.majorants.values = upload(device, majorants);
    }
    if (!records.empty()) records_ = {device, records, "media"};
}

const float* MediumTable::upload(Device& device, std::span<const float> values) {
    return grids_.emplace_back(device, values, "the grids of media").data();
}

GridRecord MediumTable::record_of(Device& device, const VoxelGrid& grid, const SceneSpace& space) {
    const Transform& t = grid.to_world;
    const double inverse = 1 / (t.determinant() * space.scale);
    return {upload(device, grid.values),
            {to_float(cross(t.y, t.z) * (inverse * grid.width)),
             to_float(cross(t.z, t.x) * (inverse * grid.height)),
             to_float(cross(t.x, t.y) * (inverse * grid.depth))},
            space.point(t.origin),
            grid.width,
            grid.height,
            grid.depth,
            grid.channels,
            grid.filter,
            grid.wrap};
}

}  // namespace rekindle
