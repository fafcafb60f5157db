#pragma once

// The time series format of the UEA archive, sktime and aeon.

#include <algorithm>
#include <set>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/transposed.hpp>
#include <spikecube/io/labels.hpp>
#include <spikecube/io/numbers.hpp>
#include <spikecube/io/split.hpp>
#include <spikecube/io/ts_stamps.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

namespace detail {

/// Takes the lines of a .ts file: tags, then `@data`, then a sample per line.
class ts_parser {
public:
    explicit ts_parser(const path& file) : labels_{file.string(), "label"} {}

    void add(std::string_view line, index number) {
        if (line.starts_with('#') || line.starts_with('%')) return;
        at_ = text(labels_.file, ", line ", number);
        if (in_data_)
            add_sample(has_stamps_ ? split_stamped(line) : split(line, ':'), number);
        else
            add_tag(lower_case(line));
    }

    [[nodiscard]] dataset finish(task wanted) && {
        require(!data_.samples.empty(), labels_.file, " has no samples below a line '@data'");
        if (task_) data_.targets = to_targets(labels_, wanted == task::automatic ? *task_ : wanted);
        return std::move(data_);
    }

private:
    void add_tag(std::string line) {
        require(line.starts_with('@'), at_, ": ", quote(line),
                " comes before '@data', but is neither a tag nor a comment");
        for (std::size_t at = 0; (at = line.find(no_break, at)) != std::string::npos;)
            line.replace(at, no_break.size(), "  ");
        const row_cells words = detail::words(line, " \t");
        const std::string_view tag = words[0];
        const std::string_view value = words.count() > 1 ? words[1] : "";
        in_data_ = tag == "@data";
        require(!in_data_ || value.empty(), at_, ": '@data' must be alone on its line");
        if (tag == "@timestamps") has_stamps_ = flag(value);
        if (tag == "@dimensions" || tag == "@dimension") channels_ = size(value);
        if (tag == "@serieslength") steps_ = size(value);
        if (tag == "@equallength") equal_length_ = flag(value);
        if (tag == "@targetlabel" && flag(value)) task_ = task::regression;
        if (tag == "@classlabel" && flag(value)) {
            task_ = task::classification;
            for (index w = 2; w < words.count(); ++w) classes_.emplace(words[w]);
        }
    }

    [[nodiscard]] bool flag(std::string_view value) const {
        require(value == "true" || value == "false", at_, ": ", quote(value),
                " is neither true nor false");
        return value == "true";
    }

    [[nodiscard]] index size(std::string_view value) const {
        const auto number = plain_number<index>(value);
        require(number.has_value(), at_, ": ", quote(value), " is not a whole number");
        return *number;
    }

    void add_sample(row_cells parts, index line) {
        if (task_) {
            require(parts.count() > 1, at_, " has no label after a colon");
            require(classes_.empty() || classes_.contains(lower_case(parts.back())), at_, ": ",
                    quote(parts.back()), " is not one of the classes of '@classLabel'");
            labels_.cells.push_back({std::string(parts.back()), {line, parts.count()}});
            parts.pop_back();
        }
        if (channels_ <= 0) channels_ = parts.count();
        require(parts.count() == channels_, at_, " has ", parts.count(), " channels, but ",
                channels_, " are expected");

        list<float> values;
        list<double> first_times;
        for (index c = 0; c < channels_; ++c) {
            row_cells cells = split(parts[c], ',');
            if (has_stamps_) {
                const list<double> times = take_stamps(cells, at_);
                if (c == 0) first_times = times;
                require(times == first_times, at_, ": channel ", c + 1,
                        " has other time stamps than channel 1; resample them to the same times");
            }
            if (c == 0 && (steps_ <= 0 || !equal_length_)) steps_ = cells.count();
            require(cells.count() == steps_, at_, ": channel ", c + 1, " has ", cells.count(),
                    " values, but ", steps_, " are expected");
            for (index t = 0; t < steps_; ++t) {
                require(!is_missing(cells[t]), at_, ": channel ", c + 1, " has no value at step ",
                        t + 1, "; fill in or cut off missing values");
                values.push_back(finite_float(typed_number(cells[t]), cells[t], labels_.file,
                                              {line, values.count() + 1}));
            }
        }
        data_.samples.emplace_back(
            transposed(Eigen::Map<const series>(values.data(), steps_, channels_)));
    }

    column labels_;
    dataset data_{};
    std::string at_;  ///< the file and the current line
    std::optional<task> task_;
    std::set<std::string> classes_;
    index channels_ = 0;
    index steps_ = 0;
    bool equal_length_ = false;
    bool has_stamps_ = false;
    bool in_data_ = false;
};

}  // namespace detail

/// Reads samples of any lengths, with the classes or regression targets that the file declares.
[[nodiscard]] inline dataset read_ts(const path& file, task wanted = task::automatic) {
    detail::ts_parser parser(file);
    detail::for_each_line(read_device_text(file),
                          [&](std::string_view line, index number) { parser.add(line, number); });
    dataset data = std::move(parser).finish(wanted);
    with_place([&] { data.validate(); }, file.string());
    return data;
}

}  // namespace spikecube::io
