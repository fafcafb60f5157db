#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace example {

/// The range and mean of the finite values among those added. They are NaN if there are none.
class value_summary {
public:
    /// Returns whether the value is a new maximum.
    bool add(float value) {
        if (!std::isfinite(value)) {
            ++not_finite_;
            return false;
        }
        const bool is_peak = value > max_;
        min_ = std::min(min_, value);
        max_ = std::max(max_, value);
        sum_ += static_cast<double>(value);
        ++count_;
        return is_peak;
    }

    [[nodiscard]] double min() const { return count_ > 0 ? min_ : NAN; }
    [[nodiscard]] double max() const { return count_ > 0 ? max_ : NAN; }
    [[nodiscard]] double mean() const {
        return count_ > 0 ? sum_ / static_cast<double>(count_) : NAN;
    }
    [[nodiscard]] std::ptrdiff_t not_finite() const { return not_finite_; }

private:
    float min_ = HUGE_VALF;
    float max_ = -HUGE_VALF;
    double sum_ = 0;
    std::ptrdiff_t count_ = 0;
    std::ptrdiff_t not_finite_ = 0;
};

}  // namespace example
