// Measurements: schedulers against each other, parallel reductions, and images against references.
#pragma once

#include "rekindle/renderer.h"

namespace rekindle {

struct ComparisonRequest {
    /// For index.html, report.json, plots and tables. If it is empty, nothing is written.
    std::filesystem::path folder;
    std::vector<std::string> schedulers = {};  ///< by default all
    std::vector<double> albedo_scales = {};    ///< to measure at, beside the scene's own
    uint32_t repeats = 3;
    /// Converged, from another seed, and of the image's size. It gives the true error.
    std::optional<Image> reference = {};
    std::filesystem::path reference_file = {};  ///< for messages, and so that it is not replaced
    std::string command = {};                   ///< for the report
};

struct ComparisonResult {
    /// One for each scheduler. If it was cancelled before the first, nothing was written.
    std::vector<TracedRun> runs;
    bool interrupted = false;
    std::string summary;  ///< tables and findings, for people
    std::string report;   ///< JSON
};

/// The options with fewer samples, and if need be a smaller size, so that a comparison is quick
/// on this device.
Options affordable_options(Renderer& renderer, const Scene& scene, Options options);

/// docs/report.md describes the method and the files.
ComparisonResult compare_schedulers(Renderer& renderer, const Scene& scene, const Options& options,
                                    const ComparisonRequest& request,
                                    const Observer& observer = {});

/// The sum's check needs every partial sum to be exact in a float.
inline constexpr uint32_t max_benchmark_size = 1U << 30;

struct ReductionsRequest {
    std::optional<uint32_t> max_size = {};  ///< by default 2^28 on a GPU, and 2^22 on the CPU
    std::optional<std::filesystem::path> folder = {};  ///< for CSV, JSON and SVG files
    std::string command = {};                          ///< for the report
};

struct ReductionsResult {
    std::string summary;      ///< a table, for people
    std::string report;       ///< JSON
    bool all_correct = true;  ///< each wrong result is also a warning
};

/// Times the variants of reduce, scan, compact and histogram. See docs/reductions.md. It cannot be
/// cancelled.
ReductionsResult time_reductions(Renderer& renderer, const ReductionsRequest& request,
                                 const Observer& observer = {});

/// Means are over the three channels of the pixels that are finite in both images.
struct ImageError {
    uint64_t differing_pixels = 0;  ///< in any bit
    uint64_t not_finite_pixels = 0;
    double max = 0;
    double rmse = 0;
    /// The mean of (image − reference)² / (reference² + 0.01).
    double relative_mse = 0;
    double mean_luminance = 0;
    double reference_luminance = 0;

    bool identical() const { return differing_pixels == 0; }
    /// It is 1 for two black images, and infinite if only the reference is black.
    double mean_ratio() const {
        return mean_luminance == reference_luminance ? 1 : mean_luminance / reference_luminance;
    }
};

/// The images must be of one size.
ImageError image_error(const Image& image, const Image& reference);

/// gain × |image − reference| in each channel. A pixel that is not finite in either is magenta.
Image difference_image(const Image& image, const Image& reference, float gain = 1);

/// As JSON.
std::string image_error_report(const ImageError& error);

}  // namespace rekindle
