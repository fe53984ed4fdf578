#pragma once

#include <map>

#include "import/mitsuba/document.h"

namespace rekindle::mitsuba {

/// The values of `$name`, from the option `defines` or else from the first `<default>`.
class Parameters {
public:
    explicit Parameters(const ImportOptions& options);

    void add_default(std::string_view name, std::string_view value);

    /// Replaces each `$name`, by the longest name that fits. `\$` is a dollar sign.
    std::string substitute(std::string_view text, const Element& element);

    /// Throws `OptionError` for an entry of `defines` that the scene never used.
    void check_all_used(const std::filesystem::path& file) const;

private:
    struct Parameter {
        std::string value;
        bool from_option = false;
        bool used = false;
    };

    using Table = std::map<std::string, Parameter, std::less<>>;

    Table::iterator longest_prefix(std::string_view text);

    Table parameters_;
    uint64_t substituted_ = 0;  ///< bytes, in all calls
};

}  // namespace rekindle::mitsuba
