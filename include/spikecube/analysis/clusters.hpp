#pragma once

#include <algorithm>
#include <spikecube/analysis/spreading.hpp>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/formulas.hpp>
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

/// The label of a neuron that nothing has reached.
inline constexpr index no_cluster = -1;

/// One cluster per channel.
struct clusters {
    list<std::string> names;     ///< of the channels
    Eigen::MatrixXf membership;  ///< (channel, neuron): F
    list<index> label;  ///< per neuron: the channel of its largest membership, or `no_cluster`
    list<index> sizes;  ///< per channel
    /// Per neuron, from -1 to 1 (eq. 5-3 to 5-5, on absolute weights); 0 without a cluster.
    Eigen::ArrayXf silhouettes{};

    /// The mean silhouette of the neurons that have a cluster.
    [[nodiscard]] double silhouette() const {
        const index clustered = label.count() - std::ranges::count(label, no_cluster);
        const double sum =
            sum_over(silhouettes.size(), [&](index n) { return double{silhouettes[n]}; });
        return sum / static_cast<double>(std::max<index>(clustered, 1));
    }

    /// Per channel: the mean over its cluster of a value per neuron, or 0 if it is empty.
    [[nodiscard]] Eigen::ArrayXd mean_of(const Eigen::ArrayXd& per_neuron) const {
        require(per_neuron.size() == label.count(), "there are ", label.size(), " neurons, but ",
                per_neuron.size(), " values");
        Eigen::ArrayXd means = Eigen::ArrayXd::Zero(sizes.count());
        for (index n = 0; n < label.count(); ++n)
            if (label[n] != no_cluster)
                means[label[n]] += per_neuron[n] / static_cast<double>(sizes[label[n]]);
        return means;
    }

    /// The cluster of a neuron or an input.
    [[nodiscard]] index of(const network& cube, unit u) const {
        return u < cube.neuron_count() ? label[u] : cube.inputs[u - cube.neuron_count()].channel;
    }

    void require_made_from(const network& cube) const {
        require(label.count() == cube.neuron_count() && sizes.size() == cube.sites.size(),
                "these clusters are of ", label.size(), " neurons and ", sizes.size(),
                " channels, but the cube has ", cube.neuron_count(), " and ", cube.sites.size());
        cube.require_channels(names.count());
        for (const index each : label)
            require_within("a neuron's cluster", static_cast<double>(each), no_cluster,
                           static_cast<double>(sizes.count() - 1));
    }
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

/// Cohesion is the mean absolute weight between a neuron and the members of its own cluster, times
/// its membership. Separation is the same for each other cluster that it touches, averaged.
[[nodiscard]] inline Eigen::ArrayXf silhouettes_of(const network& cube, const clusters& found) {
    struct contact {
        std::int32_t cluster;
        float size;
    };
    const buckets<contact> contacts(cube.neuron_count(), [&](const auto& put) {
        for (const auto& [source, target, weight] : cube.synapses) {
            const index from = found.of(cube, source);
            const index to = found.label[target];
            if (from == no_cluster || to == no_cluster) continue;
            put(target, contact{static_cast<std::int32_t>(from), std::abs(weight)});
            if (source < cube.neuron_count())
                put(source, contact{static_cast<std::int32_t>(to), std::abs(weight)});
        }
    });
    Eigen::ArrayXf result = Eigen::ArrayXf::Zero(cube.neuron_count());
    list<float> sums(found.sizes.size());
    list<float> counts(found.sizes.size());
    for (index n = 0; n < cube.neuron_count(); ++n) {
        const index own = found.label[n];
        if (own == no_cluster) continue;
        std::ranges::fill(sums, 0.0F);
        std::ranges::fill(counts, 0.0F);
        for (const auto& [cluster, size] : contacts[n]) {
            sums[cluster] += size;
            ++counts[cluster];
        }
        const auto pull = [&](index c) {
            return sums[c] * std::max(found.membership(c, n), 0.0F) / std::max(counts[c], 1.0F);
        };
        const float cohesion = pull(own);
        sums[own] = counts[own] = 0;
        const index others = sum_over(counts.count(), [&](index c) { return counts[c] > 0; });
        const float separation =
            sum_over(sums.count(), pull) / static_cast<float>(std::max<index>(others, 1));
        if (cohesion + separation > 0)
            result[n] = (cohesion - separation) / std::max(cohesion, separation);
    }
    return result;
}

}  // namespace analysis

/// The clusters of a cube, given how much its units fired.
[[nodiscard]] inline clusters cluster(const network& cube, const list<channel>& channels,
                                      const activity& fired, const clustering& settings = {}) {
    fired.require_made_from(cube);
    analysis::clusterer once(cube, channels, settings);
    clusters found = once.update(cube.synapses, fired, 1e-7F);
    found.membership = once.membership();
    found.silhouettes = analysis::silhouettes_of(cube, found);
    return found;
}

/// The clusters of a trained model, or of a workbench, by the spikes that its samples evoke.
template <class Trained>
    requires requires(const Trained cube) { cube.activity(); }
[[nodiscard]] clusters cluster(const Trained& cube, const clustering& settings = {}) {
    return cluster(cube.anatomy(), cube.channels(), cube.activity(), settings);
}

}  // namespace spikecube
