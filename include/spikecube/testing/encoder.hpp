#pragma once

#include <spikecube/core/random.hpp>
#include <spikecube/encoder/stream.hpp>
#include <spikecube/testing/promises.hpp>

namespace spikecube::testing {

namespace detail {

/// Smooth random signals of different lengths.
inline list<series> wandering_signals() {
    generator random(1);
    list<series> made;
    for (index i = 0; i < 6; ++i) {
        series& x = made.emplace_back(random.normal(3, 80 + 7 * i));
        for (index t = 1; t < x.cols(); ++t) x.col(t) += 0.9F * x.col(t - 1);
    }
    return made;
}

inline behaviour as_behaviour(const spike_trains& trains) {
    return {trains.cast<double>(), "line", "step"};
}

/// A signal's spikes when each step arrives in one buffer, and another stream runs in between.
template <encoder::coder Coder>
behaviour streamed(const Coder& fitted, const series& signal) {
    encoder::stream own(fitted);
    encoder::stream other(fitted);
    spike_trains trains(signal.rows() * fitted.lines(), signal.cols());
    series buffer(signal.rows(), 1);
    for (index t = 0; t < signal.cols(); ++t) {
        buffer = signal.col(t);
        const spike_trains step = own.push(buffer);
        require(step.rows() == trains.rows(), "lines() changed at step ", t + 1);
        trains.col(t) = step;
        buffer = signal.col(signal.cols() - 1 - t);
        static_cast<void>(other.push(buffer));
    }
    return as_behaviour(trains);
}

}  // namespace detail

/// Tries an encoder on all that models and streams rely on. Give it samples of your own if smooth
/// random signals with a deviation of about 2 do not suit it; unusable ones throw an `error`.
template <encoder::policy Encoder>
verdict check_encoder(const Encoder& settings,
                      const list<series>& samples = detail::wandering_signals()) {
    validate_samples({samples.begin(), samples.end()});
    verdict found = detail::check_settings(settings);
    const auto fit = [&](const list<series>& some) {
        return settings.fit(series_refs(some.begin(), some.end()));
    };
    const auto fits = [&] { static_cast<void>(encoder::bands_of(fit(samples))); };
    if (!found || !found.check("it fits, and its bands are made of its lines", fits)) return found;

    const auto fitted = fit(samples);
    const auto spikes_of = [&](const auto& coder, index i = 0) {
        return detail::as_behaviour(encoder::encode(coder, samples[i % samples.count()]));
    };
    found.check("it fires",
                [&] { require(!spikes_of(fitted).values.isZero(), "sample 1 gives no spikes"); });
    found.check("a signal gives the same spikes step by step as whole", [&] {
        spikes_of(fitted).require_same(detail::streamed(fitted, samples[0]), "in a stream");
    });
    found.check("what it learns depends on the training samples alone", [&] {
        spikes_of(fitted).require_same(spikes_of(fit(samples)), "after a second fit");
    });
    found.check("it does not refer to the training samples once it is fitted", [&] {
        list<series> copies = samples;
        const auto own = fit(copies);
        const detail::behaviour before = spikes_of(own);
        for (series& x : copies) x.array() = 100 - 7 * x.array();
        before.require_same(spikes_of(own), "after they have changed");
    });
    found.check("it takes a flat channel, and a signal of one step", [&] {
        list<series> flat = samples;
        for (series& x : flat) x.row(0).setOnes();
        static_cast<void>(encoder::encode(fit(flat), flat[0]));
        static_cast<void>(encoder::encode(fitted, samples[0].leftCols(1)));
    });
    detail::check_storage(found, fitted, spikes_of);
    detail::check_pure(found, [&](index i) { return spikes_of(fitted, i); });
    return found;
}

}  // namespace spikecube::testing
