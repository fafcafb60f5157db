#pragma once

#include <cmath>
#include <limits>
#include <spikecube/baseline/field.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/reflection.hpp>

namespace spikecube::baseline {

/// The evolving clustering method (Song and Kasabov, 2001): one pass, and no set number of
/// clusters.
struct ecm {
    float max_radius = 0.5F;  ///< the papers' Dthr, in the units of the features

    SPIKECUBE_REFLECT(ecm, max_radius)

    void validate() const { require_at_least("ecm.max_radius", max_radius, 0); }

    /// Learns one more point, and returns the position of the cluster that takes it.
    index add(list<field>& clusters, const Eigen::Ref<const Eigen::VectorXf>& state) const {
        validate_point(clusters, state);
        const auto [chosen, distance] = best_for(clusters, state);
        if (chosen < 0 || distance + clusters[chosen].radius > 2 * max_radius) {
            clusters.push_back({state, 0});
            return clusters.count() - 1;
        }
        // The smallest ball that holds both the cluster and the point.
        if (auto& [centre, radius] = clusters[chosen]; distance > radius) {
            radius = (distance + radius) / 2;
            const float kept = radius / distance;
            float* const to = centre.data();
            const float* const x = state.data();
            vectorised(centre.size(), [&](index k) { to[k] = x[k] + (to[k] - x[k]) * kept; });
        }
        return chosen;
    }

    /// The clusters of some points, one per column, taken in order.
    [[nodiscard]] list<field> cluster(const Eigen::MatrixXf& states) const {
        require(states.cols() > 0, "ecm has no points to cluster");
        list<field> clusters;
        for (index i = 0; i < states.cols(); ++i) add(clusters, states.col(i));
        return clusters;
    }

private:
    void validate_point(const list<field>& clusters,
                        const Eigen::Ref<const Eigen::VectorXf>& state) const {
        validate();
        require(state.size() > 0, "ecm cannot cluster a point of 0 features");
        const float* const x = state.data();
        const float sum = vectorised_sum(state.size(), [&](index k) { return x[k]; });
        require(std::isfinite(sum), "ecm needs finite points, but one sums to ", sum);
        if (!clusters.empty())
            require(state.size() == clusters[0].centre.size(), "the point has ", state.size(),
                    " features, but the clusters have ", clusters[0].centre.size());
    }

    /// The nearest cluster that holds the point, or else the one that would be smallest with it.
    [[nodiscard]] static std::pair<index, float> best_for(
        const list<field>& clusters, const Eigen::Ref<const Eigen::VectorXf>& state) {
        std::pair<index, float> best{-1, 0};
        std::pair least{true, std::numeric_limits<float>::infinity()};
        for (index k = 0; k < clusters.count(); ++k) {
            const float distance = clusters[k].distance_to(state);
            const bool outside = distance > clusters[k].radius;
            const std::pair cost{outside, outside ? distance + clusters[k].radius : distance};
            if (cost >= least) continue;
            least = cost;
            best = {k, distance};
        }
        return best;
    }
};

}  // namespace spikecube::baseline
