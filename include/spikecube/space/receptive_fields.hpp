#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/reflection.hpp>
#include <spikecube/math/product.hpp>
#include <spikecube/math/whitening.hpp>
#include <spikecube/space/concept.hpp>
#include <spikecube/space/excerpts.hpp>
#include <spikecube/space/neighbours.hpp>
#include <spikecube/space/shapes.hpp>

namespace spikecube::space {

/// Where a population's neurons start to fire, and how steeply, in standard deviations of their
/// drive.
struct sensitivity {
    float slope = 1;    ///< a neuron reaches half its top rate 1 / slope above its threshold
    float lowest = 0;   ///< thresholds are uniform from here ...
    float highest = 1;  ///< ... to here

    SPIKECUBE_REFLECT(sensitivity, slope, lowest, highest)

    void validate_as(std::string_view name) const {
        require_positive(text(name, ".slope"), slope);
        require_within(text(name, ".lowest"), lowest, -100, 100);
        require_within(text(name, ".highest"), highest, -100, 100);
        require(lowest <= highest, name, ".lowest is ", lowest, ", above ", name,
                ".highest, which is ", highest);
    }
};

/// A calibrated cube. Each tile of 16 neighbouring neurons hears one band of the channels near it,
/// and each neuron weighs them through a random filter in space and time, with a time constant and
/// a threshold of its own. Gains and biases are then set from the training spikes and from the
/// neuron model's measured response, so that every neuron works in its useful range.
struct receptive_fields {
    int lines = 32;          ///< how many lines a tile hears
    float shrinkage = 0.1F;  ///< of the whitening of a tile's channels; large values turn it off
    sensitivity level{1, -1.5F, 0.5F};   ///< for neurons that hear a sustained band
    sensitivity change{3, -0.5F, 1.5F};  ///< for the others
    float radius = 2.5F;                 ///< of the synapses between neurons, in grid steps
    float senders = 0.125F;              ///< share of neurons that reach half of their neighbours
    float recurrence = 0.5F;  ///< root-sum-square weight onto a neuron, in spans of its response

    SPIKECUBE_REFLECT(receptive_fields, lines, shrinkage, level, change, radius, senders,
                      recurrence)

    [[nodiscard]] network wire(const context& given) const;

    void validate() const {
        require_within("receptive_fields.lines", lines, 1, 1024);
        require_within("receptive_fields.shrinkage", shrinkage, 0.001, 1e6);
        level.validate_as("receptive_fields.level");
        change.validate_as("receptive_fields.change");
        require_within("receptive_fields.radius", radius, 1, 1000);
        require_within("receptive_fields.senders", senders, 0, 1);
        require_at_least("receptive_fields.recurrence", recurrence, 0);
    }
};

namespace detail {

inline index longest_time_scale(const list<band>& bands) {
    index longest = 0;
    for (const band& each : bands) longest = std::max(longest, each.steps);
    return longest;
}

/// The positions of the `count` lowest costs.
inline list<index> cheapest(const list<float>& cost, index count) {
    return order_by(cost.count(), [&](index k) { return cost[k]; }, count);
}

class field_builder {
public:
    field_builder(const receptive_fields& settings, const context& given, network& cube)
        : settings_(settings),
          given_(given),
          cube_(cube),
          random_(given.seed),
          neuron_(given.measure_neuron()),
          step_(grid_step(cube.neurons)),
          training_(given.training, longest_time_scale(given.bands), random_),
          uses_(Eigen::ArrayXXf::Zero(given.channels(), given.bands.count())) {
        const index neurons = cube.neuron_count();
        cube.traits = {list<float>(neurons), list<float>(neurons), list<index>(neurons),
                       neuron_.span};
        for (index b = 0; b < given.bands.count(); ++b)
            (given.bands[b].sustained ? sustained_ : changing_).push_back(b);
    }

    /// The tiles take the bands in turn, and at least every fourth hears a sustained one.
    void connect_inputs() {
        const list<unit> order = tile_order(cube_.neurons);
        const index period = std::min<index>(changing_.count() + 1, 4);
        cube_.synapses.reserve(order.count() * (settings_.lines + 8));
        for (index tile = 0, changing = 0; tile * tile_size < order.count(); ++tile) {
            const bool sustained = tile % period == 0 && !sustained_.empty();
            const index b = sustained ? sustained_[tile / period % sustained_.count()]
                                      : changing_[changing++ % changing_.count()];
            const auto first = order.begin() + tile * tile_size;
            connect_tile({first, first + std::min(tile_size, order.end() - first)}, b);
        }
    }

