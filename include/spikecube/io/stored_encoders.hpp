#pragma once

// What the members of a built-in encoder must satisfy when they come from a file. A checksum shows
// that a file is as it was written, not that its sizes agree. `store` shows the private members.

#include <algorithm>
#include <spikecube/core/archive.hpp>
#include <spikecube/encoder/bsa.hpp>
#include <spikecube/encoder/moving_window.hpp>
#include <spikecube/encoder/multi_scale.hpp>
#include <spikecube/encoder/population_rank.hpp>
#include <spikecube/encoder/rank_order.hpp>
#include <spikecube/encoder/step_forward.hpp>
#include <spikecube/encoder/tbr.hpp>

namespace spikecube::io::detail {

/// Calls `visit` as the object's `store` calls an archive.
void visit_stored(auto& object, const auto& visit) { object.store(visit); }

template <class... Visitors>
struct overloads : Visitors... {
    using Visitors::operator()...;
};

template <class... Visitors>
overloads(Visitors...) -> overloads<Visitors...>;

/// Whether each array has that many rows.
bool have_rows(index count, const auto&... arrays) { return ((arrays.rows() == count) && ...); }

inline bool is_sound(encoder::standardiser& scale, index channels) {
    bool sound = false;
    visit_stored(scale, [&](const math::moments& usual, const auto& inverse, const auto&... rest) {
        sound = have_rows(channels, usual.mean, usual.deviation, inverse, rest...) &&
                all_finite(usual.mean) && all_finite(inverse);
    });
    return sound;
}

/// An encoder of the user's own is taken as it is.
bool is_sound(const auto& /*settings*/, auto& /*coder*/, index /*channels*/) { return true; }

inline bool is_sound(const encoder::tbr& /*settings*/, encoder::tbr::fitted& coder,
                     index channels) {
    return have_rows(channels, coder.thresholds, coder.previous);
}

inline bool is_sound(const encoder::step_forward& /*settings*/,
                     encoder::step_forward::fitted& coder, index channels) {
    return have_rows(channels, coder.thresholds, coder.first, coder.net);
}

inline bool is_sound(const encoder::moving_window& settings, encoder::moving_window::fitted& coder,
                     index channels) {
    return have_rows(channels, coder.thresholds, coder.first, coder.recent) &&
           coder.recent.cols() == settings.window;
}

inline bool is_sound(const encoder::bsa& settings, encoder::bsa::fitted& coder, index channels) {
    return coder.channels() == channels && coder.left.cols() == channels &&
           have_rows(settings.taps, coder.filter, coder.left) && is_sound(coder.scale, channels);
}

/// `own_are_sound` judges the members that follow those of the schedule.
bool is_sound_schedule(auto& coder, index channels, index lines, int window,
                       const auto& own_are_sound) {
    bool sound = coder.lines() == lines && coder.window() == window;
    visit_stored(coder, overloads{[&](encoder::standardiser& scale, int /*window*/,
                                      Eigen::ArrayXf& means, Eigen::ArrayXXi& due) {
                                      sound = sound && is_sound(scale, channels) &&
                                              have_rows(channels, means, due) && all_finite(means);
                                  },
                                  [&](const auto&... own) {
                                      if constexpr (sizeof...(own) < 4)
                                          sound = sound && own_are_sound(own...);
                                  }});
    return sound;
}

inline bool is_sound(const encoder::rank_order& settings, encoder::rank_order::fitted& coder,
                     index channels) {
    return is_sound_schedule(coder, channels, 1, settings.window, [&](list<index> ranking) {
        std::ranges::sort(ranking);
        return ranking == indices(channels);
    });
}

inline bool is_sound(const encoder::population_rank& settings,
                     encoder::population_rank::fitted& coder, index channels) {
    return is_sound_schedule(coder, channels, settings.fields, settings.window,
                             [&](float width, float cutoff) {
                                 return width == settings.width && cutoff == settings.cutoff;
                             });
}

void read_coder(archive_reader& in, const auto& settings, auto& coder, index channels) {
    in(coder);
    require(is_sound(settings, coder, channels), "its encoder does not fit its ", channels,
            " channels and its settings");
}

/// This one makes room for its longest lag as it is read, so it is checked before that.
inline void read_coder(archive_reader& in, const encoder::multi_scale& settings,
                       encoder::multi_scale::fitted& coder, index channels) {
    // A lag is a tap times a scale, and these are the most that the settings may choose.
    const index scales = settings.scales > 0 ? settings.scales : 10;
    const index longest = index{settings.taps > 0 ? settings.taps : 8} << (scales - 1);
    visit_stored(coder, [&](float& cells, list<index>& lags, list<band>& bands,
                            Eigen::ArrayXf& centre, list<float>& scale, Eigen::ArrayXf& still) {
        in(cells, lags, bands, centre, scale, still);
        require(cells == static_cast<float>(settings.cells) && have_rows(channels, centre, still) &&
                    all_finite(centre) &&
                    std::ranges::all_of(lags, [&](index k) { return k >= 0 && k <= longest; }) &&
                    std::ranges::all_of(scale, [](float x) { return x >= 0 && std::isfinite(x); }),
                "its encoder does not fit its ", channels, " channels and its settings");
    });
}

}  // namespace spikecube::io::detail
