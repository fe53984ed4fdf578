// Version 32 of NanoVDB. A grid is one block of memory whose nodes refer to each other by offsets.
// NanoVDB's own classes trust those, so it is read here, with every offset checked.
#include "import/volume/nanovdb_file.h"

#include <blosc.h>
#include <zlib.h>

#include "import/bytes.h"
#include "import/limits.h"
#include "import/text.h"

namespace rekindle {
namespace {

using Voxel = std::array<int32_t, 3>;

class CheckedBytes {
public:
    CheckedBytes(std::string_view bytes, const Place& place) : bytes_(bytes), place_(&place) {}

    std::string_view part(uint64_t at, uint64_t size) const {
        if (at > bytes_.size() || size > bytes_.size() - at)
            place_->fail("it is cut short or damaged");
        return bytes_.substr(at, size);
    }

    template <class Number>
    Number read(uint64_t at) const {
        return load_number<Number>(&part(at, sizeof(Number)).front());
    }

private:
    std::string_view bytes_;
    const Place* place_;
};

/// `packed` is a list of blocks, each after its size.
std::string unpack_grid(std::string_view packed, uint16_t codec, uint64_t size,
                        const Place& place) {
    constexpr uint16_t zip = 1, blosc = 2;
    if (codec == 0) return std::string(packed);
    if (codec > blosc) place.fail("its compression is neither ZIP nor Blosc");
    if (size / 1100 > packed.size() + 1000) place.fail("it claims more data than it can hold");
    const CheckedBytes blocks(packed, place);
    std::string grid(size, '\0');
    for (uint64_t at = 0, done = 0; done < size;) {
        const std::string_view block = blocks.part(at + 8, blocks.read<uint64_t>(at));
        uLongf count = size - done;
        bool whole = false;
        if (codec == zip) {
            whole = uncompress(reinterpret_cast<Bytef*>(&grid[done]), &count,
                               reinterpret_cast<const Bytef*>(block.data()), block.size()) == Z_OK;
        } else {
            whole = blosc_cbuffer_validate(block.data(), block.size(), &count) == 0 &&
                    count <= size - done &&
                    blosc_decompress_ctx(block.data(), &grid[done], count, 1) == int(count);
        }
        if (!whole || count == 0) place.fail("its compressed data are damaged");
        at += 8 + block.size();
        done += count;
    }
    return grid;
}

std::string find_grid(std::string_view bytes, std::string_view wanted, const Place& place) {
    constexpr uint64_t header_size = 16, entry_size = 176;
    const CheckedBytes file(bytes, place);
    if (!bytes.starts_with("NanoVDB") || file.read<uint32_t>(8) >> 21 != 32) {
        place.fail("it is no NanoVDB file of version 32");
    }
    struct Stored {
        std::string_view packed;
        uint16_t codec;
        uint64_t size;
    };
    std::optional<Stored> chosen;
    std::vector<std::string_view> names;
    // Each segment lists its grids, and then holds them.
    for (uint64_t at = 0; at < bytes.size();) {
        const auto count = file.read<uint16_t>(at + 12), codec = file.read<uint16_t>(at + 14);
        at += header_size;
        std::vector<std::pair<uint64_t, std::string_view>> entries;
        while (entries.size() < count) {
            const std::string_view name = file.part(at + entry_size, file.read<uint32_t>(at + 136));
            entries.emplace_back(at, name.substr(0, name.find('\0')));
            at += entry_size + name.size();
        }
        for (const auto& [entry, name] : entries) {
            const std::string_view packed = file.part(at, file.read<uint64_t>(entry + 8));
            if (!chosen || name == wanted) chosen = {packed, codec, file.read<uint64_t>(entry)};
            names.push_back(name);
            at += packed.size();
        }
    }
    if (!chosen) place.fail("it has no grid");
    if (names.size() > 1 && std::ranges::count(names, wanted) == 0) {
        place.fail("none of its grids is named " + in_quotes(wanted) + "; the first is " +
                   in_quotes(names[0]));
    }
    return unpack_grid(chosen->packed, chosen->codec, chosen->size, place);
}

/// A root, two levels of inner nodes, and leaves of 8³ voxels.
class NanoTree {
public:
    static constexpr int leaf_side = 8;

    /// A leaf's values with z fastest, or if there are none, one value for all its voxels.
    struct Block {
        std::string_view values;
        float even = 0;
    };

    explicit NanoTree(const CheckedBytes& grid)
        : grid_(&grid), root_(tree + grid.read<uint64_t>(tree + 24)) {
        const auto count = grid.read<uint32_t>(root_ + 24);
        for (uint64_t tile = root_ + 64; tile < root_ + 64 + uint64_t{32} * count; tile += 32) {
            tiles_[grid.read<uint64_t>(tile)] = tile;
        }
    }

