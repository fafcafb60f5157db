#pragma once

#include <concepts>
#include <spikecube/core/types.hpp>
#include <spikecube/signal/lanes.hpp>

namespace spikecube::signal {

/// A second-order section: (b0 + b1 / z + b2 / z^2) / (1 + a1 / z + a2 / z^2).
struct section {
    double b0 = 1, b1 = 0, b2 = 0, a1 = 0, a2 = 0;
};

/// Parameters that give a filter's sections for a sampling rate.
template <class T>
concept filter_design = requires(const T& design, double rate_hz) {
    { design.sections(rate_hz) } -> std::same_as<list<section>>;
};

namespace detail {

inline void require_below_nyquist(std::string_view name, double hz, double rate_hz) {
    require_positive("the sampling rate", rate_hz);
    require(hz < rate_hz / 2, name, " must be below ", rate_hz / 2,
            ", half the sampling rate, but is ", hz);
    // Below this, rounding would make the filter unstable.
    require(hz >= rate_hz * 1e-8, name, " must be at least ", rate_hz * 1e-8,
            " at a sampling rate of ", rate_hz, ", but is ", hz);
}

/// Sections in series, each in transposed direct form II.
template <int Width>
class cascade {
    using lanes = detail::lanes<Width>;

public:
    explicit cascade(const list<section>& sections) {
        for (const section& each : sections) stages_.push_back({each});
    }

    /// Takes the state that an input which had always been `x` would leave.
    void settle(const lanes& input) {
        lanes x = input;
        for (auto& [s, next, later] : stages_) {
            const lanes y = (s.b0 + s.b1 + s.b2) / (1 + s.a1 + s.a2) * x;
            later = s.b2 * x - s.a2 * y;
            next = s.b1 * x - s.a1 * y + later;
            x = y;
        }
    }

    /// The output for the next input.
    [[nodiscard, gnu::always_inline]] lanes step(const lanes& input) {
        lanes x = input;
        for (auto& [s, next, later] : stages_) {
            const lanes y = s.b0 * x + next;
            next = s.b1 * x + later - s.a1 * y;
            later = s.b2 * x - s.a2 * y;
            x = y;
        }
        return x;
    }

private:
    struct stage {
        section coefficients;
        lanes next{};   ///< what the past adds to the next output
        lanes later{};  ///< and to the one after
    };
    list<stage> stages_;
};

}  // namespace detail

}  // namespace spikecube::signal
