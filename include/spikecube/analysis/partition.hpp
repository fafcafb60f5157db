#pragma once

#include <algorithm>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/network.hpp>
#include <string>

namespace spikecube {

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
        validate();
    }

    void validate() const {
        require(!label.empty() && !sizes.empty(), "the clusters are empty: they are of ",
                label.size(), " neurons and ", sizes.size(), " channels");
        for (const index each : label)
            require_within("a neuron's cluster", static_cast<double>(each), no_cluster,
                           static_cast<double>(sizes.count() - 1));
    }
};

}  // namespace spikecube
