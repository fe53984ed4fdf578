#include "render/checkpoint.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// "2/8, 4/8 to 7/8", or with `suffix` empty "2, 4 to 7". Only the first ranges are spelled out.
std::string ranges_text(const std::vector<uint32_t>& numbers, const std::string& suffix) {
    constexpr int most_ranges = 16;
    std::string text;
    size_t first = 0;
    for (int count = 0; first < numbers.size() && count < most_ranges; ++count) {
        size_t last = first;
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
        if (last == first + 1) last = first;
        text += fmt::format("{}{}{}", count > 0 ? ", " : "", numbers[first], suffix);
        if (last > first) text += fmt::format(" to {}{}", numbers[last], suffix);
        first = last + 1;
    }
    if (first < numbers.size()) text += fmt::format(" and {} more", numbers.size() - first);
    return text;
}

/// For shares that are all parts of the same count.
std::vector<std::string> gaps_by_part(const std::vector<Share>& shares, uint32_t extent) {
    const uint32_t count = shares.front().part.count;
    std::vector<std::optional<uint32_t>> held(count);
    for (const Share& share : shares) {
        held[share.part.index] = held[share.part.index].value_or(0) + share.samples;
    }
    std::vector<std::string> lines;
    std::vector<uint32_t> absent;
    for (uint32_t index = 0; index < count; ++index) {
        const SamplePart part{index, count};
        if (held[index].value_or(0) >= part.share_of(extent)) continue;
        if (held[index]) {
            lines.push_back(fmt::format("part {} has only {} of its {} samples a pixel",
                                        text_of(part), *held[index], part.share_of(extent)));
        } else {
            absent.push_back(index + 1);
        }
    }
    if (!absent.empty()) {
        lines.push_back(fmt::format(
            fmt::runtime(absent.size() > 1 ? "parts {} are missing" : "part {} is missing"),
            ranges_text(absent, "/" + std::to_string(count))));
    }
    return lines;
}

std::string guiding_of(const Identity& identity) {
    const auto entry = identity.find(stored_name("guide"));
    return entry != identity.end() ? entry->second : "";
}

}  // namespace

std::string text_of(SamplePart part) { return fmt::format("{}/{}", part.index + 1, part.count); }

void Merger::add(const fs::path& file, Checkpoint checkpoint) {
    if (!files_.empty()) {
        // Samples with and without the guide have one mean. Their sum goes on without it.
        if (guiding_of(checkpoint.identity) != guiding_of(sum_.identity)) {
            checkpoint.identity.erase(stored_name("guide"));
            sum_.identity.erase(stored_name("guide"));
            mixes_guiding_ = true;
        }
        const std::string other = "in " + files_.front().string();
        std::string wrong = differences(checkpoint.identity, "here", sum_.identity, other);
        const FilmSums& film = checkpoint.film;
        if (wrong.empty() && (film.tiles.width != sum_.film.tiles.width ||
                              film.tiles.height != sum_.film.tiles.height ||
                              film.coverage.empty() != sum_.film.coverage.empty())) {
            wrong = "its film is not like the one " + other;
        }
        if (!wrong.empty()) throw InputError(file, "it is of another render: " + wrong);
    }
    files_.push_back(file);
    for (const Share& share : checkpoint.shares) claim(file, share);
    if (files_.size() == 1) {
        sum_ = std::move(checkpoint);
        return;
    }
    sum_.estimators.merge(checkpoint.estimators);
    sum_.scene_name = std::min(sum_.scene_name, checkpoint.scene_name);
    sum_.shares.insert(sum_.shares.end(), checkpoint.shares.begin(), checkpoint.shares.end());
    sum_.goal_spp = std::max(sum_.goal_spp, checkpoint.goal_spp);
    sum_.goal_noise.reset();
    sum_.position.passes += checkpoint.position.passes;
    sum_.film.add(checkpoint.film);
}

void Merger::claim(const fs::path& file, const Share& share) {
    if (share.samples == 0) return;
    const size_t end = share.part.sample(share.samples - 1) + 1;
    holders_.resize(std::max(holders_.size(), end));
    for (uint32_t own = 0; own < share.samples; ++own) {
        const uint32_t sample = share.part.sample(own);
        if (const uint32_t holder = std::exchange(holders_[sample], files_.size()); holder > 0) {
            throw InputError(file,
                             fmt::format("it overlaps {}: both hold sample {} (part {})",
                                         files_[holder - 1].string(), sample, text_of(share.part)));
        }
    }
    // A film takes its halves to differ by one sample at most.
    if (share.samples % SamplePart::block == 0) return;
    if (ends_odd_) {
        throw InputError(file,
                         fmt::format("like {}, it ends within a block of two samples, and only "
                                     "one part may; resume either to an even `spp`",
                                     ends_odd_->string()));
    }
    ends_odd_ = file;
}

uint32_t Merger::extent() const { return std::max(uint32_t(holders_.size()), sum_.goal_spp); }

std::vector<std::string> Merger::gaps() const {
    if (sum_.position.passes == extent()) return {};
    const uint32_t count = sum_.shares.front().part.count;
    if (std::ranges::all_of(sum_.shares, [&](Share share) { return share.part.count == count; })) {
        return gaps_by_part(sum_.shares, extent());
    }
    std::vector<uint32_t> missing;
    for (uint32_t sample = 0; sample < extent(); ++sample) {
        if (sample >= holders_.size() || holders_[sample] == 0) missing.push_back(sample);
    }
    return {"these samples are missing: " + ranges_text(missing, "")};
}

Checkpoint Merger::result() && {
    std::ranges::sort(sum_.shares, {}, [](Share share) {
        return std::tuple(share.part.count, share.part.index, share.samples);
    });
    const uint32_t samples = sum_.position.passes;
    if (samples == holders_.size()) sum_.shares = {{SamplePart{}, samples}};
    return std::move(sum_);
}

}  // namespace rekindle
