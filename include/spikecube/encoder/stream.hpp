#pragma once

#include <spikecube/core/error.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/encoder/concept.hpp>
#include <utility>

namespace spikecube::encoder {

namespace detail {

/// Encodes a chunk whose first step is step `first` of its signal.
template <coder Coder>
spike_trains encode_from(index first, Coder& fitted, const auto& chunk) {
    const index channels = chunk.rows();
    if constexpr (requires { fitted.channels(); })
        require(channels == fitted.channels(), "the encoder was fitted to ", fitted.channels(),
                " channels, but the signal has ", channels);
    if (!all_finite(chunk)) validate_signal(chunk, channels, "the signal");
    const index lines = fitted.lines();
    spike_trains trains = spike_trains::Zero(channels * lines, chunk.cols());
    for (index t = 0; t < chunk.cols(); ++t)
        fitted.step(first + t, frame(chunk.col(t).data(), channels),
                    spikes(span_of(trains, t).data(), channels, lines));
    return trains;
}

}  // namespace detail

/// Encodes one signal that arrives in chunks of any size.
template <coder Coder>
class stream {
public:
    explicit stream(Coder fitted) : coder_(std::move(fitted)) {}

    /// The spike trains of the next steps. A refused chunk changes nothing.
    [[nodiscard]] spike_trains push(const Eigen::Ref<const series>& chunk) {
        spike_trains trains = detail::encode_from(steps_, coder_, chunk);
        steps_ += chunk.cols();
        return trains;
    }

private:
    Coder coder_;
    index steps_ = 0;
};

/// The spike trains of a whole signal.
template <coder Coder>
[[nodiscard]] spike_trains encode(Coder fitted, const series& signal) {
    if (signal.size() == 0) validate_signal(signal, signal.rows(), "the signal");
    return detail::encode_from(0, fitted, signal);
}

}  // namespace spikecube::encoder
