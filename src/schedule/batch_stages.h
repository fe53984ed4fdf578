// What a persistent warp does with a batch of 32 paths. Each stage leaves in a lane's ticket what
// is next for its path.
#pragma once

#include "schedule/board.h"
#include "schedule/trace_task.h"
#include "schedule/warp_tracking.h"

namespace rekindle {

/// Hits in one bin run much the same code.
RK_INLINE int bin_of_material(const MaterialHead& head) {
    constexpr int for_wrappers = 2;
    constexpr int diffuse_bin = bin::last_hit - 2;  // collisions and the sky follow
    if (head.is(material_flag::wraps))
        return bin::first_hit + int(head.wrapper() == Wrapper::Blend);
    const bool dearer = is_kind(head.kind(), GlossyLeaves{})
                            ? head.is(material_flag::rough)
                            : head.parameter().texture != no_texture;
    return max(diffuse_bin - 2 * int(head.kind()) - int(dearer), bin::first_hit + for_wrappers);
}

template <Features F, class Task>
struct BatchStages {
    const Task& task;
    PoolView pool;

    /// `surface` is that of the slot's hit.
    RK_INLINE int bin_of(Ticket ticket, const uint32_t& surface) const {
        if (ticket.is(Ticket::ToRegenerate)) return bin::regenerate;
        if (!has_any(F, feature::all)) return bin::first_hit;
        if (!ticket.is(Ticket::ToShade)) return ticket.is(Ticket::ToTrack) ? bin::track : bin::pass;
        const Hit hit = pool.hit<feature::none>(ticket.slot());
        if (!hit.found()) return bin::last_hit;
        if (is_collision<F>(hit)) return bin::last_hit - 1;
        const SceneView& scene = task.scene;
        return bin_of_material(scene.materials.records[scene.surfaces[surface].material].head);
    }

    template <class Warp>
    RK_INLINE void shade(Warp& warp, LaneMask batch, PerLane<Warp, Ticket>& ticket,
                         Tally& tally) const {
        PerLane<Warp, bool> cut_off{};
        task.counters.template record_shading<F>(warp, batch);
        for (const Lane lane : warp.only(batch)) {
            const uint32_t slot = ticket[lane].slot();
            Path path = load_connected(ticket[lane]);
            path.passed = pool.passed<F>(slot);
            if (uses_media<F>(task.scene)) pool.load_media(slot, path);
            ShadowRay shadow{};
            const Bounce bounce = task.template shade<F>(pool.hit<F>(slot), path, shadow);
            if (bounce.goes_on || task.counters.template records<F>()) {
                pool.store(slot, path);
            } else {
                pool.store_radiance(slot, path);
            }
            if (bounce.has_shadow) pool.store(slot, shadow);
            pool.store_passed<F>(slot, path.passed);
            ticket[lane] = {slot | Ticket::HasPath | (bounce.goes_on ? Ticket::HasRay : 0U) |
                            (bounce.has_shadow ? Ticket::HasShadow : 0U) |
                            note_media(slot, path, shadow.medium)};
            cut_off[lane] = bounce.cut_off;
        }

        const LaneMask shadows = lanes_with(warp, ticket, Ticket::HasShadow);
        const LaneMask cut = warp.ballot([&](Lane lane) { return cut_off[lane]; });
        count(warp, [&] {
            tally.closest_rays += batch.count();
            tally.shadow_rays += shadows.count();
            tally.cut_off += cut.count();
        });
    }

    /// Sends ended paths to the film and starts new ones in their slots, with one atomic. Returns
    /// whether there were samples enough; a slot that gets none stays empty for good.
    template <class Warp>
    RK_INLINE bool regenerate(Warp& warp, LaneMask dead, PerLane<Warp, Ticket>& ticket) const {
        const uint64_t first = task.queue.claim(warp, dead);
        for (const Lane lane : warp.only(dead)) {
            if (ticket[lane].is(Ticket::HasPath)) task.finish(load_connected(ticket[lane]));
            const uint32_t slot = ticket[lane].slot();
            ticket[lane] = {};
            if (first + lane >= task.queue.end) continue;
            const Path path = task.start(first + lane);
            pool.store(slot, path);
            pool.store_passed<F>(slot, 0);
            ticket[lane] = {slot | Ticket::HasPath | Ticket::HasRay |
                            note_media(slot, path, vacuum)};
        }
        return first + dead.count() <= task.queue.end;
    }

    /// Takes shadow rays through their hits.
    template <class Warp>
    RK_INLINE void pass(Warp& warp, LaneMask batch, PerLane<Warp, Ticket>& ticket) const {
        for (const Lane lane : warp.only(batch)) {
            const uint32_t slot = ticket[lane].slot();
            ShadowRay shadow = pool.shadow(slot);
            if (uses_media<F>(task.scene)) shadow.medium = pool.shadow_medium(slot);
            const bool lit = call_pass_layer<F>(task.scene, pool.layer<F>(slot), shadow);
            pool.update(slot, shadow);
            if (!lit) ticket[lane].bits ^= Ticket::HasShadow;
            if (!uses_media<F>(task.scene)) continue;
            pool.store_shadow_medium(slot, shadow.medium);
            if ((shadow.medium != vacuum) != ticket[lane].is(Ticket::ShadowInMedium))
                ticket[lane].bits ^= Ticket::ShadowInMedium;
        }
    }

    /// Takes rays on through their media. Only a shadow ray that is settled keeps its ticket; the
    /// others wait for their next stage.
    template <class Warp, class Board>
    RK_INLINE void track(Warp& warp, LaneMask batch, PerLane<Warp, Ticket>& ticket,
                         Board& board) const {
        const LaneMask shadows = lanes_with(warp, ticket, Ticket::HasShadow);
        track_together<F>(warp, task.scene, task.estimator, pool, batch, ticket);
        for (const Lane lane : warp.only(batch)) {
            if (ticket[lane].is(Ticket::Underway)) {
                board.leave(ticket[lane], Ticket::ToTrack);
            } else if (!shadows.has(lane)) {
                board.leave(ticket[lane], Ticket::ToShade);
            } else if (ticket[lane].is(Ticket::HasShadow)) {
                board.leave(ticket[lane], Ticket::ToPass);
            }
        }
    }

private:
    /// Stores the media of a slot's rays, and returns what its ticket must say of them. A shadow
    /// ray in a medium will most likely meet its boundary, so it takes its hits in turn from the
    /// start.
    RK_INLINE uint32_t note_media(uint32_t slot, const Path& path, uint16_t shadow_medium) const {
        if (!uses_media<F>(task.scene)) return 0;
        pool.store_media(slot, path, shadow_medium);
        const bool bounded =
            shadow_medium != vacuum && shadow_medium != task.estimator.camera_medium;
        return (path.medium != vacuum ? Ticket::RayInMedium : 0U) |
               (shadow_medium != vacuum ? Ticket::ShadowInMedium : 0U) |
               (bounded ? Ticket::InLayers : 0U);
    }

    RK_INLINE Path load_connected(Ticket ticket) const {
        Path path = pool.path(ticket.slot());
        if (ticket.is(Ticket::IsLit)) path.radiance += pool.shadow_radiance(ticket.slot());
        return path;
    }
};

}  // namespace rekindle
