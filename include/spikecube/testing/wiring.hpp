#pragma once

#include <spikecube/core/random.hpp>
#include <spikecube/cube/circuit.hpp>
#include <spikecube/space/concept.hpp>
#include <spikecube/space/shapes.hpp>
#include <spikecube/testing/promises.hpp>

namespace spikecube::testing {

namespace detail {

inline void check_networks(verdict& found,
                           const std::function<network(const space::context&)>& wire) {
    constexpr index channels = 3;
    constexpr index lines = 2;
    const space::placement where{space::box(5, 4, 4), {7, 33, 70}};
    const list<band> bands{{{0}, 8, true}, {{0, 1}, 2, false}};
    list<spike_trains> training(4, spike_trains(channels * lines, 60));
    for (generator random(1); spike_trains & sample : training)
        for (std::int8_t& spikes : sample.reshaped())
            spikes = static_cast<std::int8_t>(random.below(5) - 2);
    const auto with_seed = [&](index seed) {
        return wire({where, bands, training, [] { return response{0.1F, 0.3F}; }, derive(1, seed)});
    };

    network made;
    if (!found.check("the engine accepts its network",
                     [&] { static_cast<void>(cube::circuit(made = with_seed(0))); }))
        return;
    found.check("it keeps the neurons and the sites that it is given", [&] {
        behaviour{where.neurons.cast<double>(), "coordinate", "neuron"}.require_same(
            {made.neurons.cast<double>(), "", ""}, "in the network");
        require(made.sites == where.sites, "its ", made.sites.size(), " sites are not the ",
                channels, " given");
    });
    found.check("each input listens to a line of its own channel", [&] {
        for (const input& entry : made.inputs)
            require(entry.line < channels * lines && entry.line % channels == entry.channel,
                    "an input of channel ", entry.channel, " listens to row ", entry.line,
                    ", but line k of channel c is row k * ", channels, " + c, for k below ", lines);
    });
    found.check("inputs reach the cube", [&] {
        const auto is_heard = [&](const synapse& s) {
            return s.source >= made.neuron_count() && s.weight != 0;
        };
        require(std::ranges::any_of(made.synapses, is_heard), "no synapse comes from an input");
    });
    check_pure(found, [&](index seed) {
        const list<synapse> synapses = with_seed(seed).synapses;
        Eigen::MatrixXd table(synapses.count(), 3);
        for (index s = 0; const auto& [source, target, weight] : synapses)
            table.row(s++) << source, target, static_cast<double>(weight);
        return behaviour{table, "synapse", "column of [source, target, weight]"};
    });
}

}  // namespace detail

/// Tries a wiring on all that the engine and the analyses rely on.
template <space::wiring Wiring>
verdict check_wiring(const Wiring& settings) {
    verdict found = detail::check_settings(settings);
    if (found)
        detail::check_networks(found,
                               [&](const space::context& given) { return settings.wire(given); });
    return found;
}

}  // namespace spikecube::testing
