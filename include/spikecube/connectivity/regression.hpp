#pragma once

#include <optional>
#include <spikecube/connectivity/vectors.hpp>
#include <spikecube/math/cholesky.hpp>

namespace spikecube::connectivity {

/// The least-squares fit of each of some channels to the past of them all.
class regression {
public:
    /// From centred products of the channels at `order` lags and the present, in time order. Empty
    /// if the past is linearly dependent.
    [[nodiscard]] static std::optional<regression> fit(const Eigen::MatrixXd& centred,
                                                       index channels) {
        Eigen::MatrixXd stack = math::stacked_on_identity(centred, centred.rows() - channels);
        if (!math::factorise(stack, true)) return std::nullopt;
        return regression(centred, channels, std::move(stack));
    }

    /// (target, variable of the past)
    [[nodiscard]] const Eigen::MatrixXd& weights() const { return weights_; }
    /// Per target: the residual sum of squares.
    [[nodiscard]] const Eigen::ArrayXd& residuals() const { return residuals_; }

    /// (source, target): how much the residual sum of squares would rise without the source. This
    /// is w' P^-1 w, for the source's weights w and its block P of the past's precision matrix.
    [[nodiscard]] Eigen::ArrayXXd losses() const {
        const index n = weights_.rows();
        const index order = weights_.cols() / n;
        const index past = weights_.cols();
        // P = root root', and this is the root's column k at one lag of every source.
        const auto root = [&](index lag, index k) { return &stack_(past + n + lag * n, k); };
        // Cholesky's method on every source's block at once. Its diagonal is kept inverted.
        Eigen::MatrixXd blocks = Eigen::MatrixXd::Zero(n, order * order);
        const auto element = [&](index a, index b) { return &blocks(0, a * order + b); };
        Eigen::MatrixXd whitened = weights_.transpose();
        Eigen::ArrayXXd total = Eigen::ArrayXXd::Zero(n, n);
        for (index a = 0; a < order; ++a) {
            for (index b = 0; b <= a; ++b) {
                for (index k = a * n; k < past; ++k)
                    detail::add_scaled(element(a, b), 1, root(a, k), root(b, k), n);
                for (index k = 0; k < b; ++k)
                    detail::add_scaled(element(a, b), -1, element(a, k), element(b, k), n);
                if (b < a) detail::multiply(element(a, b), element(b, b), n);
            }
            for (double& pivot : span_of(blocks, a * order + a)) pivot = 1 / std::sqrt(pivot);
            for (index j = 0; j < n; ++j) {
                double* const own = &whitened(a * n, j);
                for (index b = 0; b < a; ++b)
                    detail::add_scaled(own, -1, &whitened(b * n, j), element(a, b), n);
                detail::multiply(own, element(a, a), n);
                detail::add_scaled(&total(0, j), 1, own, own, n);
            }
        }
        return total;
    }

private:
    regression(const Eigen::MatrixXd& centred, index channels, Eigen::MatrixXd stack)
        : stack_(std::move(stack)) {
        const index past = stack_.cols();
        weights_ = math::product(stack_.middleRows(past, channels), stack_.bottomRows(past));
        residuals_ = tabulate(channels, [&](index j) { return centred(past + j, past + j); });
        for (index v = 0; v < past; ++v) {
            const double* const explained = &stack_(past, v);
            detail::add_scaled(residuals_.data(), -1, explained, explained, channels);
        }
    }

    Eigen::MatrixXd stack_;  // as `math::factorise` leaves it
    Eigen::MatrixXd weights_;
    Eigen::ArrayXd residuals_;
};

}  // namespace spikecube::connectivity
