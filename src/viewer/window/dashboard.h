#pragma once

#include "viewer/layout.h"
#include "viewer/status.h"
#include "viewer/window/plot_view.h"

namespace rekindle::viewer {

/// The six plots. They are laid out again only when their data or their room changes.
class Dashboard {
public:
    void draw(const std::shared_ptr<const Telemetry>& telemetry, uint32_t step,
              const Layout& layout);

private:
    std::vector<PlotView> plots_;
    std::tuple<std::shared_ptr<const Telemetry>, uint32_t, double, double, float> made_for_;
};

}  // namespace rekindle::viewer
