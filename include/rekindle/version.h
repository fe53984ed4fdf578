#pragma once

namespace rekindle {

const char* version();

/// The compilers, the build type and the GPU architectures.
const char* build_description();

}  // namespace rekindle
