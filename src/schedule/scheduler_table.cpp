// The one table of schedulers. Options, reports, plots and the viewer all read it.
#include <fmt/format.h>

#include "rekindle/error.h"
#include "schedule/megakernel.h"
#include "schedule/persistent.h"
#include "schedule/resident.h"
#include "schedule/tile_driver.h"
#include "schedule/wavefront_loops.h"

namespace rekindle {
namespace {

struct SchedulerRow : SchedulerKind {
    std::unique_ptr<Scheduler> (*make)(const SchedulerSetup&);
};

// Colours are warm for the schedulers whose lanes idle, and cool for those that regenerate.
constexpr SchedulerRow scheduler_table[] = {
    {{.name = "fixed-k",
      .dead_lane = "idles, and the batch is cut off after K steps",
      .step = "path step",
      .colour = 0xd55e00,
      .colour_on_dark = 0xe69f00,
      .cuts_off = true},
     make_wavefront<fixed_k_loop>},
    {{.name = "wait-all",
      .dead_lane = "idles until the whole batch has ended",
      .step = "path step",
      .colour = 0xe69f00,
      .colour_on_dark = 0xd55e00},
     make_wavefront<wait_all_loop>},
    {{.name = "compact",
      .dead_lane = "is dropped, and the survivors are packed",
      .step = "path step",
      .colour = 0xcc79a7,
      .colour_on_dark = 0xcc79a7},
     make_wavefront<compact_loop, Packing::On>},
    {{.name = "regen",
      .dead_lane = "starts the next sample at once",
      .step = "path step",
      .colour = 0x0072b2,
      .colour_on_dark = 0x56b4e9,
      .regenerates = true},
     make_wavefront<regen_loop>},
    {{.name = "megakernel",
      .dead_lane = "idles until its warp has ended",
      .step = "each warp's path step",
      .colour = 0x666666,
      .colour_on_dark = 0xf0e442,
      .one_kernel = true},
     make_resident<Megakernel>},
    {{.name = "persistent",
      .dead_lane = "takes another ray, even during traversal",
      .step = "each warp's round of refilling",
      .colour = 0x009e73,
      .colour_on_dark = 0x009e73,
      .regenerates = true,
      .one_kernel = true},
     make_resident<PersistentKernel>},
};

}  // namespace

std::vector<const SchedulerKind*> all_schedulers() {
    std::vector<const SchedulerKind*> kinds;
    for (const SchedulerRow& row : scheduler_table) kinds.push_back(&row);
    return kinds;
}

std::vector<std::string_view> scheduler_names() {
    std::vector<std::string_view> names;
    for (const SchedulerRow& row : scheduler_table) names.push_back(row.name);
    return names;
}

const SchedulerKind& scheduler_named(std::string_view name) {
    for (const SchedulerRow& row : scheduler_table) {
        if (row.name == name) return row;
    }
    throw OptionError(
        fmt::format("'{}' is not one of {}", name, fmt::join(scheduler_names(), ", ")));
}

std::unique_ptr<Scheduler> make_scheduler(const SchedulerSetup& setup) {
    if (setup.options.any_driver && setup.device->info().backend == Backend::Cpu)
        return make_tile_driver(setup);
    return static_cast<const SchedulerRow*>(setup.options.kind)->make(setup);
}

}  // namespace rekindle
