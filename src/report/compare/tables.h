// A comparison's figures: rounded for people, and whole in CSV.
#pragma once

#include "report/compare/findings.h"

namespace rekindle::compare {

struct Table {
    std::vector<std::string> heads;
    std::vector<std::vector<std::string>> rows;
    size_t text_columns = 1;  ///< the first ones, which are aligned left
};

Table summary_table(const Lineup& lineup);
Table cost_table(const Lineup& lineup);
Table gain_table(const Lineup& lineup);
Table sweep_table(const std::vector<Lineup>& sweep);

/// Aligned with spaces, for a terminal.
std::string to_text(const Table& table);
std::string to_html(const Table& table);

/// A row for each scheduler at each albedo.
std::string runs_csv(const std::string& scene, const std::vector<Lineup>& lineups);
std::string steps_csv(const Lineup& lineup);
std::string stages_csv(const Lineup& lineup);
std::string path_lengths_csv(const Comparison& comparison);

}  // namespace rekindle::compare
