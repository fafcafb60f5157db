#pragma once

#include <spikecube/connectivity/trials.hpp>
#include <spikecube/connectivity/vectors.hpp>
#include <spikecube/math/cholesky.hpp>

namespace spikecube::connectivity {

/// Sums of products of all channels at all lags up to an order: all that a linear model needs to
/// know of the data. Variables are in time order, so that the present comes last.
class lagged_products {
public:
    lagged_products(index channels, index order)
        : channels_(channels),
          order_(order),
          sums_(Eigen::VectorXd::Zero(size())),
          products_(Eigen::MatrixXd::Zero(size(), size())) {}

    /// Of whole trials. No lag crosses from one to the next.
    lagged_products(const scaled_trials& data, index order)
        : lagged_products(data.channels(), order) {
        for (const Eigen::MatrixXd& trial : data.trials) add(trial);
        finish();
    }

    [[nodiscard]] index channels() const { return channels_; }
    [[nodiscard]] index order() const { return order_; }
    [[nodiscard]] index size() const { return channels_ * (order_ + 1); }
    [[nodiscard]] index steps() const { return steps_; }
    /// The position of a channel at a lag.
    [[nodiscard]] index at(index channel, index lag) const {
        return (order_ - lag) * channels_ + channel;
    }

    /// Adds each step of a stretch that has `order` steps before it. Call `finish` after the last.
    ///
    /// Only products with the present are summed over time. Two variables that are both one step
    /// earlier have the same sum, but for a term at each end; so until `finish`, their place holds
    /// just those terms.
    void add(const Eigen::Ref<const Eigen::MatrixXd>& stretch) {
        const index steps = stretch.cols() - order_;
        if (steps <= 0) return;
        steps_ += steps;
        const index past = channels_ * order_;
        const double* const head = stretch.data();
        const double* const tail = head + steps * channels_;
        math::add_product({&products_(0, past), size()}, {head, channels_},
                          {head + past, channels_}, size(), channels_, steps);
        const auto add_end = [&](const double* end, double sign) {
            for (index first = 0; first < past; first += channels_)
                math::add_product({&products_(0, first), size()}, {end, 0}, {end + first, 0},
                                  first + channels_, channels_, 1, sign);
            detail::add_scaled(sums_.data(), sign, end, past);
        };
        add_end(head, 1);
        add_end(tail, -1);
        detail::add_columns(&sums_[past], head + past, channels_, steps);
    }

    void finish() {
        const index n = channels_;
        for (index first = n * (order_ - 1); first >= 0; first -= n) {
            detail::add_scaled(&sums_[first], 1, &sums_[first + n], n);
            for (index j = first; j < first + n; ++j)
                detail::add_scaled(&products_(0, j), 1, &products_(n, j + n), first + n);
        }
        const index all = size();
        double* const product = products_.data();
        for (index first = n; first < all; first += n)  // the blocks below the diagonal
            for (index j = 0; j < first; ++j)
                for (index i = first; i < first + n; ++i)
                    product[i + j * all] = product[j + i * all];
    }

    /// Adds, or with a sign of -1 removes, the steps of other finished sums.
    void merge(const lagged_products& other, index sign = 1) {
        steps_ += sign * other.steps_;
        detail::add_scaled(sums_.data(), static_cast<double>(sign), other.sums_.data(), size());
        detail::add_scaled(products_.data(), static_cast<double>(sign), other.products_.data(),
                           products_.size());
    }

    [[nodiscard]] Eigen::VectorXd means() const {
        return tabulate<Eigen::VectorXd>(
            size(), [&](index v) { return sums_[v] / static_cast<double>(steps_); });
    }

    /// The sums of products of deviations from the given values.
    [[nodiscard]] Eigen::MatrixXd about(const Eigen::VectorXd& centre) const {
        Eigen::MatrixXd result = products_;
        for (index j = 0; j < size(); ++j) {
            const double rest = sums_[j] - static_cast<double>(steps_) * centre[j];
            detail::add_scaled(&result(0, j), -centre[j], sums_.data(), size());
            detail::add_scaled(&result(0, j), -rest, centre.data(), size());
        }
        return result;
    }

    [[nodiscard]] Eigen::MatrixXd centred() const { return about(means()); }

private:
    index channels_;
    index order_;
    index steps_ = 0;
    Eigen::VectorXd sums_;
    Eigen::MatrixXd products_;
};

/// The pairs in which one channel is constant, or is a copy of the other at a lag up to `order`.
/// `centred` holds their centred products.
[[nodiscard]] inline mask copies(const Eigen::MatrixXd& centred, index channels) {
    mask found = detail::filled<mask>(channels, false);
    const index present = centred.rows() - channels;
    for (index j = 0; j < channels; ++j)
        for (index v = 0; v < centred.rows(); ++v) {
            const double product = centred(v, present + j);
            const double most = centred(v, v) * centred(present + j, present + j);
            if (const index i = v % channels;
                i != j && product * product >= most * (1 - math::singular))
                found(i, j) = found(j, i) = true;
        }
    return found;
}

}  // namespace spikecube::connectivity
