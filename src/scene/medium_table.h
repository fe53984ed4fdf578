#pragma once

#include "device/buffer.h"
#include "scene/scene_space.h"
#include "transport/medium.h"

namespace rekindle {

inline uint16_t medium_number(std::optional<MediumId> id) {
    return id ? uint16_t(*id + 1) : vacuum;
}

/// A scene's media in a device's memory.
class MediumTable {
public:
    MediumTable(Device& device, std::span<const Medium> media, const SceneSpace& space);

    const MediumRecord* records() const { return records_.data(); }

private:
    const float* upload(Device& device, std::span<const float> values);
    GridRecord record_of(Device& device, const VoxelGrid& grid, const SceneSpace& space);

    std::vector<Buffer<float>> grids_;
    Buffer<MediumRecord> records_;
};

}  // namespace rekindle
