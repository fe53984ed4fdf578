// What `rekindle reductions` prints and writes. docs/reductions.md describes the files.
#pragma once

#include <string>
#include <vector>

#include "parallel/benchmark/benchmark.h"
#include "plot/plot.h"

namespace rekindle {

/// Our best sum, as a share of the baseline's speed.
std::string reductions_finding(const Benchmark& benchmark);

/// A row for each variant, and then the finding.
std::string reductions_table(const Benchmark& benchmark);

/// Both have a record for each measurement.
std::string reductions_csv(const Benchmark& benchmark);
std::string reductions_json(const Benchmark& benchmark, const std::string& command);

struct NamedPlot {
    std::string name;  ///< for its file, without the extension
    Plot plot;
};

std::vector<NamedPlot> reductions_plots(const Benchmark& benchmark);

/// index.html, which says what each of the plots shows.
std::string reductions_page(const Benchmark& benchmark, const std::vector<NamedPlot>& plots);

/// The variant's name, and the CPU's too if it ran there beside a GPU.
std::string variant_label(const Benchmark& benchmark, const Variant& variant);

/// "2^20" for a power of two, and otherwise the digits.
std::string size_label(uint32_t size);

}  // namespace rekindle
