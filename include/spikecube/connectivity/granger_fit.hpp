#pragma once

#include <algorithm>
#include <optional>
#include <spikecube/connectivity/lagged_products.hpp>
#include <spikecube/connectivity/regression.hpp>
#include <spikecube/math/cholesky.hpp>
#include <spikecube/math/statistics.hpp>

namespace spikecube::connectivity::detail {

/// The regressions of each channel with and without each source, at one order.
class granger_fit {
public:
    granger_fit(const scaled_trials& data, index order, bool conditional)
        : sums_(data, order),
          centred_(sums_.centred()),
          n_(data.channels()),
          ratio_(Eigen::MatrixXd::Zero(n_, n_)),
          fitted_(filled<Eigen::MatrixXi>(n_, 0)),
          weights_(Eigen::MatrixXd::Zero(n_, n_ * order)) {
        if (conditional) {
            if (const auto whole = usable(centred_, n_))
                record(*whole, indices(n_));
            else
                fit_around_dependences();
        } else {
            for (index j = 0; j < n_; ++j)
                for (index i = 0; i < j; ++i)
                    if (const auto pair = fit_of({i, j})) record(*pair, {i, j});
        }
    }

    [[nodiscard]] Eigen::MatrixXd strengths() const {
        return tabulate(n_, n_, [&](index i, index j) { return std::log1p(ratio_(i, j)); });
    }

    [[nodiscard]] map result(const scaled_trials& data, bool conditional) const {
        const index order = sums_.order();
        map found;
        found.strength = strengths();
        found.sign = found.lag = filled<Eigen::MatrixXi>(n_, 0);
        found.p = filled<Eigen::MatrixXd>(n_, 1);
        found.flagged =
            tabulate<mask>(n_, n_, [&](index i, index j) { return fitted_(i, j) == 0; });
        for_each_edge(n_, [&](index i, index j) {
            if (fitted_(i, j) == 0) return;
            const auto freedom = static_cast<double>(sums_.steps() - fitted_(i, j) * order - 1);
            found.p(i, j) = math::f_tail(ratio_(i, j) * freedom / static_cast<double>(order),
                                         static_cast<double>(order), freedom);
            const auto weight_at = [&](index lag) { return weights_(j, sums_.at(i, lag)); };
            const index lag =
                1 + best_by(order, [&](index l) { return std::abs(weight_at(l + 1)); });
            found.lag(i, j) = static_cast<int>(lag);
            found.sign(i, j) = weight_at(lag) < 0 ? -1 : 1;
        });
        found.dynamics = predictor(data, conditional);
        return found;
    }

private:
    /// A fit in which no variable of the past, and no target, follows exactly from the rest.
    static std::optional<regression> usable(const Eigen::MatrixXd& centred, index channels) {
        auto fit = regression::fit(centred, channels);
        for (index j = 0, v = centred.rows() - channels; fit && j < channels; ++j, ++v)
            if (!(fit->residuals()[j] > math::singular * centred(v, v))) fit.reset();
        return fit;
    }

    [[nodiscard]] Eigen::MatrixXd products_of(const list<index>& members) const {
        list<index> variables;
        for (index lag = sums_.order(); lag >= 0; --lag)
            for (const index c : members) variables.push_back(sums_.at(c, lag));
        return tabulate(variables.count(), variables.count(),
                        [&](index a, index b) { return centred_(variables[a], variables[b]); });
    }

    [[nodiscard]] std::optional<regression> fit_of(const list<index>& members) const {
        return usable(products_of(members), members.count());
    }

    /// Takes the results for those pairs of the members that have none yet.
    void record(const regression& fit, const list<index>& members) {
        const Eigen::ArrayXXd losses = fit.losses();
        for (index b = 0; b < members.count(); ++b)
            for (index a = 0; a < members.count(); ++a) {
                const index i = members[a];
                const index j = members[b];
                if (fitted_(i, j) != 0) continue;
                fitted_(i, j) = static_cast<int>(members.size());
                ratio_(i, j) = i == j ? 0 : losses(a, b) / fit.residuals()[b];
                for (index k = 0; k < sums_.order(); ++k)
                    weights_(j, k * n_ + i) = fit.weights()(b, k * members.count() + a);
            }
    }

    /// Adds to the members as many of the candidates as can be fitted with them, preferring the
    /// first.
    void admit(list<index>& members, std::span<const index> candidates) const {
        list<index> all = members;
        all.insert(all.end(), candidates.begin(), candidates.end());
        if (candidates.empty() || fit_of(all)) {
            members = std::move(all);
        } else if (candidates.size() > 1) {
            admit(members, candidates.first(candidates.size() / 2));
            admit(members, candidates.subspan(candidates.size() / 2));
        }
    }

    /// Some channels follow from others, as copies do, or the last under an average reference. Each
    /// pair is then conditioned on as many of the rest as keeps the fit regular.
    void fit_around_dependences() {
        for (index j = 0; j < n_; ++j)
            for (index i = 0; i < j; ++i) {
                if (fitted_(i, j) != 0 || !fit_of({i, j})) continue;
                const auto partners = [&](index c) {
                    return sum_over(n_, [&](index other) { return fitted_(other, c) != 0; });
                };
                list<index> rest;
                for (const index c : order_by(n_, partners))
                    if (c != i && c != j) rest.push_back(c);
                list<index> members{i, j};
                admit(members, rest);
                record(*fit_of(members), members);
            }
    }

    /// The conditional model; or, for pairwise causality, each target with its strongest source.
    [[nodiscard]] dynamics predictor(const scaled_trials& data, bool conditional) const {
        dynamics model = data.blank(sums_.order());
        const Eigen::VectorXd means = sums_.means();
        list<index> members;
        std::optional<regression> fit;
        for (index j = 0; j < n_; ++j) {
            if (!conditional || std::ranges::count(members, j) == 0) {
                members.clear();
                list<index> candidates = order_by(
                    n_, [&](index c) { return c == j ? -HUGE_VAL : -ratio_(c, j); },
                    conditional ? n_ : 2);
                admit(members, candidates);
                if (members.empty() || members[0] != j)
                    members = {j};  // it follows from its own past
                fit = regression::fit(products_of(members), members.count());
            }
            model.bias[j] = means[sums_.at(j, 0)];
            const index own = std::ranges::find(members, j) - members.begin();
            for (index v = 0; fit && v < fit->weights().cols(); ++v) {
                const index source = members[v % members.count()];
                const index lag = sums_.order() - v / members.count();
                model.by_lag[lag](source, j) = fit->weights()(own, v);
                model.bias[j] -= fit->weights()(own, v) * means[sums_.at(source, lag)];
            }
        }
        return model;
    }

    lagged_products sums_;
    Eigen::MatrixXd centred_;
    index n_;
    Eigen::MatrixXd ratio_;    // the rise in RSS, relative to it
    Eigen::MatrixXi fitted_;   // how many channels were in the pair's fit; 0 if there is none
    Eigen::MatrixXd weights_;  // (target, variable of the past)
};

}  // namespace spikecube::connectivity::detail
