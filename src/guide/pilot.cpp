#include "guide/pilot.h"

#include "device/launch.h"

namespace rekindle {

Pilot::Pilot(Device& device, Features features, uint32_t most_paths)
    : device_(&device),
      features_(features),
      warps_(with_variant(features, false,
                          [&]<Features F>() { return resident_warps<PilotKernel<F>>(device); })),
      pools_(device, pool_fields(warps_), "the guide"),
      lessons_(device, min(most_paths, uint32_t(device.info().processors) << 15), "the guide"),
      next_path_(device, 1, "the guide"),
      counters_(device) {}

void Pilot::run(PilotTask task, uint32_t paths) {
    next_path_.clear();
    task.queue = {};
    task.queue.next = next_path_.data();
    task.queue.end = paths;
    task.counters = counters_.view();
    task.lessons = lessons_.data();
    with_variant(features_, false, [&]<Features F>() {
        launch(*device_, PilotKernel<F>{{task, pools_.data()}}, warps_);
    });
}

}  // namespace rekindle
