#include <map>

#include "plot/svg.h"
#include "report/html.h"
#include "report/reductions_report.h"

namespace rekindle {
namespace {

struct Topic {
    std::string_view title, text;
};

/// By the plot's name.
const std::map<std::string_view, Topic> reduction_topics{
    {"sum",
     {"Summing floats",
      "Each line is one way to add an array up. On the left the launch takes all the time, so "
      "speed "
      "rises with size. On the right the best ways wait only for memory, and read twice as fast as "
      "a copy, which must also write. A way that stays flat is queueing for one atomic."}},
    {"count",
     {"Counting live paths",
      "The reduction that wait-all runs after every step. A ballot counts a warp's 32 flags in one "
      "instruction, where a tree takes five rounds."}},
    {"integer-sum",
     {"Summing integers",
      "The same ways, with an exact sum of 64 bits. A ballot must take the items one bit at a "
      "time."}},
    {"min",
     {"The minimum",
      "Few items lower the result, and an atomic that would change nothing is skipped. So even one "
      "atomic for each item does well."}},
    {"max", {"The maximum", "As the minimum."}},
    {"moments",
     {"Mean and variance",
      "Warps merge their partial moments by shuffles, with no atomics, so the result has the same "
      "bits on every run."}},
    {"scan",
     {"Prefix sums",
      "Hillis and Steele's scan does more additions, and Blelloch's waits at more barriers. Both "
      "pass over the array several times, which a single-pass baseline avoids."}},
    {"compact",
     {"Packing the survivors",
      "What the compact scheduler does between steps. With a ballot, only one count for each warp "
      "needs scanning, and not a flag for each item."}},
    {"active-blocks",
     {"Finding active blocks",
      "The coarse kind of packing: a block with any flag set takes a place in a list, with one "
      "atomic."}},
    {"histogram",
     {"Histograms",
      "Global atomics collide in popular bins. Bins of a block's own spread those collisions, and "
      "sorting avoids them at the price of moving every key."}},
};

constexpr Topic block_size_topic{"Threads in a block",
                                 "One size, with blocks of 32 to 1,024 threads. A larger block "
                                 "makes fewer atomics, but its tree "
                                 "has more levels, and a barrier after each."};
constexpr Topic grid_topic{
    "Blocks for each processor",
    "Under grid-stride, a fixed number of blocks share the array. Speed rises until enough loads "
    "are in flight to hide the memory's delay, and more blocks then only add atomics."};

constexpr std::string_view why_cpus_differ =
    "A GPU runs a warp's 32 lanes at once, so a ballot or a shuffle is one instruction, and what "
    "costs is memory traffic, barriers and thousands of threads queueing for one atomic. On a CPU "
    "one thread plays all 32 lanes in turn: a ballot is a loop, a butterfly of shuffles does 160 "
    "additions where a plain loop does 31, and a few threads seldom collide at an atomic. So a CPU "
    "favours whatever does the least work in all, and a GPU whatever has the fewest steps one "
    "after "
    "another.";

}  // namespace

std::string reductions_page(const Benchmark& benchmark, const std::vector<NamedPlot>& plots) {
    const auto figure = [](const NamedPlot& one) {
        return "<figure>" + to_svg(one.plot) + "</figure>\n";
    };
    std::string sections =
        html::section("Why a CPU ranks the methods differently", why_cpus_differ, "");
    for (const NamedPlot& one : plots) {
        const auto topic = reduction_topics.find(one.name);
        if (topic == reduction_topics.end()) continue;
        sections +=
            html::section(topic->second.title, topic->second.text, html::grid("one", figure(one)));
    }
    for (const auto& [ending, topic] :
         {std::pair("-threads", block_size_topic), {"-grid", grid_topic}}) {
        std::string figures;
        for (const NamedPlot& one : plots) figures += one.name.ends_with(ending) ? figure(one) : "";
        if (!figures.empty())
            sections += html::section(topic.title, topic.text, html::grid("two", figures));
    }
    std::vector<std::string> notes{
        "The figures are in reductions.csv and reductions.json, and each plot is an SVG file too."};
    if (benchmark.device.backend == Backend::Cpu) {
        notes.insert(notes.begin(),
                     "These are a CPU's times. They do not say which method suits a GPU, and the "
                     "texts below describe a GPU's.");
    }
    return html::page({"Parallel reductions", "Parallel reductions on " + benchmark.device.name,
                       reductions_finding(benchmark), notes},
                      sections);
}

}  // namespace rekindle
