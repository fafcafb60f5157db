#pragma once

#include <algorithm>
#include <iomanip>
#include <ostream>
#include <spikecube/connectivity/dynamics.hpp>
#include <spikecube/math/statistics.hpp>
#include <sstream>
#include <string>

namespace spikecube::connectivity {

using mask = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;

/// Named nodes, and a value for each (source, target).
struct graph {
    list<std::string> names;
    Eigen::MatrixXd strength;  ///< the diagonal is 0

    void validate() const {
        require(strength.size() > 0 && strength.rows() == strength.cols() &&
                    (names.empty() || names.count() == strength.rows()),
                "a network cannot have ", strength.rows(), " x ", strength.cols(),
                " strengths and ", names.size(), " names");
        require_finite("a network's strengths", strength);
    }

    /// As `validate()`, but the names may not be left out.
    void require_named() const {
        validate();
        require(!names.empty(), "a network of ", strength.rows(), " nodes has no names");
    }
};

namespace detail {

/// An estimator may leave parts of its map empty, for `spikecube::estimate` to fill in.
void require_one_per_edge(const graph& network, const auto& values, std::string_view what) {
    require(values.rows() == network.strength.rows() && values.cols() == network.strength.cols(),
            "the map has ", values.rows(), " x ", values.cols(), ' ', what, " for ",
            network.strength.rows(), " channels: make it with spikecube::estimate");
}

}  // namespace detail

/// An estimated network. Every matrix is (source, target).
struct map : graph {
    Eigen::MatrixXi sign;  ///< 1 where the source raises the target, -1 where it lowers it
    Eigen::MatrixXi lag;   ///< the lag, in steps, at which it acts most; 0 if instantaneous
    Eigen::MatrixXd p;     ///< 1 where there was no test
    mask significant;      ///< at the estimator's false discovery rate
    /// Pairs that cannot be judged, because one is constant or copies the other. Their strength is
    /// 0.
    mask flagged;
    connectivity::dynamics dynamics;
    std::string settings;  ///< the estimator, with the parameters that it chose

    void store(auto& archive) {
        archive(names, strength, sign, lag, p, significant, flagged, dynamics, settings);
    }

    /// Checks that no part is missing, as some are in what an estimator's own `estimate` returns.
    void require_finished() const {
        detail::require_one_per_edge(*this, sign, "signs");
        detail::require_one_per_edge(*this, lag, "lags");
        detail::require_one_per_edge(*this, p, "p-values");
        detail::require_one_per_edge(*this, significant, "verdicts of significance");
        detail::require_one_per_edge(*this, flagged, "flags");
        require_named();
    }

    /// The strengths with their signs, which Granger's log ratios lack.
    [[nodiscard]] graph signed_graph() const {
        detail::require_one_per_edge(*this, sign, "signs");
        validate();
        Eigen::MatrixXd values(strength.rows(), strength.cols());
        vectorised(values.size(), [to = values.data(), size = strength.data(), signs = sign.data()](
                                      index e) { to[e] = std::abs(size[e]) * signs[e]; });
        return {names, std::move(values)};
    }
};

/// Calls `visit(source, target)` for each pair of different nodes.
template <class Visitor>
void for_each_edge(index nodes, const Visitor& visit) {
    for (index source = 0; source < nodes; ++source)
        for (index target = 0; target < nodes; ++target)
            if (source != target) visit(source, target);
}

/// How well the absolute strengths rank the true edges, which are not 0, above the other directed
/// pairs.
[[nodiscard]] inline double auroc(const Eigen::MatrixXd& strength, const Eigen::MatrixXd& truth) {
    require(strength.rows() == truth.rows() && strength.cols() == truth.cols(), "the truth is ",
            truth.rows(), " x ", truth.cols(), ", but the network has ", strength.rows(), " nodes");
    graph{{}, strength}.validate();
    require_finite("the true strengths", truth);
    list<double> edges;
    list<double> others;
    for_each_edge(truth.rows(), [&](index i, index j) {
        (truth(i, j) != 0 ? edges : others).push_back(std::abs(strength(i, j)));
    });
    return math::auroc(edges, others);
}

/// The significant edges, strongest first, and the flagged pairs.
inline std::ostream& operator<<(std::ostream& stream, const map& found) {
    found.require_finished();
    const index n = found.names.count();
    list<index> starts;
    list<index> ends;
    for_each_edge(n, [&](index i, index j) {
        if (!found.significant(i, j)) return;
        starts.push_back(i);
        ends.push_back(j);
    });
    int width = 0;
    for (const std::string& name : found.names)
        width = std::max(width, static_cast<int>(name.size()));
    std::ostringstream out;
    out << found.settings << '\n'
        << starts.size() << " significant edges among " << n << " channels\n";
    const auto weakness = [&](index e) { return -std::abs(found.strength(starts[e], ends[e])); };
    for (const index e : order_by(starts.count(), weakness)) {
        const index i = starts[e];
        const index j = ends[e];
        out << std::setw(width + 2) << found.names[i] << " -> " << std::left << std::setw(width)
            << found.names[j] << std::right << "  " << (found.sign(i, j) < 0 ? '-' : '+')
            << std::fixed << std::setprecision(3) << std::abs(found.strength(i, j)) << "  lag "
            << found.lag(i, j) << "  p " << std::defaultfloat << std::setprecision(2)
            << found.p(i, j) << '\n';
    }
    for_each_edge(n, [&](index i, index j) {
        if (i < j && found.flagged(i, j))
            out << "not judged: " << found.names[i] << " and " << found.names[j]
                << " (one is constant, or follows from the other)\n";
    });
    return stream << out.str();
}

}  // namespace spikecube::connectivity
