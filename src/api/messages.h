#pragma once

#include <vector>

#include "rekindle/observer.h"

namespace rekindle {

/// Passes warnings and notes on to an observer, and keeps the warnings for the result.
class Messages {
public:
    explicit Messages(const Observer& observer) : observer_(&observer) {}

    void warn(const std::string& text) {
        warnings_.push_back(text);
        if (observer_->warning) observer_->warning(text);
    }
    void note(const std::string& text) const {
        if (observer_->note) observer_->note(text);
    }

    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    const Observer* observer_;
    std::vector<std::string> warnings_;
};

}  // namespace rekindle
