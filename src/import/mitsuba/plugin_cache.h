#pragma once

#include <map>

#include "import/mitsuba/document.h"

namespace rekindle::mitsuba {

/// What has been made of plugins, so that one that many refer to is made once. It also finds
/// cycles of references.
template <typename Value>
class PluginCache {
public:
    /// The value for `element`, from `make()` the first time.
    template <typename Make>
    Value get(const Element& element, Make make) {
        const auto [entry, is_new] = values_.try_emplace(&element);
        std::optional<Value>& value = entry->second;
        if (is_new) {
            if (++depth_ > deepest) element.fail("references nest more than 64 deep");
            value = make();
            --depth_;
        }
        if (!value) element.fail("this <" + element.tag + "> refers to itself, in a cycle");
        return *value;
    }

private:
    static constexpr int deepest = 64;

    std::map<const Element*, std::optional<Value>> values_;  ///< empty while it is being made
    int depth_ = 0;
};

}  // namespace rekindle::mitsuba
