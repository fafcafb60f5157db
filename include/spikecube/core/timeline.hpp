#pragma once

#include <spikecube/core/types.hpp>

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
        if (steps_ == sums_.cols() * steps_per_frame_) {
            for (index k = 0; k < sums_.cols() / 2; ++k)
                sums_.col(k) = sums_.col(2 * k) + sums_.col(2 * k + 1);
            sums_.rightCols(sums_.cols() / 2).setZero();
            steps_per_frame_ *= 2;
        }
        sums_.col(steps_++ / steps_per_frame_) += values.cast<double>();
    }

    [[nodiscard]] index steps_per_frame() const { return steps_per_frame_; }

    /// (row, frame): the mean over each frame's steps.
    [[nodiscard]] series frames() const {
        series means(sums_.rows(), (steps_ + steps_per_frame_ - 1) / steps_per_frame_);
        for (index k = 0; k < means.cols(); ++k)
            means.col(k) = (sums_.col(k) / static_cast<double>(std::min(
                                               steps_per_frame_, steps_ - k * steps_per_frame_)))
                               .cast<float>();
        return means;
    }

private:
    Eigen::MatrixXd sums_;
    index steps_ = 0;
    index steps_per_frame_ = 1;
};

}  // namespace spikecube
