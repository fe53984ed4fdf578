#pragma once

#include "render/session.h"

namespace rekindle {

/// The report of a session's whole team: counts are sums, and times are the slowest rank's. All
/// ranks call it together.
RunReport joint_report(const RenderSession& session);

}  // namespace rekindle
