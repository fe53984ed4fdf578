#pragma once

#include "rekindle/error.h"

namespace rekindle {

/// A function that fills a folder could not write some of its files. It tried the others, and the
/// message names each failure. What its result would have said is kept here.
struct UnsavedError : Error {
    UnsavedError(const Error& cause, std::string its_summary, std::string its_report)
        : Error(cause), summary(std::move(its_summary)), report(std::move(its_report)) {}

    std::string summary;  ///< for people
    std::string report;   ///< JSON
};

}  // namespace rekindle
