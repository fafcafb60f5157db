#pragma once

#include <algorithm>
#include <functional>
#include <spikecube/connectivity/concept.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/signal/autoregression.hpp>

namespace spikecube::connectivity {

/// Makes trials in which each channel keeps its spectrum, and no channel depends on another: each
/// runs its own autoregression on its own residuals, drawn at random.
class surrogate_maker {
public:
    explicit surrogate_maker(const series_refs& trials) : trials_(trials) {
        const index longest = longest_of(trials);
        for (index c = 0; c < channels_of(trials); ++c) {
            source& own = sources_.emplace_back(
                source{signal::burg(trials, c, std::min<index>(longest / 4, 20)), {}});
            const index order = own.fit.coefficients.size();
            own.fit.coefficients.reverseInPlace();
            for (const series& x : trials) {
                const Eigen::VectorXd values = x.row(c).cast<double>().array() - own.fit.mean;
                for (index t = order; t < x.cols(); ++t)
                    own.residuals.push_back(
                        values[t] - own.fit.coefficients.dot(values.segment(t - order, order)));
            }
        }
    }

    [[nodiscard]] list<series> operator()(seed_type seed) const {
        generator random(seed);
        list<series> made(trials_.begin(), trials_.end());
        for (index c = 0; c < sources_.count(); ++c)
            for (series& x : made) x.row(c) = run(c, x.cols(), random).cast<float>();
        return made;
    }

private:
    struct source {
        signal::autoregression fit;  // with the longest lag first
        list<double> residuals;
    };

    /// It starts from a stretch of the real channel, chosen at random.
    [[nodiscard]] Eigen::VectorXd run(index c, index steps, generator& random) const {
        const auto& [fit, residuals] = sources_[c];
        const index order = fit.coefficients.size();
        Eigen::VectorXd values = Eigen::VectorXd::Zero(order + steps);
        if (const series& donor = trials_[random.below(trials_.count())]; donor.cols() >= order)
            values.head(order) = donor.row(c)
                                     .segment(random.below(donor.cols() - order + 1), order)
                                     .cast<double>()
                                     .array() -
                                 fit.mean;
        for (index t = 0; t < steps; ++t)
            values[order + t] = fit.coefficients.dot(values.segment(t, order)) +
                                residuals[random.below(residuals.count())];
        return values.tail(steps).array() + fit.mean;
    }

    series_refs trials_;
    list<source> sources_;
};

/// Per (source, target): how strongly some trials suggest an edge, on one scale for all pairs.
using evidence_function = std::function<Eigen::MatrixXd(const series_refs&)>;

/// The p-value of each edge's evidence, against that of all edges in `count` surrogates. Pooling
/// the edges resolves the small p-values that false-discovery control needs.
[[nodiscard]] inline Eigen::MatrixXd surrogate_p_values(const series_refs& trials,
                                                        const evidence_function& evidence,
                                                        const mask& flagged, int count,
                                                        seed_type seed, const executor& threads) {
    const index n = channels_of(trials);
    Eigen::MatrixXd p = Eigen::MatrixXd::Ones(n, n);
    if (count == 0) return p;
    const surrogate_maker make(trials);
    const auto all = threads.map(count + 1, [&](index k) {
        if (k == 0) return evidence(trials);
        const list<series> made = make(derive(seed, k));
        return evidence({made.begin(), made.end()});
    });
    list<double> pool;
    for (const Eigen::MatrixXd& each : std::span(all).subspan(1))
        for_each_edge(n, [&](index i, index j) {
            if (!flagged(i, j)) pool.push_back(each(i, j));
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
    require_within(text(name, ".surrogates"), surrogates, 0, 100'000);
    require_within(text(name, ".level"), level, 0, 1);
}

}  // namespace spikecube::connectivity
