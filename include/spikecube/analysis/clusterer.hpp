#pragma once

#include <algorithm>
#include <spikecube/analysis/partition.hpp>
#include <spikecube/analysis/spreading.hpp>
#include <spikecube/core/channel.hpp>
#include <spikecube/core/reflection.hpp>

namespace spikecube {

/// Spreading-activation clustering (Doborjeh 2018, chapter 5): each neuron joins the channel from
/// which most activity reaches it.
struct clustering {
    /// How much of what reaches a neuron spreads on. 0 takes the thesis's 0.99; or 0.5 for
    /// receptive fields, which join the cube so tightly that at 0.99 the busiest channel would
    /// claim most of it.
    float alpha = 0;
    analysis::affinity affinity = analysis::affinity::automatic;

    SPIKECUBE_REFLECT(clustering, alpha, affinity)

    void validate() const { require_within("clustering.alpha", alpha, 0, 0.9999); }
};

namespace analysis {

/// Memberships are held for every neuron and channel.
inline constexpr index max_memberships = 1'000'000'000;

/// Clusters one cube again and again, as its weights and spike counts change.
class clusterer {
public:
    clusterer(const network& cube, const list<channel>& channels, const clustering& settings)
        : graph_(graph_of(cube, channels, settings)), solver_(graph_, alpha_for(cube, settings)) {
        found_.names = channel_names(channels);
        found_.label = list<index>(cube.neuron_count(), no_cluster);
        found_.sizes.resize(channels.size());
    }
    clusterer(const clusterer&) = delete;
    clusterer& operator=(const clusterer&) = delete;

    /// Without `membership` and `silhouettes`.
    [[nodiscard]] const clusters& latest() const { return found_; }
    /// Per channel: the sum of its own neurons' memberships.
    [[nodiscard]] const Eigen::ArrayXf& own_membership() const { return own_; }

    /// Memberships come within a few times the tolerance.
    const clusters& update(const list<synapse>& synapses, const activity& fired, float tolerance) {
        graph_.weigh(synapses, fired);
        solver_.solve(tolerance);
        std::ranges::fill(found_.sizes, 0);
        own_ = Eigen::ArrayXf::Zero(graph_.channels());
        for (index n = 0; n < graph_.neurons(); ++n) {
            const auto [channel, most] = solver_.strongest(n);
            found_.label[n] = most > 0 ? channel : no_cluster;
            found_.sizes[channel] += static_cast<index>(most > 0);
            own_[channel] += most;
        }
        return found_;
    }

    [[nodiscard]] Eigen::MatrixXf membership() const {
        Eigen::MatrixXf all(graph_.channels(), graph_.neurons());
        for (index n = 0; n < all.cols(); ++n) solver_.memberships(n, &all(0, n));
        return all;
    }

private:
    static float alpha_for(const network& cube, const clustering& settings) {
        const float usual = cube.traits.time_constant.empty() ? 0.99F : 0.5F;
        return settings.alpha > 0 ? settings.alpha : usual;
    }

    static affinity_graph graph_of(const network& cube, const list<channel>& channels,
                                   const clustering& settings) {
        settings.validate();
        cube.validate();
        require(!channels.empty(), "there are no channels");
        cube.require_channels(channels.count());
        require(cube.neuron_count() * channels.count() <= max_memberships, cube.neuron_count(),
                " neurons and ", channels.size(), " channels have more than ", max_memberships,
                " memberships");
        return {cube, settings.affinity};
    }

    affinity_graph graph_;
    spreading solver_;
    clusters found_;
    Eigen::ArrayXf own_;
};

}  // namespace analysis

}  // namespace spikecube
