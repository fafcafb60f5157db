#pragma once

#include <algorithm>
#include <spikecube/connectivity/bilinear.hpp>
#include <spikecube/connectivity/lagged_products.hpp>

namespace spikecube::connectivity {

/// Chooses a map's order, penalty and steepness by its error on held-out steps: the steps are cut
/// into 5 runs, and each is predicted from the rest. To work on sums of products, it treats tanh as
/// linear.
class form_search {
public:
    form_search(const scaled_trials& data, index most_order, bool own_gains,
                const executor& threads)
        : own_gains_(own_gains),
          threads_(threads.nested()),
          runs_(parts, lagged_products(data.channels(), most_order)),
          all_(runs_[0]) {
        index total = 0;
        for (const Eigen::MatrixXd& x : data.trials)
            total += std::max<index>(x.cols() - most_order, 0);
        threads_.for_each(parts, [&](index r) {
            for (index passed = 0; const Eigen::MatrixXd& x : data.trials) {
                const index steps = std::max<index>(x.cols() - most_order, 0);
                const index from = std::clamp<index>(r * total / parts - passed, 0, steps);
                const index to = std::clamp<index>((r + 1) * total / parts - passed, 0, steps);
                if (to > from) runs_[r].add(x.middleCols(from, to - from + most_order));
                passed += steps;
            }
            runs_[r].finish();
        });
        for (const lagged_products& run : runs_) all_.merge(run);
    }

    /// Order and penalty are searched together at the last steepness; then the steepness. Penalties
    /// are to be listed from the largest.
    [[nodiscard]] fuzzy_form best(const list<index>& orders, const list<double>& penalties,
                                  const list<double>& steepnesses) const {
        const index per_order = penalties.count();
        const fuzzy_form chosen =
            best_of(tabulate<list<fuzzy_form>>(orders.count() * per_order, [&](index f) {
                return fuzzy_form{orders[f / per_order], steepnesses.back(),
                                  penalties[f % per_order], own_gains_};
            }));
        return best_of(tabulate<list<fuzzy_form>>(steepnesses.count(), [&](index f) {
            return fuzzy_form{chosen.order, steepnesses[f], chosen.penalty, own_gains_};
        }));
    }

private:
    static constexpr index parts = 5;

    /// By the mean over the channels of the log error. Few held-out steps tell little, so each
    /// further lag must gain a margin that shrinks with their number, as in BIC. The first form
    /// wins a near tie.
    [[nodiscard]] fuzzy_form best_of(const list<fuzzy_form>& forms) const {
        if (forms.size() == 1) return forms[0];
        const index n = all_.channels();
        Eigen::MatrixXd errors = Eigen::MatrixXd::Zero(n, forms.count());
        for (const lagged_products& run : runs_) add_errors(run, forms, errors);
        const auto steps = static_cast<double>(all_.steps());
        const Eigen::ArrayXd loss = tabulate(forms.count(), [&](index f) {
            const double logs =
                sum_over(n, [&](index j) { return std::log(std::max(errors(j, f), 1e-300)); });
            return logs / static_cast<double>(n) +
                   static_cast<double>(forms[f].order) * std::log(steps) / steps;
        });
        const index best = best_by(forms.count(), [&](index f) { return -loss[f]; });
        index first = 0;
        while (loss[first] > loss[best] + 1e-4) ++first;
        return forms[first];
    }

    /// `errors` is (target, form).
    void add_errors(const lagged_products& held_out, const list<fuzzy_form>& forms,
                    Eigen::MatrixXd& errors) const {
        lagged_products rest = all_;
        rest.merge(held_out, -1);
        const Eigen::MatrixXd train = rest.centred();
        const Eigen::MatrixXd test = held_out.about(rest.means());
        const index n = all_.channels();
        const index present = all_.at(0, 0);
        for (index first = 0, last = 0; first < forms.count(); first = last) {
            const index order = forms[first].order;
            while (last < forms.count() && forms[last].order == order) ++last;
            const index from = all_.at(0, order);
            const index size = n * order;
            const bilinear_fit::products past = train.block(from, from, size, size);
            const Eigen::MatrixXd cross = train.block(from, present, size, n);
            fuzzy_weights map(n, order);
            list<Eigen::MatrixXd> coefficients(last - first, Eigen::MatrixXd(n, size));
            threads_.for_each(n, [&](index j) {
                bilinear_fit fit(past, rest.steps(), j, forms[first]);
                fit.aim_at(cross.col(j), train(present + j, present + j));
                for (index f = first; f < last; ++f) {  // each starts from the last one's solution
                    fit.descend(map, forms[f], f == first ? 4 : 2);
                    coefficients[f - first].row(j) = map.coefficients(j);
                }
            });
            for (index f = first; f < last; ++f)
                add_squared_errors(&errors(0, f), coefficients[f - first], test);
        }
    }

    /// y'y - 2 b'X'y + b'X'X b, for each target's row b of `beta`. The past X and the present y are
    /// the last variables of `products`.
    static void add_squared_errors(double* errors, const Eigen::MatrixXd& beta,
                                   const Eigen::MatrixXd& products) {
        const index n = beta.rows();
        const index size = beta.cols();
        const index present = products.rows() - n;
        const index from = present - size;
        Eigen::MatrixXd misfit = math::product(beta, products.block(from, from, size, size));
        detail::add_scaled(misfit, -2, {&products(present, from), products.rows()});
        for (index j = 0; j < n; ++j) errors[j] += products(present + j, present + j);
        for (index v = 0; v < size; ++v)
            detail::add_scaled(errors, 1, &misfit(0, v), &beta(0, v), n);
    }

    bool own_gains_;
    executor threads_;
    list<lagged_products> runs_;
    lagged_products all_;
};

}  // namespace spikecube::connectivity
