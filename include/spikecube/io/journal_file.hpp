#pragma once

#include <fstream>
#include <mutex>
#include <spikecube/core/journal.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/io/file.hpp>
#include <spikecube/io/split.hpp>
#include <unordered_map>

namespace spikecube::io {

/// A journal in a text file that only grows. Each line is a tag, a key, some numbers and a
/// checksum. A line that a kill cut short is passed over, and several processes may append at once.
class journal_file : public journal {
public:
    explicit journal_file(const path& file) : name_(file.string()) {
        const std::string old = std::filesystem::exists(file) ? read_bytes(file) : "";
        const std::string_view first =
            std::string_view(old).substr(0, std::min(old.find('\n'), tag.size()));
        require(old.empty() || (!first.empty() && tag.starts_with(first)), name_,
                " exists, and is not a spikecube journal of version 1");
        std::istringstream lines(old);
        for (std::string line; std::getline(lines, line);) remember(line);

        out_.rdbuf()->pubsetbuf(nullptr, 0);  // so that each line is one write
        out_.open(file, std::ios::app | std::ios::binary);
        write(old.empty() || old.back() == '\n' ? "" : "\n");
    }

    /// How many results it held when opened.
    [[nodiscard]] index count() const { return std::ssize(known_); }

    [[nodiscard]] std::optional<record> find(std::uint64_t key) const override {
        const auto found = known_.find(key);
        return found == known_.end() ? std::nullopt : std::optional(found->second);
    }

    void add(std::uint64_t key, const record& result) override {
        std::string line = text(tag, key);
        for (const double value : result) line.append(" ").append(to_string(value));
        write(text(line, ' ', fingerprint{}.add(line).value, '\n'));
    }

private:
    static constexpr std::string_view tag = "spikecube-journal-1 ";

    void remember(std::string_view line) {
        const std::string_view body = line.substr(0, line.rfind(' '));
        if (!body.starts_with(tag) ||
            line.substr(body.size()) != text(' ', fingerprint{}.add(body).value))
            return;
        const auto fields = detail::split(body.substr(tag.size()), ' ');
        const auto key = detail::plain_number<std::uint64_t>(fields[0]);
        if (!key) return;
        record values;
        for (index k = 1; k < fields.count(); ++k) {
            const auto value = detail::plain_number(fields[k]);
            if (!value) return;
            values.push_back(*value);
        }
        known_[*key] = std::move(values);
    }

    void write(const std::string& line) {
        const std::scoped_lock lock(guard_);
        require(out_.write(line.data(), std::ssize(line)).flush().good(),
                "cannot write the journal ", name_);
    }

    std::string name_;
    std::unordered_map<std::uint64_t, record> known_;
    std::mutex guard_;
    std::ofstream out_;
};

}  // namespace spikecube::io
