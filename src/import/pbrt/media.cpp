#include "import/pbrt/media.h"

#include <algorithm>

#include "import/limits.h"
#include "import/volume/volume_file.h"

namespace rekindle::pbrt {
namespace {

size_t value_count(const VoxelGrid& grid) {
    return size_t(grid.width) * grid.height * grid.depth * grid.channels;
}

/// `fallback` stands for each value of an argument that is absent.
std::vector<float> read_voxels(const Statement& statement, std::string_view key, size_t count,
                               float fallback) {
    const std::span<const double> given = statement.exactly(key, count);
    if (std::ranges::any_of(given, [](double value) { return value < 0; })) {
        statement.fail(key, "must not be negative");
    }
    return given.empty() ? std::vector(count, fallback)
                         : std::vector<float>(given.begin(), given.end());
}

}  // namespace

std::optional<MediumId> MediumReader::read(const std::string& name, const Statement& user) {
    if (name.empty()) return {};
    const Statement* statement = document_.media.find(name, user);
    if (statement == nullptr) user.place.fail("no medium is named " + in_quotes(name));
    if (!read_.contains(statement)) {
        Medium medium = describe(*statement);
        for (std::optional<VoxelGrid>* grid : {&medium.density, &medium.tint}) {
            if (*grid) (*grid)->to_world = view_.world * statement->transform * (*grid)->to_world;
        }
        statement->warn_of_unused(builder_);
        read_[statement] = builder_.add_medium(std::move(medium), statement->place);
    }
    return read_[statement];
}

Medium MediumReader::describe(const Statement& statement) {
    const std::string& type = statement.type;
    const auto scale = float(statement.non_negative("scale", 1));
    Medium medium{.anisotropy = float(statement.number("g", 0))};
    if (std::abs(medium.anisotropy) >= 1) statement.fail("g", "must lie between -1 and 1");
    if (type == "rgbgrid") {
        medium.extinction = splat(scale);
        add_colour_grids(statement, medium);
        return medium;
    }
    const bool old = document_.is_version_3;
    const Rgb absorption =
        colours_.read(statement, "sigma_a", old ? Rgb{0.0011F, 0.0024F, 0.014F} : splat(1));
    const Rgb scattering =
        colours_.read(statement, "sigma_s", old ? Rgb{2.55F, 3.21F, 3.77F} : splat(1));
    medium.extinction = (absorption + scattering) * scale;
    medium.albedo = min(scattering / max(absorption + scattering, splat(1e-30F)), splat(1));

    if (type == "uniformgrid" || type == "heterogeneous") {
        if (!statement.has("density")) statement.fail("density", "is missing");
        VoxelGrid& grid = medium.density.emplace(empty_grid(statement, 1));
        grid.values = read_voxels(statement, "density", value_count(grid), 0);
    } else if (type == "nanovdb") {
        if (!statement.has("filename")) statement.fail("filename", "is missing");
        const auto file =
            require_file("the grid", statement.text("filename"), statement.place, builder_);
        medium.density = read_volume_file(file, builder_, statement.text("gridname", "density"));
    } else if (type != "homogeneous") {
        statement.fail_unsupported("homogeneous, uniformgrid, rgbgrid and nanovdb");
    }
    return medium;
}

void MediumReader::add_colour_grids(const Statement& statement, Medium& medium) {
    if (!statement.has("sigma_a") && !statement.has("sigma_s"))
        statement.fail("sigma_s", "is missing");
    VoxelGrid& density = medium.density.emplace(empty_grid(statement, 3));
    VoxelGrid& tint = medium.tint.emplace(density);
    const size_t count = value_count(density);
    // The one that is given must be read first, since only that proves the size.
    statement.exactly("sigma_s", count);
    density.values = read_voxels(statement, "sigma_a", count, 1);
    tint.values = read_voxels(statement, "sigma_s", count, 1);
    for (size_t i = 0; i < count; ++i) {
        density.values[i] += tint.values[i];
        tint.values[i] /= std::max(density.values[i], 1e-30F);
    }
    medium.albedo = splat(1);
}

VoxelGrid MediumReader::empty_grid(const Statement& statement, int channels) {
    const auto side = [&](std::string_view key) {
        const int count = statement.integer(key, 1, 1);
        limits::grid_side.check(count, statement.place);
        return count;
    };
    const Vec3d low = statement.point("p0", {});
    VoxelGrid grid{
        side("nx"),
        side("ny"),
        side("nz"),
        channels,
        {},
        Transform::translate(low) * Transform::scale(statement.point("p1", {1, 1, 1}) - low)};
    builder_.count_grid_values(value_count(grid));
    return grid;
}

}  // namespace rekindle::pbrt
