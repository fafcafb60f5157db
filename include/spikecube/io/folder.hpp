#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <spikecube/io/cell.hpp>
#include <spikecube/io/file.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

namespace detail {

/// The N of a lower-case name such as samN_eeg.csv, sam_N.csv or sampleN.csv.
inline std::optional<index> sample_number(std::string_view name) {
    if (!name.starts_with("sam") || !name.ends_with(".csv")) return std::nullopt;
    name.remove_prefix(name.starts_with("sample") ? 6 : 3);
    name.remove_prefix(name.find_first_not_of("_- "));
    return plain_number<index>(name.substr(0, name.find_first_not_of("0123456789")));
}

}  // namespace detail

/// The files of a data folder, found whatever the letter case of their names.
class folder {
public:
    explicit folder(const path& where) : name_(detail::name_of_path(where)) {
        std::error_code problem;
        for (std::filesystem::directory_iterator entry(where, problem), end;
             !problem && entry != end; entry.increment(problem))
            files_.emplace(lower_case(entry->path().filename().string()), entry->path());
        require(!problem, name_, " cannot be read as a data folder: ", problem.message());
    }

    [[nodiscard]] const std::string& name() const { return name_; }

    /// The one file whose lower-case name is `stem`, then `extension`. A stem that ends in * stands
    /// for any that starts so.
    [[nodiscard]] std::optional<path> find(std::string_view stem,
                                           std::string_view extension) const {
        const bool open_ended = stem.ends_with('*');
        if (open_ended) stem.remove_suffix(1);
        std::optional<path> found;
        for (const auto& [name, file] : files_) {
            if (!name.starts_with(stem) || !name.ends_with(extension)) continue;
            if (!open_ended && name.size() != stem.size() + extension.size()) continue;
            if (found) fail_twice(*found, file, "have the same role");
            found = file;
        }
        return found;
    }

    /// The files samN_*.csv in numeric order. N starts at 0 or 1, and has no repeats or gaps.
    [[nodiscard]] list<path> sample_files() const {
        std::map<index, path> numbered;
        for (const auto& [name, file] : files_)
            if (const auto number = detail::sample_number(name))
                if (!numbered.emplace(*number, file).second)
                    fail_twice(numbered[*number], file, text("are both sample ", *number));
        list<path> ordered;
        index expected = numbered.contains(0) ? 0 : 1;
        for (const auto& [number, file] : numbered) {
            require(number == expected, name_, " has no file for sample ", expected, " before ",
                    file.filename().string(), "; number the samples without gaps");
            ordered.push_back(file);
            ++expected;
        }
        return ordered;
    }

private:
    [[noreturn]] void fail_twice(const path& one, const path& other, std::string_view how) const {
        fail(name_, ": ", one.filename().string(), " and ", other.filename().string(), ' ', how,
             "; keep one");
    }

    std::string name_;
    std::multimap<std::string, path> files_;  ///< by lower-case name
};

}  // namespace spikecube::io
