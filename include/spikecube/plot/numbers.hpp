#pragma once

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <span>
#include <spikecube/core/formulas.hpp>
#include <string>

namespace spikecube::plot {

/// A number for people to read: three significant digits, or a whole number. NaN is "n/a".
[[nodiscard]] inline std::string rounded(double value) {
    if (std::isnan(value)) return "n/a";
    const double size = std::abs(value);
    if (size >= 999.5 && size < 1e9) return text(std::llround(value));
    return text(std::setprecision(3), value + 0.0);
}

namespace detail {

inline double real(index count) { return static_cast<double>(count); }

/// The finite values that have been seen.
struct extent {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    void include(double value) {
        if (!std::isfinite(value)) return;
        const double safe = std::clamp(value, -1e300, 1e300);  // differences stay finite
        low = std::min(low, safe);
        high = std::max(high, safe);
    }

    /// The same, but never empty or too thin to label.
    [[nodiscard]] extent widened() const {
        const double size = std::max(std::abs(low), std::abs(high));
        if (low > high || size < 1e-300) return {0, 1};
        return high - low > size * 1e-7 ? *this : extent{low - size / 2, high + size / 2};
    }

    /// 1, 2 or 5 times a power of ten, which cuts the extent into at most `parts`.
    [[nodiscard]] double round_step(double parts) const {
        const double least = (high - low) / parts;
        const double power = std::pow(10, std::floor(std::log10(least)));
        for (const double factor : {1, 2, 5})
            if (factor * power >= least * (1 - 1e-9)) return factor * power;
        return 10 * power;
    }

    /// Widened to round numbers.
    [[nodiscard]] extent rounded_out() const {
        const extent wide = widened();
        const double step = wide.round_step(6);
        return {std::floor(wide.low / step + 1e-9) * step,
                std::ceil(wide.high / step - 1e-9) * step};
    }
};

inline extent extent_of(std::span<const double> values, extent seen = {}) {
    for (const double value : values) seen.include(value);
    return seen;
}

/// Checks that there is something to draw. NaN marks a missing value.
inline void require_some(std::string_view what, std::span<const double> values) {
    for (const double value : values)
        if (!std::isnan(value)) return;
    fail("the ", what, " cannot be drawn: there are ", values.size(), " values",
         values.empty() ? "" : ", and all are nan");
}

/// The same, and that none is infinite. Positions count from 1.
inline void require_drawable(std::string_view what, std::span<const double> values) {
    require_some(what, values);
    for (std::size_t i = 0; i < values.size(); ++i)
        require(!std::isinf(values[i]), "the ", what, " cannot be drawn: value ", i + 1, " of ",
                values.size(), " is ", values[i]);
}

/// At most `limit` evenly spaced numbers below `count`, with the first and the last.
inline list<index> spread(index count, index limit) {
    list<index> kept = indices(std::min(count, limit));
    if (count > limit)
        for (index& i : kept) i = i * (count - 1) / std::max<index>(limit - 1, 1);
    return kept;
}

/// The least of `count` things that falls in a bin, if thing i falls in `i * bins / count`.
inline index first_in_bin(index bin, index bins, index count) {
    return (bin * count + bins - 1) / bins;
}

/// The positions of the `limit` greatest values, greatest first. NaN is the least.
inline list<index> greatest(const list<double>& values, index limit) {
    return order_by(
        values.count(), [&](index i) { return std::isnan(values[i]) ? HUGE_VAL : -values[i]; },
        limit);
}

/// A sentence for a caption, if something is left out.
inline std::string omission(index shown, index count, std::string_view things) {
    return shown < count ? text(" Of ", count, " ", things, ", ", shown, " are shown.") : "";
}

}  // namespace detail
}  // namespace spikecube::plot
