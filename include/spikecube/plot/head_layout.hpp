#pragma once

#include <numbers>
#include <spikecube/plot/drawing.hpp>
#include <spikecube/space/layout.hpp>

namespace spikecube::plot::detail {

/// Where the nodes of a network go, within the unit circle. y points to the nose.
struct head_layout {
    enum class kind { scalp, plan, ring };

    kind shape = kind::ring;
    Eigen::Matrix2Xd places;
};

/// The azimuthal equidistant projection of a Talairach position, with Fpz, T7 and Oz near 0.84.
inline Eigen::Vector2d flattened(const point& at) {
    const Eigen::Vector3d ray =
        (at - point(0, -16, 5)).cast<double>().cwiseQuotient(Eigen::Vector3d(66, 81, 70));
    const double from_vertex = std::atan2(ray.head<2>().norm(), ray.z());
    return ray.head<2>().normalized() * from_vertex / (std::numbers::pi / 2) * 0.84;
}

/// Electrodes lie on a scalp, and other positions are seen from above. Channels without either
/// take the lower rim, or the whole ring if no channel has a place.
inline head_layout lay_out(const list<channel>& channels) {
    const auto found = space::detail::locate(channels, space::mapping::automatic);
    list<index> known;
    list<index> unknown;
    for (index c = 0; c < channels.count(); ++c) (found[c] ? known : unknown).push_back(c);
    const bool scalp = std::ranges::all_of(known, [&](index c) { return !channels[c].position; }) ||
                       std::ranges::all_of(known, [&](index c) {
                           return space::electrode(channels[c].name).has_value();
                       });

    head_layout layout{.places = Eigen::Matrix2Xd::Zero(2, channels.count())};
    Eigen::Vector2d centre = Eigen::Vector2d::Zero();
    for (const index c : known) {
        layout.places.col(c) = found[c]->head<2>().cast<double>();
        if (scalp) layout.places.col(c) = flattened(*space::electrode(channels[c].name));
        if (!scalp) centre += layout.places.col(c) / real(known.count());
    }
    for (const index c : known) layout.places.col(c) -= centre;
    layout.places /= std::max(layout.places.colwise().norm().maxCoeff() / 0.92, scalp ? 1 : 1e-30);
    if (!known.empty()) layout.shape = scalp ? head_layout::kind::scalp : head_layout::kind::plan;

    const double turn = 2 * std::numbers::pi / real(std::max<index>(unknown.count(), 1));
    for (index k = 0; const index c : unknown) {
        const double angle =
            known.empty() ? turn * real(k++) : 2.3 + std::min(turn, 0.2) * real(k++);
        layout.places.col(c) =
            Eigen::Vector2d(std::sin(angle), std::cos(angle)) * (known.empty() ? 0.74 : 1.1);
    }
    return layout;
}

}  // namespace spikecube::plot::detail
