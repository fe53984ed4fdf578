#include "report/compare/tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "plot/escape.h"

namespace rekindle::compare {
namespace {

std::string name(const Measurement& one) { return std::string(one.kind()->name); }

std::string utilization(const LaneCounts& lanes) {
    return lanes.launched > 0 ? percent(lanes.utilization()) : "-";
}

std::string loss(const Measurement& one) {
    return one.against_unbiased.identical() ? "none" : small_percent(one.light_lost());
}

}  // namespace

Table summary_table(const Lineup& lineup) {
    constexpr int rays_column = 8;  // it makes room for the modelled speed
    Table table{{"scheduler", "M paths/s", "active", "steady", "drain", "BVH step", "light lost",
                 "M rays/s", "seconds", "spread"},
                {}};
    for (const Measurement& one : lineup.measurements) {
        const Totals& totals = one.run.totals;
        table.rows.push_back({name(one), digits(one.run.paths_per_second() / 1e6),
                              utilization(totals.lanes()), utilization(totals.steady),
                              utilization(totals.drain), utilization(one.traces.totals.traversal),
                              loss(one), digits(one.run.rays_per_second() / 1e6),
                              digits(one.run.seconds),
                              one.seconds.size() > 1 ? percent(one.spread()) : "-"});
        if (!one.bill) continue;
        table.rows.back().insert(table.rows.back().begin() + 1,
                                 digits(1e-6 / one.bill->seconds_per_path()));
        table.rows.back().erase(table.rows.back().begin() + rays_column);
    }
    if (lineup.is_modelled()) {
        table.heads[1] = "on this CPU";
        table.heads.insert(table.heads.begin() + 1, "M paths/s, modelled");
        table.heads.erase(table.heads.begin() + rays_column);
    }
    return table;
}

Table cost_table(const Lineup& lineup) {
    Table table{{"scheduler", "paths in flight", "launches", "host waits", "peak memory",
                 "lanes spent in the drain"},
                {}};
    for (const Measurement& one : lineup.measurements) {
        const RunReport& run = one.run;
        table.rows.push_back(
            {name(one), std::to_string(run.pool), std::to_string(run.usage.launches),
             std::to_string(run.usage.host_waits),
             digits(double(run.usage.peak_bytes) / (1 << 20)) + " MiB",
             percent(double(run.totals.drain.launched) / double(run.totals.lanes().launched))});
    }
    return table;
}

Table gain_table(const Lineup& lineup) {
    Table table{{"pair", "what differs", "speed", "range"}, {}, 2};
    for (const Gain& gain : gains(lineup)) {
        table.rows.push_back({name(*gain.of) + " over " + name(*gain.over), std::string(gain.cause),
                              fmt::format("{:.2f}×", gain.ratio()),
                              fmt::format("{:.2f} to {:.2f}", gain.low(), gain.high())});
        if (!lineup.is_modelled()) continue;
        table.rows.back().insert(table.rows.back().begin() + 2,
                                 fmt::format("{:.2f}×", gain.ranked_ratio()));
    }
    if (lineup.is_modelled()) {
        table.heads[2] = "on this CPU";
        table.heads.insert(table.heads.begin() + 2,
                           fmt::format("speed on an {}, modelled", modelled_gpu));
    }
    return table;
}

Table sweep_table(const std::vector<Lineup>& sweep) {
    Table table{{"scheduler", "scale", "albedo", "K", "M paths/s", "M rays/s", "active", "steady",
                 "drain", "light lost"},
                {}};
    for (const Lineup& lineup : sweep) {
        for (const Measurement& one : lineup.measurements) {
            const RunReport& run = one.run;
            table.rows.push_back({name(one), fmt::format("{}", lineup.albedo_scale),
                                  fmt::format("{:.2f}", lineup.survey.albedo),
                                  one.kind()->cuts_off ? std::to_string(run.max_depth) : "-",
                                  digits(run.paths_per_second() / 1e6),
                                  digits(run.rays_per_second() / 1e6),
                                  utilization(run.totals.lanes()), utilization(run.totals.steady),
                                  utilization(run.totals.drain), loss(one)});
        }
    }
    return table;
}

std::string to_text(const Table& table) {
    std::vector<std::vector<std::string>> lines = table.rows;
    lines.insert(lines.begin(), table.heads);
    std::vector<size_t> widths(table.heads.size());
    for (const auto& line : lines) {
        for (size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
    }
    std::string text;
    for (const auto& line : lines) {
        for (size_t i = 0; i < line.size(); ++i) {
            if (i > 0) text += "  ";
            text += i < table.text_columns ? fmt::format("{:<{}}", line[i], widths[i])
                                           : fmt::format("{:>{}}", line[i], widths[i]);
        }
        text += '\n';
    }
    return text;
}

std::string to_html(const Table& table) {
    const auto row = [&](const std::vector<std::string>& cells, std::string_view tag) {
        std::string html = "<tr>";
        for (size_t i = 0; i < cells.size(); ++i) {
            html += fmt::format("<{0}{1}>{2}</{0}>", tag,
                                i < table.text_columns ? R"( class="text")" : "",
                                escape_markup(cells[i]));
        }
        return html + "</tr>\n";
    };
    std::string body;
    for (const auto& cells : table.rows) body += row(cells, "td");
    return fmt::format(
        R"(<div class="scrolls" tabindex="0"><table><thead>{}</thead><tbody>{}</tbody></table></div>)",
        row(table.heads, "th"), body);
}

}  // namespace rekindle::compare
