#include "report/compare/folder.h"

#include "output/collisions.h"
#include "output/file.h"
#include "report/compare/json.h"
#include "report/compare/page.h"
#include "report/compare/tables.h"

namespace rekindle::compare {

namespace fs = std::filesystem;

void prepare_folder(const fs::path& folder, const Paths& inputs) {
    Paths replaced;
    for (const char* file :
         {"index.html", "report.json", "timeline.json", "runs.csv", "albedo.csv", "steps.csv",
          "stages.csv", "path-lengths.csv", "plots/utilization.svg", "images/unbiased.png"}) {
        const fs::path path = folder / file;
        make_folder(path.parent_path());
        require_writable(path);
        replaced.push_back(path);
    }
    require_apart(replaced, inputs, "is one of the inputs");
}

void write_folder(const fs::path& folder, const Provenance& provenance,
                  const Comparison& comparison, const Paths& inputs) {
    NamedFiles files{{"report.json", report_text(provenance, comparison)},
                     {"timeline.json", timeline_text(provenance, comparison)},
                     {"runs.csv", runs_csv(provenance.scene, {comparison.own})},
                     {"albedo.csv", runs_csv(provenance.scene, comparison.sweep)},
                     {"steps.csv", steps_csv(comparison.own)},
                     {"stages.csv", stages_csv(comparison.own)},
                     {"path-lengths.csv", path_lengths_csv(comparison)}};
    const Page page = make_page(provenance, comparison);
    files.insert(files.end(), page.files.begin(), page.files.end());
    files.emplace_back("index.html", page.html);

    for (auto& [name, bytes] : files) name = folder / name;
    write_files(files, inputs);
}

}  // namespace rekindle::compare
