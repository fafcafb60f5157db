#pragma once

#include <spikecube/connectivity/estimate.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/testing/promises.hpp>

namespace spikecube::testing {

namespace detail {

/// Two trials of three channels, of which one drives another. It does so at once and over several
/// lags, and is skewed, so that every kind of estimator has something to go by.
inline dataset one_edge(index source, index target, seed_type seed = 1) {
    generator random(seed);
    dataset made;
    for (const index steps : {300, 260}) {
        series& x = made.samples.emplace_back(random.normal(3, steps));
        x.row(source) = x.row(source).array().square() - 1;
        for (index t = 0; t < steps; ++t)
            for (index lag = 0; lag <= std::min<index>(t, 6); ++lag)
                x(target, t) += (lag <= 1 ? 0.6F : 0.25F) * x(source, t - lag);
    }
    return made;
}

using estimating = std::function<connectivity::map(const dataset&, int threads)>;

inline void require_edge_found(const estimating& run, index source, index target) {
    const Eigen::MatrixXd sizes = run(one_edge(source, target), 1).strength.cwiseAbs();
    index from = 0;
    index to = 0;
    const double most = sizes.maxCoeff(&from, &to);
    require(most > 0 && sizes(source, target) >= most * (1 - 1e-6), "channel ", source + 1,
            " drives channel ", target + 1, " with a strength of ", sizes(source, target),
            ", but the strongest edge is from ", from + 1, " to ", to + 1, ", with ", most);
}

inline void check_estimates(verdict& found, const estimating& run) {
    const auto behaviour_of = [&](index i, int threads) {
        const connectivity::map made = run(one_edge(0, 1, derive(1, i)), threads);
        Eigen::MatrixXd both(3, 6);
        both << made.strength, made.p;
        return behaviour{both, "source", "column of [strength, p]"};
    };
    if (!found.check("it gives finite strengths and p-values for each pair of channels",
                     [&] { behaviour_of(0, 1); }))
        return;
    found.check("it finds a plain edge, at (source, target)", [&] {
        require_edge_found(run, 0, 1);
        require_edge_found(run, 2, 0);
    });
    found.check("it takes a flat channel, and a copy of another", [&] {
        dataset odd = one_edge(0, 1);
        for (series& x : odd.samples) x.row(2).setOnes();
        run(odd, 1);
        for (series& x : odd.samples) x.row(2) = x.row(0);
        run(odd, 1);
    });
    found.check("the number of threads does not change its results",
                [&] { behaviour_of(0, 1).require_same(behaviour_of(0, 3), "on 3 threads"); });
    check_pure(found, [&](index i) { return behaviour_of(i, 1); });
}

}  // namespace detail

/// Tries a connectivity estimator on all that `estimate` and its users rely on. It is run about
/// 30 times, on 560 steps of 3 channels.
template <connectivity::estimator Estimator>
verdict check_estimator(const Estimator& settings) {
    verdict found = detail::check_settings(settings);
    if (found)
        detail::check_estimates(found, [&](const dataset& trials, int threads) {
            return estimate(settings, trials, execution{.threads = threads});
        });
    return found;
}

}  // namespace spikecube::testing
