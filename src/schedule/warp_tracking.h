// Tracking by a persistent warp. As in traversal, the lanes take steps together until few are left.
// Those few go back to their list, and go on later among others.
#pragma once

#include "schedule/path_pool.h"
#include "schedule/tickets.h"

namespace rekindle {

/// Whether the ticket's next ray is in a medium. Its shadow ray comes first.
RK_INLINE bool is_in_medium(Ticket ticket) {
    return ticket.is(ticket.is(Ticket::HasShadow) ? Ticket::ShadowInMedium : Ticket::RayInMedium);
}

namespace detail {

template <Features F>
RK_INLINE Tracking resume_tracking(const SceneView& scene, const Estimator& estimator,
                                   const PoolView& pool, Ticket ticket) {
    const uint32_t slot = ticket.slot();
    const bool underway = ticket.is(Ticket::Underway);
    if (ticket.is(Ticket::HasShadow)) {
        ShadowRay shadow = pool.shadow(slot);
        shadow.ray.t_max = pool.layer<F>(slot).t;
        return {scene.medium(pool.shadow_medium(slot)), shadow.ray, shadow.radiance,
                Tracking::Goal::Transmittance, underway ? pool.tracking(slot) : first_step(shadow)};
    }
    Path path = pool.path(slot);
    pool.load_media(slot, path);
    return {scene.medium(path.medium), path.ray, path.throughput, goal_of(scene, estimator, path),
            underway ? pool.tracking(slot) : first_step(estimator, path)};
}

/// Returns the ticket as it is now.
template <Features F>
RK_INLINE Ticket store_tracking(const Tracking& tracking, const PoolView& pool, Ticket ticket) {
    const uint32_t slot = ticket.slot();
    const bool shadow = ticket.is(Ticket::HasShadow);
    pool.store_weight(slot, shadow ? Query::AnyHit : Query::ClosestHit, tracking.weight());
    if (!tracking.finished()) {
        pool.store(slot, tracking.save());
        return {ticket.bits | Ticket::Underway};
    }
    ticket.bits &= ~uint32_t{Ticket::Underway};
    if (!shadow) {
        pool.store_hit<F>(slot, met_first(tracking, pool.hit<F>(slot)));
    } else if (is_black(tracking.weight())) {
        ticket.bits ^= Ticket::HasShadow;
    } else if (!pool.layer<F>(slot).found()) {
        ticket.bits ^= Ticket::HasShadow | Ticket::IsLit;
    }
    return ticket;
}

}  // namespace detail

/// Takes the rays of these lanes on towards their hits, until most of them have arrived. The
/// others' tickets are then `Underway`. A shadow ray that has nothing more to pass leaves its
/// ticket.
template <Features F, class Warp>
RK_INLINE void track_together(Warp& warp, const SceneView& scene, const Estimator& estimator,
                              const PoolView& pool, LaneMask lanes, PerLane<Warp, Ticket>& ticket) {
    PerLane<Warp, Tracking> tracking{};
    for (const Lane lane : warp.only(lanes)) {
        tracking[lane] = detail::resume_tracking<F>(scene, estimator, pool, ticket[lane]);
    }
    for (;;) {
        const LaneMask busy = warp.ballot([&](Lane lane) { return !tracking[lane].finished(); });
        if (busy.count() <= lanes.count() / 4) break;
        for (const Lane lane : warp.only(busy)) tracking[lane].step();
    }
    for (const Lane lane : warp.only(lanes)) {
        ticket[lane] = detail::store_tracking<F>(tracking[lane], pool, ticket[lane]);
    }
}

}  // namespace rekindle
