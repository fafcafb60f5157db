#pragma once

#include <numbers>
#include <spikecube/plot/drawing.hpp>
#include <spikecube/space/layout.hpp>

namespace spikecube::plot::detail {

/// A place on a head of radius 1, or the way from one to another. y points to the nose.
struct planar {
    double x = 0;
    double y = 0;

    friend planar operator+(planar a, planar b) { return {a.x + b.x, a.y + b.y}; }
    friend planar operator-(planar a, planar b) { return {a.x - b.x, a.y - b.y}; }
    friend planar operator*(planar a, double factor) { return {a.x * factor, a.y * factor}; }
    friend planar operator/(planar a, double divisor) { return {a.x / divisor, a.y / divisor}; }

    [[nodiscard]] double length() const { return std::sqrt(x * x + y * y); }
    /// Of length 1, unless it has none.
    [[nodiscard]] planar direction() const { return length() > 0 ? *this / length() : *this; }
    [[nodiscard]] planar turned_right() const { return {y, -x}; }
};

/// Where the nodes of a network go, within the unit circle.
struct head_layout {
    enum class kind { scalp, plan, ring };

    kind shape = kind::ring;
    list<planar> places;
};

/// The azimuthal equidistant projection of a Talairach position, with Fpz, T7 and Oz near 0.84.
inline planar flattened(const point& at) {
    const planar across{at.x() / 66.0, (at.y() + 16) / 81.0};
    const double from_vertex = std::atan2(across.length(), (at.z() - 5) / 70.0);
    return across.direction() * from_vertex / (std::numbers::pi / 2) * 0.84;
}

/// Electrodes lie on a scalp, and other positions are seen from above. Channels without either
/// take the lower rim, or the whole ring if no channel has a place.
inline head_layout lay_out(const list<channel>& channels) {
    const auto found = space::detail::locate(channels, space::mapping::automatic);
    list<index> known;
    list<index> unknown;
    bool scalp = true;
    for (index c = 0; c < channels.count(); ++c) {
        (found[c] ? known : unknown).push_back(c);
        if (channels[c].position && !space::electrode(channels[c].name)) scalp = false;
    }

    head_layout layout{.places = list<planar>(channels.size())};
    planar centre;
    for (const index c : known) {
        layout.places[c] = scalp ? flattened(*space::electrode(channels[c].name))
                                 : planar{found[c]->x(), found[c]->y()};
        if (!scalp) centre = centre + layout.places[c] / real(known.count());
    }
    double size = scalp ? 1 : 1e-30;
    for (const index c : known) size = std::max(size, (layout.places[c] - centre).length() / 0.92);
    for (const index c : known) layout.places[c] = (layout.places[c] - centre) / size;
    if (!known.empty()) layout.shape = scalp ? head_layout::kind::scalp : head_layout::kind::plan;

    const double turn = 2 * std::numbers::pi / real(std::max<index>(unknown.count(), 1));
    for (index k = 0; const index c : unknown) {
        const double angle =
            known.empty() ? turn * real(k++) : 2.3 + std::min(turn, 0.2) * real(k++);
        layout.places[c] = planar{std::sin(angle), std::cos(angle)} * (known.empty() ? 0.74 : 1.1);
    }
    return layout;
}

}  // namespace spikecube::plot::detail
