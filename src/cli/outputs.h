// The images and the report that `render` and `merge` write.
#pragma once

#include "flags/command_line.h"
#include "rekindle/result.h"
#include "rekindle/unsaved.h"

namespace rekindle {

struct OutputArguments {
    Paths images;  ///< with views, the one folder
    std::optional<std::filesystem::path> report_file;
    bool print_report = false;

    /// This object must stay where it is until the command has been read.
    void add_to(Command& command);
    /// Without -o.
    void add_report_to(Command& command);
    bool empty() const { return images.empty() && !report_file && !print_report; }

    /// Every file that will be written, but for the checkpoint. It refuses unknown formats.
    Paths files(const Options& options) const;

    /// These try every output, and then name every failure.
    void write(const Result& result, const std::string& command) const;
    void write_report(const std::string& text) const;
};

/// Warns of options that none of these images uses.
void check_finishing(const Paths& images, const Options& options);
/// The same for views in these formats.
void check_finishing(const std::vector<std::string>& formats, const Options& options);

/// Returns what `work` returns. If that throws an `UnsavedError`, `salvage` gets it first, to put
/// out what it holds.
template <class Work, class Salvage>
auto salvaging(const Work& work, const Salvage& salvage) {
    try {
        return work();
    } catch (const UnsavedError& error) {
        try_each({[&] { throw Error(error.what(), error.code()); }, [&] { salvage(error); }});
        throw;
    }
}

}  // namespace rekindle
