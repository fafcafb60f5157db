#pragma once

#include <spikecube/core/formulas.hpp>
#include <spikecube/encoder/standardiser.hpp>

namespace spikecube::encoder {

/// For codes that turn a value into a spike time. The signal is cut into windows, and each window's
/// mean z-scores decide when each line fires during the next window. The first is silent.
class window_schedule {
public:
    /// (channel, line): the step of the window at which it fires; any other value never does.
    using delays = Eigen::ArrayXXi;
    static constexpr int never = -1;

    window_schedule() = default;
    window_schedule(const series_refs& training, index lines, int window)
        : scale_(training),
          window_(window),
          means_(Eigen::ArrayXf::Zero(scale_.channels())),
          due_(tabulate<delays>(scale_.channels(), lines, [](index, index) { return never; })) {}

    [[nodiscard]] index channels() const { return due_.rows(); }
    [[nodiscard]] index lines() const { return due_.cols(); }
    [[nodiscard]] int window() const { return window_; }

protected:
    void store_schedule(auto& archive) { archive(scale_, window_, means_, due_); }

    /// Fires what is due. At the end of a window, calls `plan(means, delays)`.
    template <class Plan>
    void advance(index t, const frame& values, spikes& out, const Plan& plan) {
        const auto phase = static_cast<int>(t % window_);
        const int* const due = due_.data();
        std::int8_t* const fires = out.data();
        vectorised(due_.size(), [&](index i) { fires[i] = due[i] == phase ? 1 : 0; });
        const float* const score = scale_.step(t, values).data();
        float* const mean = means_.data();
        vectorised(channels(), [&, steps = static_cast<float>(window_)](index c) {
            mean[c] += score[c] / steps;
        });
        if (phase + 1 < window_) return;
        plan(means_, due_);
        for (index c = 0; c < channels(); ++c)
            if (!scale_.is_live(c))
                for (index line = 0; line < lines(); ++line) due_(c, line) = never;
        means_.setZero();
    }

private:
    standardiser scale_;
    int window_ = 1;
    Eigen::ArrayXf means_;
    delays due_;
};

}  // namespace spikecube::encoder
