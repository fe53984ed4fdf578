// A render, stopped. docs/checkpoints.md describes the file.
#pragma once

#include <set>

#include "film/film_sums.h"
#include "render/identity.h"

namespace rekindle {

/// Raise it with any change that makes a sample give another value. tests/released has the bytes.
inline constexpr uint32_t estimator_version = 2;

/// Version 1 gave scenes with these features another look, and not only other noise.
inline constexpr Features corrected_shading =
    feature::pbr | feature::mended_normals | feature::clear_surfaces;

/// The version that last changed the samples of a scene with these features. Version 2 brought the
/// light tree and the corrected shading, and left other scenes as they were.
inline constexpr uint32_t estimator_version_for(Features features) {
    return has_any(features, feature::light_tree | corrected_shading) ? 2 : 1;
}

/// The least version of a scene whose description is marked as `corrected`.
inline constexpr uint32_t corrected_readers_version = 2;

/// The first samples of one part.
struct Share {
    SamplePart part;
    uint32_t samples = 0;
};

struct Checkpoint {
    std::set<uint32_t> estimators;  ///< the versions that gave its samples
    std::string scene_name;         ///< for messages and EXR headers
    uint32_t seed = 0;
    Identity identity;

    std::vector<Share> shares;  ///< one, unless it was merged from parts that left gaps
    uint32_t goal_spp = 0;      ///< of the whole render, or 0 if that has none or goes to a noise
    std::optional<double> goal_noise;
    std::optional<double> noise;

    SamplePosition position;  ///< its passes are the sum of the shares
    FilmSums film;
};

/// "2/4", counted from 1 as on the command line.
std::string text_of(SamplePart part);

/// Adds up checkpoints, one at a time. The result does not depend on their order.
class Merger {
public:
    /// Throws `InputError` if it is of another render, or has a sample that an earlier one has.
    void add(const std::filesystem::path& file, Checkpoint checkpoint);

    /// Says which samples are missing, a line for each cause.
    std::vector<std::string> gaps() const;

    /// Whether only some of the files were guided.
    bool mixes_guiding() const { return mixes_guiding_; }

    /// Without gaps, it is the checkpoint of a plain render, though its noise is yet to be
    /// measured.
    Checkpoint result() &&;

private:
    void claim(const std::filesystem::path& file, const Share& share);
    /// The samples that the whole render was meant to have.
    uint32_t extent() const;

    std::vector<std::filesystem::path> files_;
    std::vector<uint32_t> holders_;  ///< for each sample, its file from 1 on, or 0
    std::optional<std::filesystem::path> ends_odd_;
    bool mixes_guiding_ = false;
    Checkpoint sum_;
};

}  // namespace rekindle
