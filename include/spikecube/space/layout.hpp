#pragma once

#include <algorithm>
#include <array>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/space/concept.hpp>
#include <spikecube/space/correlation.hpp>
#include <spikecube/space/electrodes.hpp>
#include <spikecube/space/shapes.hpp>
#include <spikecube/space/sites.hpp>

namespace spikecube::space {

/// How channels find their place in the cube.
enum class mapping {
    automatic,    ///< each by its coordinates, or else its electrode name, or else by correlation
    coordinates,  ///< by `channel::position`
    electrodes,   ///< by 10-10 electrode name
    correlation,  ///< channels with correlated spike trains lie close together
    shuffled,     ///< the automatic places, dealt out at random: a control
};

constexpr std::array<std::string_view, 5> names_of(mapping /*value*/) {
    return {"automatic", "coordinates", "electrodes", "correlation", "shuffled"};
}

/// Where the neurons are, and how the channels are placed among them.
struct layout {
    /// From `box`, `brain` or the user. If empty: those of the data set; or else the built-in
    /// brain; or else, if the channels do not fit in that, a box around them.
    points neurons{};
    space::mapping mapping = space::mapping::automatic;

    SPIKECUBE_REFLECT(layout, mapping)
};

/// Placing channels by correlation takes memory in the square of their number.
inline constexpr index max_correlated_channels = 10'000;

namespace detail {

using locations = list<std::optional<point>>;

/// The locations that are known.
inline points known_points(const locations& found) {
    list<index> known;
    for (index c = 0; c < found.count(); ++c)
        if (found[c]) known.push_back(c);
    return tabulate<points>(3, known.count(),
                            [&](index a, index k) { return (*found[known[k]])[a]; });
}

/// Whether names are mostly not electrodes, or a series such as c0, c1, c2, ... in which a few look
/// like electrodes by accident.
inline bool is_not_a_montage(const list<channel>& channels, const locations& found) {
    const index known = known_points(found).cols();
    const auto stem = [](const channel& c) {
        return c.name.substr(0, c.name.find_first_of("0123456789"));
    };
    bool one_series = true;
    for (const channel& c : channels) one_series = one_series && stem(c) == stem(channels[0]);
    return known < channels.count() && (one_series || 2 * known < channels.count());
}

inline locations locate(const list<channel>& channels, mapping how) {
    locations found(channels.size());
    if (how == mapping::correlation) return found;
    if (how != mapping::coordinates)
        for (index c = 0; c < channels.count(); ++c) found[c] = electrode(channels[c].name);
    if (how != mapping::electrodes) {
        if (is_not_a_montage(channels, found)) found = locations(channels.size());
        for (index c = 0; c < channels.count(); ++c)
            if (channels[c].position) {
                channels[c].validate();
                found[c] = channels[c].position;
            }
    }

    std::string missing;
    for (index c = 0; c < channels.count(); ++c)
        if (!found[c]) missing.append(missing.empty() ? "" : ", ").append(channels[c].name);
    require(missing.empty() || how != mapping::electrodes,
            "these channels are not 10-10 electrodes: ", missing);
    require(missing.empty() || how != mapping::coordinates,
            "these channels have no coordinates: ", missing);
    return found;
}

/// The first channel that is more than 5 grid steps from every neuron, or -1.
inline index first_outside(const points& neurons, const locations& found) {
    const site_picker cube(neurons);
    const float limit = 5 * grid_step(neurons);
    for (index c = 0; c < found.count(); ++c)
        if (found[c] && cube.distance_to(*found[c]) > limit) return c;
    return -1;
}

inline points automatic_neurons(const locations& found) {
    points standard = brain();
    const points known = known_points(found);
    const bool has_room = 2 * found.count() <= standard.cols();
    if (known.cols() == 0) return has_room ? standard : box_around(standard, 3 * found.count());

    // Positions in metres or on a unit sphere would all fall on the brain's central neuron.
    const float extent = bounds_of(known).longest_side();
    const bool in_millimetres = extent == 0 || extent >= 10;
    if (has_room && in_millimetres && first_outside(standard, found) < 0) return standard;
    return box_around(known, std::max(standard.cols(), 3 * found.count()));
}

}  // namespace detail

/// The channels that automatic mapping cannot locate, although it locates others. They are placed
/// by correlation.
[[nodiscard]] inline list<std::string> unknown_electrodes(const list<channel>& channels) {
    const auto found = detail::locate(channels, mapping::automatic);
    list<std::string> names;
    for (index c = 0; c < channels.count(); ++c)
        if (!found[c]) names.push_back(channels[c].name);
    return names.size() == channels.size() ? list<std::string>{} : names;
}

/// Chooses the neurons, and one of them for each channel. `training` is read only for channels that
/// are placed by correlation.
[[nodiscard]] inline placement place(const layout& settings, const list<channel>& channels,
                                     std::span<const spike_trains> training, seed_type seed = 0) {
    require(!channels.empty(), "there are no channels to place");
    const auto found = detail::locate(channels, settings.mapping);
    placement result{
        settings.neurons.cols() > 0 ? distinct(settings.neurons) : detail::automatic_neurons(found),
        list<unit>(channels.size(), no_site)};
    auto& [neurons, sites] = result;
    require(channels.count() < neurons.cols(), "a cube of ", neurons.cols(),
            " neurons has no room for ", channels.count(), " channels");
    if (settings.neurons.cols() > 0)
        if (const index c = detail::first_outside(neurons, found); c >= 0)
            fail("channel ", channels[c].name, " at (", found[c]->x(), ", ", found[c]->y(), ", ",
                 found[c]->z(),
                 ") lies far outside the cube: give both in the same coordinates, or map by "
                 "correlation");

    site_picker picker(neurons);
    for (index c = 0; c < channels.count(); ++c)
        if (found[c]) sites[c] = picker.take_nearest(*found[c]);
    if (const index unplaced = std::ranges::count(sites, no_site); unplaced > 0) {
        require(channels.count() <= max_correlated_channels, "at most ", max_correlated_channels,
                " channels can be placed without coordinates, but there are ", channels.count());
        place_by_similarity(sites, picker.take_spread(unplaced), neurons,
                            spike_correlation(training, channels.count()));
    }
    if (settings.mapping == mapping::shuffled) generator(seed).shuffle(sites);
    return result;
}

}  // namespace spikecube::space
