#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <spikecube/core/recording.hpp>
#include <spikecube/io/bdf_triggers.hpp>
#include <spikecube/io/edf_annotations.hpp>
#include <spikecube/io/edf_values.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

/// Picks one continuous signal of one rate from an EDF or BDF file that holds several.
struct edf_options {
    list<std::string> channels{};    ///< by name, in this order; none means all
    double rate_hz = 0;              ///< keeps only the channels of this rate; 0 means any
    std::optional<index> stretch{};  ///< a position in `edf_file::stretches()`
};

/// Records that follow each other without a gap.
struct edf_stretch {
    double onset = 0;  ///< in seconds from the start time in the header
    index first_record = 0;
    index records = 0;
};

/// An EDF, EDF+, BDF or BDF+ file in memory.
class edf_file {
public:
    explicit edf_file(const path& file) : edf_file(input_file(file)) {}

    /// The channels' distinct rates in Hz, fastest first. None if there are only annotations.
    [[nodiscard]] list<double> rates() const {
        list<double> found;
        for (const auto& each : header_.channels) found.push_back(rate_of(each));
        std::ranges::sort(found, std::greater{});
        found.erase(std::ranges::unique(found).begin(), found.end());
        return found;
    }

    /// One, unless the recording was interrupted.
    [[nodiscard]] const list<edf_stretch>& stretches() const { return stretches_; }

    /// Nothing is resampled or joined: the options must leave one rate and one stretch.
    [[nodiscard]] recording read(const edf_options& options = {}) const {
        const list<detail::edf_signal> chosen = choose_channels(options);
        const index stretch = choose_stretch(options);
        recording found{.signal = {}, .events = events_of(stretch)};
        if (chosen.empty()) return found;
        for (const auto& each : chosen) {
            found.channels.push_back({each.label});
            found.units.push_back(each.unit);
        }
        found.rate_hz = rate_of(chosen[0]);
        found.signal = decode(chosen, stretches_[stretch]);
        if (std::ranges::any_of(chosen, detail::may_overflow))
            validate_signal(found.signal, chosen.count(), name_, found.channels);
        return found;
    }

private:
    explicit edf_file(input_file input)
        : name_(input.name()),
          header_(detail::read_edf_header(input)),
          bytes_(input.read(header_.records * header_.record_bytes)) {
        const double tolerance = header_.channels.empty() ? 0 : 0.5 / rates()[0];
        const bool may_break = header_.may_have_gaps && !header_.channels.empty();
        for (index r = 0; r < header_.records; ++r) {
            const std::optional<double> start = read_annotations(r);
            require(start || !may_break, name_, ", record ", r + 1,
                    " has no start time, which a discontinuous file needs");
            if (r == 0 || (may_break && std::abs(*start - end_of(stretches_.back())) > tolerance)) {
                require(r == 0 || *start > end_of(stretches_.back()), name_, ", record ", r + 1,
                        " starts before the one before it ends");
                stretches_.push_back({header_.channels.empty() ? 0 : start.value_or(0), r});
            }
            ++stretches_.back().records;
        }
        for (const auto& each : header_.channels)
            if (each.is_status)
                for (const edf_stretch& stretch : stretches_) read_triggers(each, stretch);
        events_ = in_time_order(events_);
    }

    [[nodiscard]] const char* bytes_of(const detail::edf_signal& signal, index record) const {
        return bytes_.data() + record * header_.record_bytes + signal.first_byte;
    }

    [[nodiscard]] double rate_of(const detail::edf_signal& signal) const {
        return static_cast<double>(signal.steps) / header_.record_seconds;
    }

    [[nodiscard]] double end_of(const edf_stretch& stretch) const {
        return stretch.onset + static_cast<double>(stretch.records) * header_.record_seconds;
    }

    std::optional<double> read_annotations(index record) {
        std::optional<double> start;
        for (const auto& each : header_.annotations) {
            const char* const first = bytes_of(each, record);
            const auto given = detail::read_edf_annotations(
                {first, first + each.steps * header_.value_bytes}, events_, name_, record);
            if (!start) start = given;
        }
        return start;
    }

    void read_triggers(const detail::edf_signal& status, const edf_stretch& stretch) {
        const auto status_at = [&](index t) {
            const char* const record = bytes_of(status, stretch.first_record + t / status.steps);
            return detail::edf_integer<3>(record + t % status.steps * 3);
        };
        detail::add_triggers(status_at, stretch.records * status.steps, rate_of(status),
                             stretch.onset, events_);
    }

    [[nodiscard]] list<detail::edf_signal> choose_channels(const edf_options& options) const {
        list<channel> labelled;
        for (const auto& each : header_.channels) labelled.push_back({each.label});
        auto chosen =
            options.channels.empty()
                ? header_.channels
                : pick(header_.channels, find_channels(labelled, options.channels, name_));
        if (options.rate_hz != 0) {
            std::erase_if(chosen, [&](const auto& each) {
                return std::abs(rate_of(each) / options.rate_hz - 1) > 1e-9;
            });
            require(!chosen.empty(), name_, " has no such channel at ", options.rate_hz, " Hz");
        }
        for (const auto& each : chosen)
            if (each.steps != chosen[0].steps)
                fail(name_, " has several rates: ", detail::quote(chosen[0].label), " is at ",
                     rate_of(chosen[0]), " Hz, but ", detail::quote(each.label), " at ",
                     rate_of(each), " Hz; give read_edf the option channels or rate_hz");
        return chosen;
    }

    [[nodiscard]] index choose_stretch(const edf_options& options) const {
        if (!options.stretch && stretches_.count() > 1)
            fail(name_, " has a gap from ", end_of(stretches_[0]), " s to ", stretches_[1].onset,
                 " s; give read_edf the option stretch, from 0 to ", stretches_.count() - 1);
        const index stretch = options.stretch.value_or(0);
        require(stretch >= 0 && stretch < stretches_.count(), name_, " has stretches 0 to ",
                stretches_.count() - 1, ", but not ", stretch);
        return stretch;
    }

    /// Each event belongs to the last stretch that starts by its onset, or else to the first.
    [[nodiscard]] list<event> events_of(index stretch) const {
        const auto first_of = [&](index s) {
            if (s == 0) return events_.begin();
            if (s == stretches_.count()) return events_.end();
            return std::ranges::lower_bound(events_, stretches_[s].onset, {}, &event::onset);
        };
        list<event> own(first_of(stretch), first_of(stretch + 1));
        for (event& each : own) each.onset -= stretches_[stretch].onset;
        return own;
    }

    [[nodiscard]] series decode(const list<detail::edf_signal>& chosen,
                                const edf_stretch& stretch) const {
        const index steps = chosen[0].steps;
        const auto decode_record =
            header_.value_bytes == 2 ? detail::decode_record<2> : detail::decode_record<3>;
        series signal = detail::room_for_signal(chosen.count(), stretch.records * steps);
        for (index r = 0; r < stretch.records; ++r)
            decode_record(bytes_.data() + (stretch.first_record + r) * header_.record_bytes, chosen,
                          signal.middleCols(r * steps, steps));
        return signal;
    }

    std::string name_;
    detail::edf_header header_;
    std::string bytes_;
    list<event> events_;
    list<edf_stretch> stretches_;
};

/// Reads an EDF or BDF file in its own units, with its annotations and triggers as events.
[[nodiscard]] inline recording read_edf(const path& file, const edf_options& options = {}) {
    return edf_file(file).read(options);
}

}  // namespace spikecube::io
