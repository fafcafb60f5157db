#pragma once

#include <algorithm>
#include <spikecube/core/learner.hpp>
#include <spikecube/core/reflection.hpp>

namespace spikecube {

/// A way of ordering channels, from the most telling: `list<index> rank(const subset&, const
/// executor&) const`.
template <class Ranker>
concept channel_ranker =
    requires(const Ranker settings, const subset data, const executor threads) {
        { settings.rank(data, threads) } -> std::same_as<list<index>>;
    };

/// Some channels of some samples, as a data set of their own.
[[nodiscard]] inline dataset with_channels(const subset& data, const list<index>& kept) {
    dataset narrow = data.copy([&](const series& x) { return with_channels(x, kept); });
    narrow.channels = pick(narrow.channels, kept);
    return narrow;
}

/// What fitting `selecting` gives. It predicts from all the channels.
template <class Fitted>
struct selected {
    list<channel> channels;  ///< all of them
    list<index> kept;        ///< in ascending order
    Fitted inner;            ///< the model of the kept channels

    [[nodiscard]] prediction predict(const series& signal) const {
        validate_signal(signal, channels.count(), "the signal", channels);
        return inner.predict(with_channels(signal, kept));
    }

    [[nodiscard]] list<prediction> predict(const subset& data, const executor& threads = {}) const {
        data.validate_signals(channels);
        return inner.predict(with_channels(data, kept), threads);
    }
};

/// A model that first keeps the best channels. They are ranked on its training samples alone, so
/// under cross-validation each fold makes its own choice.
template <channel_ranker Ranker, learner Learner>
struct selecting {
    Ranker by{};
    int keep = 8;  ///< how many channels; all, if there are fewer
    Learner model{};

    SPIKECUBE_REFLECT(selecting, by, keep, model)

    void validate() const {
        require_at_least("selecting.keep", keep, 1);
        spikecube::validate(by);
        spikecube::validate(model);
    }

    /// The channels that `fit` keeps, in ascending order.
    [[nodiscard]] list<index> choose(const subset& training, const executor& threads = {}) const {
        validate();
        list<index> kept = by.rank(training, threads);
        require(!kept.empty(), "the ranker gave no channels");
        kept.resize(std::min<index>(keep, kept.count()));
        std::ranges::sort(kept);
        return kept;
    }

    [[nodiscard]] auto fit(const subset& training, const executor& threads) const {
        const list<index> kept = choose(training, threads);
        auto inner = model.fit(with_channels(training, kept), threads);
        return selected<decltype(inner)>{training.channels(), kept, std::move(inner)};
    }
};

}  // namespace spikecube