    /// Of the box around its active voxels.
    int32_t low(int axis) const { return grid_->read<int32_t>(root_ + 4 * uint64_t(axis)); }
    int32_t high(int axis) const { return low(3 + axis); }

    Block block_at(Voxel voxel) const {
        const auto tile = tiles_.find(index_in(voxel, 12, 20, 21));
        if (tile == tiles_.end()) return {{}, grid_->read<float>(root_ + 28)};
        const auto child = grid_->read<uint64_t>(tile->second + 8);
        if (child == 0) return {{}, grid_->read<float>(tile->second + 20)};
        uint64_t node = root_ + child;
        for (const auto& [below, bits] : {std::pair(7, 5), std::pair(3, 4)}) {
            const uint64_t mask_size = 1U << (3 * bits - 3);
            const uint64_t index = index_in(voxel, below, bits, bits);
            const uint64_t entry = node + 64 + 2 * mask_size + 8 * index;
            if ((grid_->read<uint8_t>(node + 32 + mask_size + index / 8) >> index % 8 & 1) == 0) {
                return {{}, grid_->read<float>(entry)};
            }
            node += grid_->read<uint64_t>(entry);
        }
        return {grid_->part(node + 96, 512 * sizeof(float))};
    }

private:
    static constexpr uint64_t tree = 672;

    /// Joins that many `bits` of each coordinate, `stride` apart and with x highest.
    static uint64_t index_in(Voxel voxel, int below, int bits, int stride) {
        uint64_t index = 0;
        for (const int32_t at : voxel)
            index = index << stride | (uint32_t(at) >> below) % (1U << bits);
        return index;
    }

    const CheckedBytes* grid_;
    uint64_t root_;
    std::map<uint64_t, uint64_t> tiles_;
};

/// The grid's first voxel is the tree's `first`.
void fill_grid(const NanoTree& tree, Voxel first, VoxelGrid& grid) {
    constexpr int side = NanoTree::leaf_side;
    grid.values.reserve(size_t(grid.width) * grid.height * grid.depth);
    for (int z = first[2]; z < first[2] + grid.depth; ++z) {
        for (int y = first[1]; y < first[1] + grid.height; ++y) {
            NanoTree::Block block;
            for (int x = first[0]; x < first[0] + grid.width; ++x) {
                if (x == first[0] || x % side == 0) block = tree.block_at({x, y, z});
                const size_t index = (x & 7) << 6 | (y & 7) << 3 | (z & 7);
                grid.values.push_back(block.values.empty()
                                          ? block.even
                                          : load_number<float>(&block.values[4 * index]));
            }
        }
    }
}

Transform index_to_world(const CheckedBytes& grid) {
    const auto triple = [&](uint64_t at, uint64_t stride) {
        return Vec3d{grid.read<double>(at), grid.read<double>(at + stride),
                     grid.read<double>(at + 2 * stride)};
    };
    return {triple(384, 24), triple(392, 24), triple(400, 24), triple(528, 8)};
}

}  // namespace

VoxelGrid decode_nanovdb(std::string_view bytes, std::string_view name, const Place& place) {
    constexpr uint32_t of_floats = 1;
    const std::string memory = find_grid(bytes, name, place);
    const CheckedBytes stored(memory, place);
    if (stored.read<uint32_t>(636) != of_floats)
        place.fail("its grid is not of plain 32-bit floats");
    const NanoTree tree(stored);

    // A layer of the background lets the outermost voxels fade.
    Voxel first{}, size{};
    for (int axis = 0; axis < 3; ++axis) {
        if (tree.high(axis) < tree.low(axis)) return {1, 1, 1, 1, {0}};
        limits::grid_side.check(int64_t{tree.high(axis)} - tree.low(axis) + 3, place);
        if (std::abs(int64_t{tree.low(axis)}) > 1 << 30) place.fail("its voxels lie too far out");
        first.at(axis) = tree.low(axis) - 1;
        size.at(axis) = tree.high(axis) - tree.low(axis) + 3;
    }
    const uint64_t voxels = uint64_t(size[0]) * size[1] * size[2];
    limits::grid_voxels.check(voxels, place);
    Limit{(1U << 24) + 64 * memory.size(), "voxels in the box of a grid that holds so few"}.check(
        voxels, place);

    VoxelGrid grid{size[0], size[1], size[2], 1, {}};
    fill_grid(tree, first, grid);
    grid.to_world = index_to_world(stored) *
                    Transform::translate({first[0] - 0.5, first[1] - 0.5, first[2] - 0.5}) *
                    Transform::scale({double(size[0]), double(size[1]), double(size[2])});
    return grid;
}

}  // namespace rekindle
