// From the pilot's sums to the cells' tables.
#pragma once

#include "device/warp.h"
#include "guide/return_sums.h"
#include "transport/guide_cell.h"
#include "transport/guide_grid.h"

namespace rekindle {

/// A warp for each cell. A bin's share is the root of its mean squared return, which gives the
/// least variance. The fewer samples a cell has, the more it leans on the cell around it, the more
/// it is blurred, and the more of its table is spread evenly.
struct FitTablesKernel {
    static constexpr const char* name = "guide (tables)";
    static constexpr uint32_t bins_per_lane = guide_bins / warp_size;
    static constexpr float most_borrowed = 500;  ///< samples, from the cell around
    static constexpr float least_even_share = 0.12F;

    /// Falls from 1, with no samples, to a half at `half`.
    RK_INLINE static float scarcity(float samples, float half) {
        return divide(half, samples + half);
    }

    struct Estimate {
        float root;  ///< of the mean square
        float mean;
        float trust;  ///< from 0, with no samples, towards 1
    };

    struct Shared {
        Estimate raw[guide_bins];
        Estimate smooth[guide_bins];
        uint32_t lane_weights[warp_size];
    };

    const ReturnSums* sums;
    const uint32_t* parents;
    GuideCell* cells;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp, Shared& shared) const {
        const float samples = estimate(warp, shared.raw);
        warp.sync();
        const float blur = fma(6.0F, scarcity(samples, 500), 0.05F);
        for (const Lane lane : warp) {
            for (uint32_t bin = lane; bin < guide_bins; bin += warp_size) {
                shared.smooth[bin] = blurred(shared.raw, bin, blur);
            }
        }
        warp.sync();

        const float total = sum_bins(warp, [&](uint32_t bin) { return shared.smooth[bin].root; });
        const float even = total > 1e-12F ? lerp(least_even_share, 1.0F, scarcity(samples, 80)) : 1;
        const float scale = divide((1 - even) * guide_bins, max(total, 1e-12F));
        const auto density = [&](uint32_t bin) {
            return fma(shared.smooth[bin].root, scale, even);
        };
        write_table(warp, shared.lane_weights, density);
        write_returns(warp, shared, density);
    }

private:
    template <class Warp, class Term>
    RK_INLINE static float sum_bins(Warp& warp, Term term) {
        return warp.sum([&](Lane lane) {
            float total = 0;
            for (uint32_t bin = lane; bin < guide_bins; bin += warp_size) total += term(bin);
            return total;
        });
    }

    /// Returns how many samples the estimates rest on.
    template <class Warp>
    RK_INLINE float estimate(Warp& warp, Estimate* raw) const {
        const uint32_t parent = parents[warp.index()];
        const ReturnSums* own = sums + warp.index() * sums_per_cell;
        const ReturnSums* around = parent != no_cell ? sums + parent * sums_per_cell : own;
        const float own_samples = sum_bins(warp, [&](uint32_t bin) { return own[bin].count(); });
        const float more = sum_bins(warp, [&](uint32_t bin) { return around[bin].count(); });
        const float borrowed = parent != no_cell ? scarcity(more, most_borrowed) : 0;
        for (const Lane lane : warp) {
            for (uint32_t bin = lane; bin < guide_bins; bin += warp_size) {
                const ReturnSums a = own[bin];
                const ReturnSums b = around[bin];
                const float count = fma(b.count(), borrowed, a.count());
                const float inverse = count > 0 ? reciprocal(count) : 0;
                raw[bin] = {sqrt(fma(b.squared_light(), borrowed, a.squared_light()) * inverse),
                            fma(b.light(), borrowed, a.light()) * inverse, 1 - scarcity(count, 2)};
            }
        }
        return fma(more, borrowed, own_samples);
    }

    /// The eight neighbours together count `blur` times as much as the bin.
    RK_INLINE Estimate blurred(const Estimate* raw, uint32_t bin, float blur) const {
        const int x = int(bin % guide_side);
        const int y = int(bin / guide_side);
        Estimate total{};
        for (int row = max(y - 1, 0); row <= min<int>(y + 1, guide_side - 1); ++row) {
            for (int column = max(x - 1, 0); column <= min<int>(x + 1, guide_side - 1); ++column) {
                const Estimate other = raw[row * guide_side + column];
                const float weight = other.trust * (row == y && column == x ? 1 : blur / 8);
                total = {fma(other.root, weight, total.root), fma(other.mean, weight, total.mean),
                         total.trust + weight};
            }
        }
        if (!(total.trust > 1e-12F)) return {};
        return {divide(total.root, total.trust), divide(total.mean, total.trust), 1};
    }

    /// Each lane takes eight bins in a row. The running sum is rounded, so the units add up.
    template <class Warp, class Density>
    RK_INLINE void write_table(Warp& warp, uint32_t* lane_weights, Density density) const {
        const auto weight = [&](uint32_t bin) { return uint32_t(density(bin) * 4096); };
        for (const Lane lane : warp) {
            uint32_t own = 0;
            for (uint32_t i = 0; i < bins_per_lane; ++i) own += weight(lane * bins_per_lane + i);
            lane_weights[lane] = own;
        }
        warp.sync();
        constexpr uint32_t spare_units = guide_units - guide_bins;
        const uint32_t total = warp.sum([&](Lane lane) { return lane_weights[lane]; });
        const float scale = divide(spare_units, float(total));
        GuideCell& cell = cells[warp.index()];
        for (const Lane lane : warp) {
            uint32_t before = 0;
            for (Lane other = 0; other < lane; ++other) before += lane_weights[other];
            for (uint32_t bin = lane * bins_per_lane; bin < (lane + 1) * bins_per_lane; ++bin) {
                const auto start =
                    uint16_t(bin + min(uint32_t(float(before) * scale), uint32_t{spare_units}));
                cell.bins[bin / guide_side].starts[bin % guide_side] = start;
                if (bin % guide_side == 0) cell.rows.starts[bin / guide_side] = start;
                before += weight(bin);
            }
        }
        warp.once([&] { cell.bins[guide_side] = {{guide_units}}; });
    }

    /// A bin with no samples takes its neighbours' figures, if they have any.
    template <class Warp, class Density>
    RK_INLINE void write_returns(Warp& warp, const Shared& shared, Density density) const {
        const auto best = [&](uint32_t bin) {
            return shared.raw[bin].trust > 0 ? shared.raw[bin] : shared.smooth[bin];
        };
        const float known =
            max(sum_bins(warp, [&](uint32_t bin) { return shared.smooth[bin].trust; }), 1.0F);
        const float mean =
            divide(sum_bins(warp, [&](uint32_t bin) { return best(bin).mean; }), known);
        const float squares = divide(
            sum_bins(warp,
                     [&](uint32_t bin) { return divide(square(best(bin).root), density(bin)); }),
            known);
        const ReturnSums shadows = sums[warp.index() * sums_per_cell + guide_bins];
        const float clear = divide(shadows.light() + 2, shadows.count() + 2);
        warp.once([&] { cells[warp.index()].returns = {mean, sqrt(squares), sqrt(clear)}; });
    }
};

/// Earlier rounds knew less of the later bounces, so their samples count for less.
struct FadeSumsKernel {
    static constexpr const char* name = "guide (fade)";

    ReturnSums* sums;
    uint32_t count;
    float kept;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t index = warp.thread(lane);
            if (index < count) sums[index] = sums[index].faded(kept);
        }
    }
};

}  // namespace rekindle
