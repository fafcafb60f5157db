#pragma once

#include <spikecube/core/formulas.hpp>

namespace spikecube {

/// A record of some values at each step that never outgrows its capacity. When it is full, frames
/// are averaged in pairs, so that each stands for twice as many steps.
class timeline {
public:
    timeline(index rows, index capacity) {
        require_at_least("a timeline's rows", static_cast<double>(rows), 0);
        require_within("a timeline's capacity", static_cast<double>(capacity), 1, 1e8);
        sums_.setZero(rows, capacity + capacity % 2);
    }

    void push(const Eigen::Ref<const Eigen::VectorXf>& values) {
        require(values.size() == sums_.rows(), "a timeline of ", sums_.rows(), " rows was given ",
                values.size(), " values");
        if (steps_ == sums_.cols() * steps_per_frame_) {
            sums_ = tabulate(sums_.rows(), sums_.cols(), [&](index row, index k) {
                return 2 * k < sums_.cols() ? sums_(row, 2 * k) + sums_(row, 2 * k + 1) : 0;
            });
            steps_per_frame_ *= 2;
        }
        double* const frame = span_of(sums_, steps_++ / steps_per_frame_).data();
        const float* const added = values.data();
        vectorised(sums_.rows(), [&](index row) { frame[row] += static_cast<double>(added[row]); });
    }

    [[nodiscard]] index steps_per_frame() const { return steps_per_frame_; }

    /// (row, frame): the mean over each frame's steps.
    [[nodiscard]] series frames() const {
        const index count = (steps_ + steps_per_frame_ - 1) / steps_per_frame_;
        return tabulate<series>(sums_.rows(), count, [&](index row, index k) {
            const index steps = std::min(steps_per_frame_, steps_ - k * steps_per_frame_);
            return sums_(row, k) / static_cast<double>(steps);
        });
    }

private:
    Eigen::MatrixXd sums_;
    index steps_ = 0;
    index steps_per_frame_ = 1;
};

}  // namespace spikecube