    /// Weights of both signs alike, so that the cube cannot keep itself going.
    void connect_neurons() {
        list<char> sends(cube_.neuron_count());
        for (char& chosen : sends) chosen = static_cast<char>(random_.chance(settings_.senders));
        const index first = cube_.synapses.count();
        neighbours(cube_.neurons, settings_.radius * step_ * 1.0001F)
            .for_each_pair([&](unit a, unit b, float /*distance*/) {
                if (sends[a] == 0 && sends[b] == 0) return;
                if (random_.chance(0.5F)) std::swap(a, b);
                if (sends[a] != 0) cube_.synapses.push_back({a, b, random_.normal()});
                require(cube_.synapses.count() <= network::max_synapses, "a radius of ",
                        settings_.radius, " grid steps gives more than ", network::max_synapses,
                        " synapses");
            });
        const std::span recurrent(cube_.synapses.begin() + first, cube_.synapses.end());
        const float per_neuron =
            static_cast<float>(recurrent.size()) / static_cast<float>(cube_.neuron_count());
        for (synapse& s : recurrent)
            s.weight *= settings_.recurrence * neuron_.span / std::sqrt(std::max(per_neuron, 1.0F));
    }

private:
    void connect_tile(std::span<const unit> tile, index b) {
        const band& heard = given_.bands[b];
        const list<index> channels = choose_channels(tile, b);
        list<index> rows;
        for (const index k : heard.lines)
            for (const index c : channels) rows.push_back(k * given_.channels() + c);

        const Eigen::MatrixXf weights = random_filters(tile, channels, rows);
        const auto time_constant = tabulate<Eigen::ArrayXf>(tile_size, [&](index /*neuron*/) {
            return std::pow(static_cast<float>(heard.steps), random_.uniform());
        });
        const auto [mean, deviation] = training_.drive(rows, weights, time_constant);
        const auto& [slope, lowest, highest] = heard.sustained ? settings_.level : settings_.change;
        for (index i = 0; const unit n : tile) {
            const float threshold = mean[i] + deviation[i] * random_.uniform(lowest, highest);
            const float squares =
                sum_over(rows.count(), [&](index j) { return squared(weights(i, j)); });
            const bool hears = deviation[i] > 1e-3F * std::sqrt(squares);
            const float gain = hears ? slope * neuron_.span / deviation[i] : 0;
            cube_.traits.bias[n] = hears ? neuron_.rheobase - gain * threshold : 0;
            cube_.traits.time_constant[n] = time_constant[i];
            cube_.traits.population[n] = b;
            for (index j = 0; j < rows.count(); ++j)
                cube_.synapses.push_back(
                    {static_cast<unit>(cube_.neuron_count() + rows[j]), n, gain * weights(i, j)});
            ++i;
        }
    }

    /// (neuron, row): each neuron's whitened pattern over the channels, times its own weights over
    /// the band's lines.
    Eigen::MatrixXf random_filters(std::span<const unit> tile, const list<index>& channels,
                                   const list<index>& rows) {
        const index count = channels.count();
        const index lags = rows.count() / count + 1;
        const Eigen::MatrixXf whitening = math::whitening(
            training_.covariance({rows.begin(), rows.begin() + count}), settings_.shrinkage);
        const Eigen::MatrixXf spatial = math::product(random_patterns(tile, channels), whitening);
        // The lines of a changing band are differences from the present. Centred weights make their
        // sum a filter that favours no lag.
        const Eigen::MatrixXf temporal = random_.normal(tile_size, lags);
        const auto mean = tabulate<list<float>>(
            tile_size, [&](index i) { return temporal.row(i).sum() / static_cast<float>(lags); });
        return tabulate<Eigen::MatrixXf>(tile_size, rows.count(), [&](index i, index j) {
            return (temporal(i, j / count) - mean[i]) * spatial(i, j % count);
        });
    }

    /// How many grid steps a channel's site is from a point.
    [[nodiscard]] float steps_to(index channel, const point& from) const {
        return distance(cube_.neurons.col(cube_.sites[channel]), from) / step_;
    }

    /// The nearest channels. Each earlier use in the band counts as two grid steps, so that all are
    /// heard.
    list<index> choose_channels(std::span<const unit> tile, index b) {
        point centre = point::Zero();
        for (const unit n : tile)
            centre += point(cube_.neurons.col(n)) / static_cast<float>(tile.size());
        const auto cost = tabulate<list<float>>(
            given_.channels(), [&](index c) { return steps_to(c, centre) + 2 * uses_(c, b); });
        const index count = std::clamp<index>(settings_.lines / given_.bands[b].lines.count(), 1,
                                              given_.channels());
        list<index> chosen = cheapest(cost, count);
        for (const index c : chosen) ++uses_(c, b);
        return chosen;
    }

    /// (neuron, channel): normal weights on a log-uniform number of channels, the nearer the
    /// likelier.
    Eigen::MatrixXf random_patterns(std::span<const unit> tile, const list<index>& channels) {
        Eigen::MatrixXf patterns = Eigen::MatrixXf::Zero(tile_size, channels.count());
        list<float> cost(channels.size());
        for (index i = 0; const unit n : tile) {
            for (index k = 0; k < channels.count(); ++k) {
                const float gumbel = -std::log(-std::log(random_.uniform(1e-6F, 0.999999F)));
                cost[k] = steps_to(channels[k], cube_.neurons.col(n)) - gumbel;
            }
            const auto count = static_cast<index>(
                std::pow(static_cast<float>(channels.size() + 1), random_.uniform()));
            for (const index k : cheapest(cost, count)) patterns(i, k) = random_.normal();
            ++i;
        }
        return patterns;
    }

    const receptive_fields& settings_;
    const context& given_;
    network& cube_;
    generator random_;
    response neuron_;
    float step_;
    excerpts training_;
    Eigen::ArrayXXf uses_;  // (channel, band)
    list<index> sustained_;
    list<index> changing_;
};

}  // namespace detail

inline network receptive_fields::wire(const context& given) const {
    validate();
    given.where.validate();
    const index rows = given.lines() * given.channels();
    validate_bands(given.bands, given.lines());
    network cube{given.where.neurons, {}, {}, given.where.sites};
    require(cube.neuron_count() * lines <= network::max_synapses, cube.neuron_count(),
            " neurons of ", lines, " lines each have more than ", network::max_synapses,
            " synapses");
    for (index row = 0; row < rows; ++row)
        cube.inputs.push_back({row, polarity::both, row % given.channels()});
    detail::field_builder builder(*this, given, cube);
    builder.connect_inputs();
    builder.connect_neurons();
    return cube;
}

}  // namespace spikecube::space
