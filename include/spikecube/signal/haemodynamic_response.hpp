#pragma once

#include <cmath>
#include <spikecube/core/types.hpp>

namespace spikecube::signal {

/// The canonical haemodynamic response over 32 s, at lags 0, 1, 2, ...: a gamma density that peaks
/// at 5 s, less a sixth of one that peaks at 15 s. It sums to 1.
[[nodiscard]] inline Eigen::VectorXd haemodynamic_response(double rate_hz) {
    require_within("the sampling rate in Hz", rate_hz, 0.125, 1000);
    Eigen::VectorXd response(static_cast<index>(32 * rate_hz) + 1);
    for (index lag = 0; lag < response.size(); ++lag) {
        const double t = static_cast<double>(lag) / rate_hz;
        response[lag] = std::exp(-t) *
                        (std::pow(t, 5) / std::tgamma(6) - std::pow(t, 15) / std::tgamma(16) / 6);
    }
    response /= response.sum();
    return response;
}

}  // namespace spikecube::signal
