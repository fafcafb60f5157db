#pragma once

#include <algorithm>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/study/cohort.hpp>

namespace spikecube::neighbourhood {

/// Whom a person's model learns from. Each list has an entry per known person.
struct choice {
    Eigen::ArrayXd distance;       ///< in static variables
    Eigen::ArrayXd weight;         ///< in the model; 0 for those who are not neighbours
    Eigen::ArrayXd correlation{};  ///< of the signals; empty if the policy does not look at them
};

template <class Policy>
concept policy = requires(const Policy settings, const cohort known, const person who) {
    { settings.choose(known, who) } -> std::same_as<choice>;
};

namespace detail {

inline void validate_neighbours(int k) { require_at_least("the number of neighbours", k, 0); }

/// The k nearest and any that tie with them; or, if k is 0, all who are no further than the mean.
inline choice nearest(const cohort& known, const person& who, int k, bool weigh_people,
                      bool weigh_variables) {
    validate_neighbours(k);
    // A variable that marks subgroups may say nothing of the label by itself. So every variable
    // keeps a weight of 0.4, the ratio from which the thesis calls one informative.
    const Eigen::ArrayXd variables = tabulate(known.importance().size(), [&](index v) {
        return 0.4 + (weigh_variables ? known.importance()[v] : 0);
    });
    const Eigen::ArrayXd distance = known.distances(who, variables);
    const double reach =
        k == 0
            ? distance.mean()
            : distance[order_by(distance.size(), [&](index i) { return distance[i]; }, k).back()];
    const double least = distance.minCoeff();
    const double span = std::max(distance.maxCoeff() - least, 1e-300);
    return {distance, tabulate(distance.size(), [&](index i) {
                const double closeness = weigh_people ? 1 - 0.9 * (distance[i] - least) / span : 1;
                return distance[i] <= reach * (1 + 1e-12) ? closeness : 0;
            })};
}

}  // namespace detail

/// The nearest people in static variables, all counting alike.
struct knn {
    int k = 0;  ///< 0 takes all who are nearer than the mean distance; too many takes everybody

    SPIKECUBE_REFLECT(knn, k)

    void validate() const { detail::validate_neighbours(k); }

    [[nodiscard]] choice choose(const cohort& known, const person& who) const {
        return detail::nearest(known, who, k, false, false);
    }
};

/// KNN in which nearer people count more.
struct wknn {
    int k = 0;  ///< as for `knn`

    SPIKECUBE_REFLECT(wknn, k)

    void validate() const { detail::validate_neighbours(k); }

    [[nodiscard]] choice choose(const cohort& known, const person& who) const {
        return detail::nearest(known, who, k, true, false);
    }
};

/// WKNN in which variables count by their signal-to-noise ratio (Doborjeh 2018, eq. 7-2).
struct wwknn {
    int k = 0;  ///< as for `knn`

    SPIKECUBE_REFLECT(wwknn, k)

    void validate() const { detail::validate_neighbours(k); }

    [[nodiscard]] choice choose(const cohort& known, const person& who) const {
        return detail::nearest(known, who, k, true, true);
    }
};

/// Those of WWKNN's neighbours whose signals also correlate with the person's at least as well as
/// the neighbours of their class do on average (Doborjeh 2018, table 7-1).
struct dwwknn {
    int k = 0;  ///< as for `knn`

    SPIKECUBE_REFLECT(dwwknn, k)

    void validate() const { detail::validate_neighbours(k); }

    [[nodiscard]] choice choose(const cohort& known, const person& who) const {
        choice found = wwknn{k}.choose(known, who);
        found.correlation = known.correlations(who.signal);
        for (list<index>& members : known.data().targets.members_by_class()) {
            std::erase_if(members, [&](index i) { return found.weight[i] == 0; });
            double mean = 0;
            for (const index i : members)
                mean += found.correlation[i] / static_cast<double>(members.size());
            for (const index i : members)
                if (found.correlation[i] < mean - 1e-12) found.weight[i] = 0;
        }
        return found;
    }
};

}  // namespace spikecube::neighbourhood
