#pragma once

#include <map>

#include "import/limits.h"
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
        const auto [position, is_new] = entries_.try_emplace(&element);
        Entry& entry = position->second;
        check_depth(entry, element);
        if (is_new) {
            open_.push_back(&entry);
            entry.value = make();
            open_.pop_back();
        }
        if (!entry.value) element.fail("this <" + element.tag + "> refers to itself, in a cycle");
        if (!open_.empty()) open_.back()->levels = std::max(open_.back()->levels, entry.levels + 1);
        return *entry.value;
    }

private:
    struct Entry {
        std::optional<Value> value;  ///< empty while it is being made
        size_t levels = 1;           ///< of the longest chain of references that starts here
    };

    void check_depth(const Entry& entry, const Element& element) const {
        if (open_.size() + entry.levels > limits::nesting.most)
            limits::nesting.fail(element.place());
    }

    std::map<const Element*, Entry> entries_;
    std::vector<Entry*> open_;  ///< those that are being made, from the outermost
};

}  // namespace rekindle::mitsuba
