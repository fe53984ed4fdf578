#pragma once

namespace rekindle {

/// Call it first. A closed or full stdout or stderr, a broken pipe and a file past `ulimit -f` then
/// make a write fail, and neither end the program nor send its words into another file.
void guard_standard_streams();

}  // namespace rekindle
