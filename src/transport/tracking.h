// A ray's way through a medium, as `step` on a small state, so that a scheduler can stop a warp
// between steps just as it does in traversal. docs/media.md explains the method.
#pragma once

#include "transport/box_test.h"
#include "transport/medium.h"
#include "transport/sampler.h"

namespace rekindle {

class Tracking {
public:
    /// Whether it seeks the collision at which a path scatters, or only how much light gets
    /// through.
    enum class Goal : uint8_t { Collision, Transmittance };

    /// All that the ray and its weight do not tell.
    struct alignas(16) Saved {
        float t;           ///< from where the ray enters the grid
        float depth_left;  ///< the optical depth of majorant before the next tentative collision
        uint32_t random;
        float kept;  ///< the share of the light that has come this far
    };

    RK_INLINE static Saved beginning(RandomPair random) {
        return {0, exponential(unit_float(random.x)), random.y, 1};
    }

    /// It counts as finished.
    Tracking() = default;

    /// Follows the ray as far as its `t_max`.
    RK_INLINE Tracking(const MediumRecord& medium, const Ray& ray, Rgb weight, Goal goal,
                       Saved from)
        : medium_(&medium),
          goal_(goal),
          weight_(weight),
          state_(from),
          end_(min(ray.t_max, 1e15F)) {
        if (medium.density.exists()) enter_grid(medium.density, ray);
    }

    RK_INLINE Saved save() const { return state_; }
    RK_INLINE bool finished() const { return !(state_.t < end_); }
    RK_INLINE Rgb weight() const { return weight_; }
    RK_INLINE bool collided() const { return collided_; }
    /// From the ray's origin to the collision.
    RK_INLINE float distance() const { return start_ + state_.t; }

    /// Goes to the next tentative collision, or else to the end of a cell of the majorants.
    RK_INLINE void step() {
        if (!medium_->density.exists()) return cross_even_medium();
        const Stretch ahead = stretch_ahead();
        const float depth = ahead.majorant * (ahead.end - state_.t);
        if (!(state_.depth_left < depth)) {
            state_.depth_left -= depth;
            state_.t = ahead.end;
            return;
        }
        const float inverse = reciprocal(ahead.majorant);
        state_.t = min(fma(state_.depth_left, inverse, state_.t), ahead.end);
        const Rgb extinction = medium_->extinction * medium_->density.at(place());
        const Rgb real = min(extinction * inverse, splat(1));
        if (goal_ == Goal::Collision) {
            collide_or_pass(real);
        } else {
            dim(splat(1) - real);
        }
        state_.depth_left = exponential(next_random());
    }

private:
    struct Stretch {
        float end, majorant;
    };

    RK_INLINE static float exponential(float u) { return -log(1 - u); }

    RK_INLINE float next_random() {
        const float u = unit_float(state_.random);
        state_.random = mix(state_.random + 0x9e3779b9U);
        return u;
    }

    RK_INLINE Vec3 place() const { return fma(direction_, state_.t, origin_); }

    /// Distances count from the grid's side, so they stay precise however far away the ray began.
    RK_INLINE void enter_grid(const GridRecord& grid, const Ray& ray) {
        const Vec3 origin = grid.place_of(ray.origin);
        direction_ = grid.to_voxels.to_local(ray.direction);
        inverse_ = finite_inverse(direction_);
        const Vec3 low = -origin * inverse_, high = (grid.size() - origin) * inverse_;
        start_ = max(max_component(min(low, high)), 0.0F);
        origin_ = fma(direction_, start_, origin);
        const float per_voxel = reciprocal(max_component(abs(direction_)));
        const float leaves = min(-max_component(-max(low, high)), end_) - start_;
        end_ = is_finite(origin_) ? min(leaves, max_component(grid.size()) * per_voxel) : 0;
        nudge_ = per_voxel / 16;
    }

    /// It ends a little way into the next cell, so that rounding cannot hold the ray at a border.
    RK_INLINE Stretch stretch_ahead() const {
        const MajorantGrid& grid = medium_->majorants;
        const Vec3 scaled = place() / grid.side;
        const auto cell_of = [](float at, int count) {
            return clamp(floor(at), 0.0F, float(count - 1));
        };
        const Vec3 cell{cell_of(scaled.x, grid.width), cell_of(scaled.y, grid.height),
                        cell_of(scaled.z, grid.depth)};
        const Vec3 far_side{float(inverse_.x > 0), float(inverse_.y > 0), float(inverse_.z > 0)};
        const float border = -max_component(fma(cell + far_side, -grid.side, origin_) * inverse_);
        return {min(max(border, state_.t) + nudge_, end_),
                grid.values[(int(cell.z) * grid.height + int(cell.y)) * grid.width + int(cell.x)]};
    }

    /// Takes the outcome with which each colour has this `share`. It was chosen by how much of the
    /// weight it keeps, so the sum of the colours stays as it is, and none can grow without bound.
    RK_INLINE void take(Rgb share) {
        const float kept = sum(weight_ * share);
        weight_ = kept > 1e-30F ? weight_ * share * divide(sum(weight_), kept) : Rgb{};
    }

    RK_INLINE void collide_or_pass(Rgb real) {
        collided_ = next_random() * sum(weight_) < sum(weight_ * real);
        take(collided_ ? real : splat(1) - real);
        if (collided_ || is_black(weight_)) end_ = 0;
    }

    /// Ratio tracking, with a roulette once little is left.
    RK_INLINE void dim(Rgb share) {
        constexpr float faint = 0.25F;
        weight_ *= share;
        state_.kept *= max_component(share);
        if (state_.kept >= faint) return;
        const bool survives = next_random() * faint < state_.kept;
        weight_ = survives ? weight_ * divide(faint, state_.kept) : Rgb{};
        state_.kept = faint;
        if (!survives) end_ = 0;
    }

    /// In closed form, so one step is enough. A colour is chosen by its weight, to set the
    /// distance.
    RK_INLINE void cross_even_medium() {
        const Rgb extinction = medium_->extinction;
        const float choice = next_random() * sum(weight_);
        const float rate = choice < weight_.x               ? extinction.x
                           : choice < weight_.x + weight_.y ? extinction.y
                                                            : extinction.z;
        collided_ = goal_ == Goal::Collision && state_.depth_left < rate * end_;
        state_.t = collided_ ? divide(state_.depth_left, rate) : end_;
        end_ = 0;
        const Rgb depth = extinction * -state_.t;
        const Rgb passed{exp(depth.x), exp(depth.y), exp(depth.z)};
        if (goal_ == Goal::Transmittance) {
            weight_ *= passed;
        } else {
            take(collided_ ? passed * extinction / rate : passed);
        }
    }

    const MediumRecord* medium_ = nullptr;
    Goal goal_ = Goal::Collision;
    bool collided_ = false;
    Rgb weight_{};
    Saved state_{};
    float start_ = 0;
    float end_ = 0;
    float nudge_ = 0;
    Vec3 origin_{}, direction_{}, inverse_{};  ///< in the grid's space
};

}  // namespace rekindle
