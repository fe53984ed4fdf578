#include "rekindle/version.h"

namespace rekindle {

const char* version() { return REKINDLE_VERSION; }
const char* build_description() { return REKINDLE_BUILD; }

}  // namespace rekindle
