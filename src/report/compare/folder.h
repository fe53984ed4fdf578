// The folder that `rekindle compare` writes.
#pragma once

#include "rekindle/files.h"
#include "report/compare/findings.h"

namespace rekindle::compare {

/// Makes the folder and those inside it, and throws an `Error` if files cannot be written there.
void prepare_folder(const std::filesystem::path& folder, const Paths& inputs);

/// Each file appears whole, and index.html last. Other files in the folder stay, and none of the
/// inputs is replaced. It tries them all before it throws.
void write_folder(const std::filesystem::path& folder, const Provenance& provenance,
                  const Comparison& comparison, const Paths& inputs);

}  // namespace rekindle::compare
