#pragma once

#include <spikecube/core/network.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/space/concept.hpp>
#include <spikecube/space/neighbours.hpp>
#include <spikecube/space/shapes.hpp>

namespace spikecube::space {

/// Small-world wiring (Doborjeh 2018, section 3.6.3). Each pair of neurons within the radius gets
/// one synapse, in a random direction, of weight U(0, 1) / distance, with a grid step counting
/// as 10. At a channel's site, its inputs take the neuron's place: they receive nothing, and excite
/// every neighbour.
struct small_world {
    float radius = 2.5F;      ///< in grid steps
    float inhibitory = 0.2F;  ///< share of the synapses between neurons that are negative
    float gain = 1;           ///< scales the weights between neurons
    float input_gain = 2;     ///< scales the weights from inputs
    float long_range = 0;     ///< share of neurons that also reach one random, distant neuron
    /// Whether a line has an on and an off input, each with its own synapses, or a single input
    /// whose weights negative spikes reverse.
    bool on_off_inputs = true;

    SPIKECUBE_REFLECT(small_world, radius, inhibitory, gain, input_gain, long_range, on_off_inputs)

    /// A wired network for an encoder with `lines` lines per channel. Inputs are in channel order.
    [[nodiscard]] network wire(const placement& where, index lines, seed_type seed) const;

    [[nodiscard]] network wire(const context& given) const {
        return wire(given.where, given.lines(), given.seed);
    }

    void validate() const {
        require_within("small_world.radius", radius, 1, 1000);
        require_within("small_world.inhibitory", inhibitory, 0, 1);
        require_at_least("small_world.gain", gain, 0);
        require_positive("small_world.input_gain", input_gain);
        require_within("small_world.long_range", long_range, 0, 1);
    }
};

namespace detail {

class small_world_builder {
public:
    small_world_builder(const small_world& settings, network& cube, seed_type seed)
        : settings_(settings),
          cube_(cube),
          random_(seed),
          step_(grid_step(cube.neurons)),
          radius_(settings.radius * step_ * 1.0001F),  // a pair at exactly the radius is inside
          channel_at_(cube.neuron_count(), -1),
          inputs_per_channel_(cube.inputs.count() / cube.sites.count()) {
        for (index c = 0; c < cube.sites.count(); ++c) channel_at_[cube.sites[c]] = c;
    }

    void connect_neighbours() {
        const neighbours near(cube_.neurons, radius_);
        index count = 0;
        near.for_each_pair([&](unit a, unit b, float /*length*/) {
            count += is_site(a) || is_site(b) ? inputs_per_channel_ : 1;
            require(count <= network::max_synapses, "a radius of ", settings_.radius,
                    " grid steps gives more than ", network::max_synapses, " synapses");
        });
        cube_.synapses.reserve(count + cube_.neuron_count());
        near.for_each_pair([&](unit a, unit b, float length) {
            const bool reversed = is_site(b) || (!is_site(a) && random_.chance(0.5F));
            connect(reversed ? b : a, reversed ? a : b, length);
        });
    }

    /// Long-range synapses are as strong as those that span the radius.
    void connect_distant() {
        for (unit source = 0; source < cube_.neuron_count(); ++source) {
            if (is_site(source) || !random_.chance(settings_.long_range)) continue;
            const auto target = static_cast<unit>(random_.below(cube_.neuron_count()));
            if (distance(cube_.neurons.col(source), cube_.neurons.col(target)) > radius_ * 1.0001F)
                connect(source, target, radius_);
        }
    }

private:
    [[nodiscard]] bool is_site(unit n) const { return channel_at_[n] >= 0; }

    void connect(unit source, unit target, float length) {
        if (is_site(target)) return;
        const float scale = step_ / (10 * length);
        if (!is_site(source)) {
            const float sign = random_.chance(settings_.inhibitory) ? -1 : 1;
            cube_.synapses.push_back(
                {source, target, sign * settings_.gain * scale * random_.uniform()});
            return;
        }
        const index first = cube_.neuron_count() + channel_at_[source] * inputs_per_channel_;
        for (index u = first; u < first + inputs_per_channel_; ++u)
            cube_.synapses.push_back(
                {static_cast<unit>(u), target, settings_.input_gain * scale * random_.uniform()});
    }

    const small_world& settings_;
    network& cube_;
    generator random_;
    float step_;
    float radius_;
    list<index> channel_at_;
    index inputs_per_channel_;
};

}  // namespace detail

inline network small_world::wire(const placement& where, index lines, seed_type seed) const {
    validate();
    require(lines > 0 && !where.sites.empty(), "a cube needs inputs, but there are ",
            where.sites.size(), " channels of ", lines, " lines");
    where.validate();
    network cube{where.neurons, {}, {}, where.sites};
    const index channels = where.sites.count();
    const auto polarities = on_off_inputs ? list<polarity>{polarity::on, polarity::off}
                                          : list<polarity>{polarity::both};
    for (index c = 0; c < channels; ++c)
        for (index k = 0; k < lines; ++k)
            for (const polarity passes : polarities)
                cube.inputs.push_back({k * channels + c, passes, c});

    detail::small_world_builder builder(*this, cube, seed);
    builder.connect_neighbours();
    builder.connect_distant();
    return cube;
}

}  // namespace spikecube::space
