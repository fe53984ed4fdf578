#include "report/compare/folder.h"

#include "rekindle/error.h"
#include "report/compare/json.h"
#include "report/compare/page.h"
#include "report/compare/tables.h"
#include "output/file.h"

namespace rekindle::compare {

namespace fs = std::filesystem;

void prepare_folder(const fs::path& folder) {
    for (const char* file :
         {"index.html", "report.json", "plots/utilization.svg", "images/unbiased.png"}) {
        const fs::path path = folder / file;
        std::error_code error;
        fs::create_directories(path.parent_path(), error);
        if (error) {
            throw Error("cannot make the folder " + path.parent_path().string() + ": " +
                        error.message());
        }
        require_writable(path);
    }
}

void write_folder(const fs::path& folder, const Provenance& provenance,
                  const Comparison& comparison) {
    write_file(folder / "report.json", report_text(provenance, comparison));
    write_file(folder / "timeline.json", timeline_text(provenance, comparison));
    write_file(folder / "runs.csv", runs_csv(provenance.scene, {comparison.own}));
    write_file(folder / "albedo.csv", runs_csv(provenance.scene, comparison.sweep));
    write_file(folder / "steps.csv", steps_csv(comparison.own));
    write_file(folder / "stages.csv", stages_csv(comparison.own));
    write_file(folder / "path-lengths.csv", path_lengths_csv(comparison));

    const Page page = make_page(provenance, comparison);
    for (const auto& [name, bytes] : page.files) write_file(folder / name, bytes);
    write_file(folder / "index.html", page.html);
}

}  // namespace rekindle::compare
