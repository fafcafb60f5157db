#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <spikecube/connectivity/trials.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/signal/autoregression.hpp>

namespace spikecube::connectivity {

/// Makes trials in which each channel keeps its spectrum, and no channel depends on another: each
/// runs its own autoregression on its own residuals, drawn at random.
class surrogate_maker {
public:
    explicit surrogate_maker(const series_refs& trials)
        : trials_(trials), sources_(channels_of(trials)) {
        const index most = std::min<index>(longest_of(trials) / 4, 20);
        for (index c = 0; c < sources_.count(); ++c) {
            source& own = sources_[c];
            const signal::autoregression fit = signal::burg(trials, c, most);
            const index order = fit.coefficients.size();
            own.mean = fit.mean;
            own.weights = tabulate(order, [&](index k) { return fit.coefficients[order - 1 - k]; });
            for (const series& x : trials) {
                const Eigen::ArrayXd values = tabulate(
                    x.cols(), [&](index t) { return static_cast<double>(x(c, t)) - fit.mean; });
                for (index t = order; t < x.cols(); ++t)
                    own.residuals.push_back(
                        values[t] - detail::dot(own.weights.data(), &values[t - order], order));
            }
        }
    }

    [[nodiscard]] list<series> operator()(seed_type seed) const {
        generator random(seed);
        list<series> made(trials_.begin(), trials_.end());
        for (index c = 0; c < sources_.count(); ++c)
            for (series& x : made) run(x, c, random);
        return made;
    }

private:
    struct source {
        double mean = 0;
        Eigen::ArrayXd weights;  // with the longest lag first
        list<double> residuals;
    };

    /// Replaces a channel. It starts from a stretch of the real one, chosen at random.
    void run(series& x, index c, generator& random) const {
        const auto& [mean, weights, residuals] = sources_[c];
        const index order = weights.size();
        Eigen::ArrayXd values = Eigen::ArrayXd::Zero(order + x.cols());
        if (const series& donor = trials_[random.below(trials_.count())]; donor.cols() >= order) {
            const index first = random.below(donor.cols() - order + 1);
            for (index t = 0; t < order; ++t)
                values[t] = static_cast<double>(donor(c, first + t)) - mean;
        }
        for (index t = 0; t < x.cols(); ++t) {
            values[order + t] = detail::dot(weights.data(), &values[t], order) +
                                residuals[random.below(residuals.count())];
            x(c, t) = static_cast<float>(values[order + t] + mean);
        }
    }

    series_refs trials_;
    list<source> sources_;
};

inline constexpr int max_surrogates = 100'000;

/// Per (source, target): how strongly some trials suggest an edge, on one scale for all pairs.
using evidence_function = std::function<Eigen::MatrixXd(const series_refs&)>;

/// The p-value of each edge's evidence, against that of all edges in `count` surrogates. Pooling
/// the edges resolves the small p-values that false-discovery control needs. Flagged pairs stay
/// out of the pool, as does evidence that is NaN; `flagged` may be empty if there are none.
[[nodiscard]] inline Eigen::MatrixXd surrogate_p_values(const series_refs& trials,
                                                        const evidence_function& evidence,
                                                        const mask& flagged, int count,
                                                        seed_type seed, const executor& threads) {
    const index n = channels_of(trials);
    require_within("the number of surrogates", count, 0, max_surrogates);
    require(flagged.size() == 0 || (flagged.rows() == n && flagged.cols() == n), "there are ",
            flagged.rows(), " x ", flagged.cols(), " flags for ", n, " channels");
    auto p = detail::filled<Eigen::MatrixXd>(n, 1);
    if (count == 0) return p;
    validate_trials(trials);
    const surrogate_maker make(trials);
    const auto all = threads.map(count + 1, [&](index k) {
        if (k == 0) return evidence(trials);
        const list<series> made = make(derive(seed, k));
        return evidence({made.begin(), made.end()});
    });
    for (const Eigen::MatrixXd& each : all)
        require(each.rows() == n && each.cols() == n, "the evidence is ", each.rows(), " x ",
                each.cols(), " for ", n, " channels");
    list<double> pool;
    for (index k = 1; k <= count; ++k)
        for_each_edge(n, [&](index i, index j) {
            const bool judged = flagged.size() == 0 || !flagged(i, j);
            if (judged && !std::isnan(all[k](i, j))) pool.push_back(all[k](i, j));
        });
    std::ranges::sort(pool);
    // The real edges belong to the pool too, which makes the test of the strongest exact.
    const double total = static_cast<double>(pool.size()) * (count + 1) / count;
    for_each_edge(n, [&](index i, index j) {
        const auto as_strong =
            static_cast<double>(pool.end() - std::ranges::lower_bound(pool, all[0](i, j)));
        if (all[0](i, j) > 0) p(i, j) = std::min((as_strong + 1) / total, 1.0);
    });
    return p;
}

inline void validate_significance(std::string_view name, int surrogates, double level) {
    require_within(text(name, ".surrogates"), surrogates, 0, max_surrogates);
    require_within(text(name, ".level"), level, 0, 1);
}

}  // namespace spikecube::connectivity
