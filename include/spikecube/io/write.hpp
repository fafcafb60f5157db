#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>
#include <spikecube/core/named_matrix.hpp>
#include <spikecube/io/file.hpp>
#include <string_view>

namespace spikecube::io {

namespace detail {

/// A new file that takes another's place once it is complete, and is otherwise removed.
class draft {
public:
    explicit draft(const path& file) : name_(name_of_path(file)) {
        std::error_code absent;
        const auto status = std::filesystem::status(file, absent);
        require(file.has_filename() && (!exists(status) || is_regular_file(status)), name_,
                " cannot be written: it is not a regular file");
        target_ = exists(status) ? std::filesystem::canonical(file) : file;
        if (exists(status)) check(std::ofstream(target_, std::ios::app).is_open());
        own_ = target_.parent_path() / text(".spikecube-", std::random_device{}());
        stream_.open(own_, std::ios::binary);
        check(stream_.is_open());
        if (exists(status)) std::filesystem::permissions(own_, status.permissions(), absent);
    }
    ~draft() {
        std::error_code ignored;
        std::filesystem::remove(own_, ignored);
    }
    draft(const draft&) = delete;
    draft& operator=(const draft&) = delete;

    [[nodiscard]] std::ostream& stream() { return stream_; }

    void publish() {
        stream_.close();
        check(stream_.good());
        std::error_code problem;
        std::filesystem::rename(own_, target_, problem);
        require(!problem, name_, " cannot be written: ", problem.message());
    }

private:
    void check(bool worked) const {
        if (!worked) fail(name_, " cannot be written: ", std::generic_category().message(errno));
    }

    std::string name_;
    path target_;
    path own_;
    std::ofstream stream_;
};

}  // namespace detail

/// Fails now if `write_text` could not create or replace the file. Nothing is changed.
inline void require_writable(const path& file) { const detail::draft trial(file); }

/// Creates or replaces a file. If that fails, what was there stays whole.
inline void write_text(const path& file, std::string_view content) {
    detail::draft whole(file);
    whole.stream() << content;
    whole.publish();
}

/// Writes a matrix with its names, and every digit of its values.
inline void write_csv(const path& file, const named_matrix& matrix) {
    require(matrix.values.size() > 0, file.string(), " cannot hold an empty matrix of ",
            matrix.values.rows(), " x ", matrix.values.cols());
    write_text(file, matrix.csv());
}

}  // namespace spikecube::io
