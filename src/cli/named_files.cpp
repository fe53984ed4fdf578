#include "cli/named_files.h"

#include <algorithm>

#include "rekindle/error.h"
#include "output/file.h"

namespace rekindle {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    const fs::path whole = fs::weakly_canonical(fs::absolute(a, ignored), ignored);
    return !whole.empty() && whole == fs::weakly_canonical(fs::absolute(b, ignored), ignored);
}

void check_outputs(const Paths& outputs, Paths inputs) {
    for (const fs::path& output : outputs) {
        require_writable(output);
        if (std::ranges::any_of(inputs,
                                [&](const auto& path) { return same_file(output, path); })) {
            throw OptionError(output.string() + " is named twice, and would be overwritten");
        }
        inputs.push_back(output);
    }
}

}  // namespace rekindle
