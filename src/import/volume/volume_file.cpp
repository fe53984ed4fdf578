#include "import/volume/volume_file.h"

#include <fmt/core.h>

#include "import/bytes.h"
#include "import/limits.h"
#include "import/text.h"
#include "import/volume/nanovdb_file.h"

namespace rekindle {
namespace {

VoxelGrid decode_vol(std::string_view bytes, const Place& place) {
    constexpr size_t header = 48;
    constexpr int as_floats = 1, as_bytes = 3;
    if (bytes.size() < header || !bytes.starts_with("VOL\3"))
        place.fail("it is no .vol file of version 3");
    const auto integer = [&](size_t at) { return load_number<int32_t>(&bytes[at]); };
    const auto number = [&](size_t at) { return load_number<float>(&bytes[at]); };
    const int encoding = integer(4);
    if (encoding != as_floats && encoding != as_bytes) {
        place.fail(fmt::format("its encoding is {}, but only 1 (floats) and 3 (bytes) are read",
                               encoding));
    }
    VoxelGrid grid{integer(8), integer(12), integer(16), integer(20), {}};
    if (grid.channels != 1 && grid.channels != 3) {
        place.fail(fmt::format("it has {} channels, but must have 1 or 3", grid.channels));
    }
    size_t count = grid.channels;
    for (const int side : {grid.width, grid.height, grid.depth}) {
        if (side < 1) place.fail("it has no voxels");
        limits::grid_side.check(side, place);
        count *= side;
    }
    if ((bytes.size() - header) / (encoding == as_floats ? 4 : 1) < count)
        place.fail("it is cut short");
    grid.values.resize(count);
    for (size_t i = 0; i < count; ++i) {
        grid.values[i] = encoding == as_floats ? number(header + 4 * i)
                                               : float(uint8_t(bytes[header + i])) / 255;
    }
    const Vec3d low{number(24), number(28), number(32)};
    grid.to_world = Transform::translate(low) *
                    Transform::scale(Vec3d{number(36), number(40), number(44)} - low);
    return grid;
}

}  // namespace

bool is_nanovdb_name(const std::filesystem::path& file) {
    const std::string name = lower_case(file.filename().string());
    return name.ends_with(".nvdb") || name.ends_with(".nvdb.gz");
}

VoxelGrid read_volume_file(const std::filesystem::path& file, SceneBuilder& builder,
                           std::string_view grid_name) {
    const Place place{file};
    if (lower_case(file.extension().string()) == ".vdb") {
        place.fail("OpenVDB's files are not read; nanovdb_convert makes an .nvdb file of it");
    }
    const std::string bytes = read_file(file);
    VoxelGrid grid =
        is_nanovdb_name(file) ? decode_nanovdb(bytes, grid_name, place) : decode_vol(bytes, place);
    builder.count_grid_values(grid.values.size());
    size_t mended = 0;
    for (float& value : grid.values) {
        if (value >= 0 && value < infinity) continue;
        value = 0;
        ++mended;
    }
    if (mended > 0) {
        builder.warn(place, fmt::format("{} values of {} were negative or not finite, and became 0",
                                        mended, in_quotes(file.filename().string())));
    }
    return grid;
}

}  // namespace rekindle
